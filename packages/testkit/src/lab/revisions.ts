import canonicalize from 'canonicalize';
import { ownedBy } from '../builders/objects.js';
import type { Json, KubeObject } from '../index.js';

export const REVISIONS = { apiVersion: 'apps/v1', resource: 'controllerrevisions' };
const HASH = 'controller-revision-hash';

/**
 * The ControllerRevisions that make a StatefulSet or DaemonSet take its loaded pods as its own revisions; without
 * them it would roll every pod. A dump holds none, so an old revision is the template with that pod's images.
 * The controllers compare `data` byte by byte (pkg/controller/history/controller_history.go).
 */
export function revisionsOf(created: KubeObject, original: KubeObject, allPods: KubeObject[]): Json[] {
  const { kind, metadata, spec } = created;
  if (kind !== 'StatefulSet' && kind !== 'DaemonSet') return [];
  const isOwner = (owner: Json): boolean => owner.kind === kind && owner.name === metadata.name;
  const pods = allPods.filter(
    (pod) => pod.metadata.namespace === metadata.namespace && pod.metadata.ownerReferences?.some(isOwner),
  );
  const samples = new Map<string, KubeObject>(pods.map((pod) => [pod.metadata.labels?.[HASH], pod]));
  const latest: string | undefined = original.status?.updateRevision ?? pods.at(-1)?.metadata.labels?.[HASH];
  if (!latest) return [];

  const hashes = [...[...samples.keys()].filter((hash) => hash && hash !== latest), latest];
  return hashes.map((hash, index) => {
    const template = structuredClone(spec.template);
    const old: Json[] = hash === latest ? [] : samples.get(hash)?.spec.containers;
    for (const container of template.spec.containers) {
      container.image = old.find(({ name }) => name === container.name)?.image ?? container.image;
    }
    const name = kind === 'StatefulSet' ? hash : `${metadata.name}-${hash}`;
    return {
      metadata: { name, labels: { ...template.metadata.labels, [HASH]: hash }, ownerReferences: ownedBy(created) },
      revision: index + 1,
      data: JSON.parse(canonicalize({ spec: { template: { ...template, $patch: 'replace' } } }) ?? ''),
    };
  });
}
