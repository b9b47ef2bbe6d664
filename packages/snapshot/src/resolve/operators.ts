// What a dump shows of an operator's pods: which belong to one node, and which can take over from each other.

import { NAME_LABEL } from '../read/parts.js';
import type { Pod } from '../read/pod.js';
import type { Store } from '../read/store.js';
import type { DraftWorkload } from './drafts.js';
import type { Node } from './nodes.js';

const HOSTNAME = 'kubernetes.io/hostname';

/**
 * An operator that keeps one pod for each node, as Longhorn does, binds it by itself and puts the node in a label.
 * Others select the node by its name. Admission can copy the hostname label to any pod, so that one shows nothing.
 */
export function isMadeFor({ labels, spec }: Pod, { labels: ofNode }: Node): boolean {
  const isName = (value: string | undefined): boolean =>
    value !== undefined && (value === ofNode[NAME_LABEL] || value === ofNode[HOSTNAME]);
  const [term, ...otherTerms] = spec.nodeAffinity ?? [];
  const selectsByName = ({ key, operator, values }: NonNullable<typeof term>[number]): boolean =>
    (key === NAME_LABEL || key === HOSTNAME) && operator === 'In' && values.length === 1 && isName(values[0]);
  return (
    Object.entries(labels).some(([key, value]) => key !== HOSTNAME && /node|host/i.test(key) && isName(value)) ||
    isName(spec.nodeSelector[HOSTNAME]) ||
    (otherTerms.length === 0 && term?.some(selectsByName) === true)
  );
}

/** Some operators give each instance a workload of its own. Instances share an owner, and the names of their containers. */
export function markPeers(store: Store, workloads: readonly DraftWorkload[]): void {
  for (const { facts, namespace, groups } of workloads) {
    const name = facts.object.slice(facts.object.lastIndexOf('/') + 1);
    const kind = facts.kind === 'deployment' ? 'Deployment' : facts.kind === 'statefulset' ? 'StatefulSet' : undefined;
    const owner = kind && facts.operator ? store.get(kind, name, namespace)?.metadata.ownerReferences : undefined;
    if (owner) facts.peerGroup = `${namespace}/${owner.kind}/${owner.name}/${Object.keys(facts.images).sort()}`;
    else if (facts.kind === 'other' && groups.every(({ revisions }) => revisions[0]?.home))
      facts.peerGroup = `${namespace}/${facts.ownerKind}`;
  }
}
