// What a check of manifests reads beyond the kinds of every check.
import type { Cluster } from './cluster.js';
import { type ClusterObject, MANIFEST_KINDS, pathOf } from './kinds.js';
import { allLists, listKind } from './list.js';

export interface Written {
  apiVersions: readonly string[];
  namespaces: readonly string[];
}

export interface ForManifests {
  objects: object[];
  /** For each API version that was asked about and got a clear answer, the kinds that it serves. */
  served: Map<string, { kind: string; namespaced: boolean }[]>;
}

/** Only of these namespaces, and only if the user may list them in each. The reader's role may not. */
async function secretsIn(cluster: Cluster, namespaces: readonly string[]): Promise<object[]> {
  const query = `fieldSelector=${encodeURIComponent('type!=helm.sh/release.v1')}`;
  const pathIn = (namespace: string): string => pathOf({ apiVersion: 'v1', resource: 'secrets' }, { namespace });
  const answers = await Promise.all(
    namespaces.map((one) => cluster.get<{ items: object[] | null }>(`${pathIn(one)}?${query}`)),
  );
  if (!answers.every((answer) => answer.ok)) return [];
  return answers.flatMap(({ body }) => body.items ?? []).map((item) => ({ ...item, apiVersion: 'v1', kind: 'Secret' }));
}

export async function readForManifests(cluster: Cluster, { apiVersions, namespaces }: Written): Promise<ForManifests> {
  const objects: object[] = [];
  const served: ForManifests['served'] = new Map();
  const discover = async (apiVersion: string): Promise<void> => {
    type Resource = { name: string; kind: string; namespaced: boolean };
    const answer = await cluster.get<{ resources?: Resource[] }>(
      `/apis/${apiVersion.split('/').map(encodeURIComponent).join('/')}`,
    );
    if (answer.ok) served.set(apiVersion, answer.body.resources?.filter(({ name }) => !name.includes('/')) ?? []);
    else if (answer.status === 404) served.set(apiVersion, []);
  };
  const onPage = (page: ClusterObject[]): void => void objects.push(...page);
  const [secrets] = await Promise.all([
    secretsIn(cluster, namespaces),
    allLists(
      cluster,
      MANIFEST_KINDS.map((kind) => listKind(cluster, kind, onPage, { forWrites: true })),
    ),
    ...apiVersions.filter((one) => /^[\w-]+(\.[\w-]+)*\/\w+$/.test(one)).map(discover),
  ]);
  return { objects: [...objects, ...secrets], served };
}
