// The cluster for a check of writes, which needs the objects themselves and not only their snapshot.
import { InputError } from '@planproof/input';
import { type KubeObject, LiveObjects, type ReadCluster } from '@planproof/translate';
import type { Io } from '../frame/io.js';
import { type ClusterOptions, loadCluster, type Reading } from './cluster.js';

type Judge<Result> = (
  cluster: ReadCluster,
  namespaceOfContext: string | undefined,
) => Result & { question: { snapshot: ReturnType<Reading['finish']> } };

/**
 * Reads the cluster and hands it to `judge`. `written` are the objects that the check will write: only their live
 * counterparts are kept, and their namespaces' Secrets are read if the user may. Without it, all objects are kept.
 */
export async function withClusterObjects<Result>(
  options: ClusterOptions & { namespace?: string | undefined },
  io: Io,
  written: readonly KubeObject[] | undefined,
  judge: Judge<Result>,
): Promise<Result> {
  const live = new LiveObjects(written && new Set(written.map(({ metadata }) => metadata.name)));
  let namespaceOfContext: string | undefined;
  let result: Result | undefined;
  await loadCluster(options, io, (object) => live.add(object), {
    async readMore(cluster) {
      namespaceOfContext = cluster.namespace;
      const fallback = options.namespace ?? namespaceOfContext ?? 'default';
      const { objects, served } = await (await import('@planproof/cluster')).readForManifests(cluster, {
        apiVersions: [
          ...new Set(written?.filter((one) => live.catalog.serves(one) !== true).map((one) => one.apiVersion)),
        ],
        namespaces: [...new Set(written?.map(({ metadata }) => metadata.namespace || fallback))],
      });
      for (const [apiVersion, kinds] of served) live.catalog.discover(apiVersion, kinds);
      return objects;
    },
    finish(builder, sha256) {
      const judged = judge({ builder, live, sha256 }, namespaceOfContext);
      result = judged;
      return judged.question.snapshot;
    },
  });
  if (result !== undefined) return result;
  throw new InputError({
    file: options.cluster?.toString(),
    cause: 'a snapshot holds no env or args, so manifests cannot be compared with it',
    fix: 'Give a dump from kubectl get, or use the live cluster.',
  });
}
