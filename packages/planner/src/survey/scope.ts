// The part of a cluster that a survey is narrowed to.
import { at, type NodeFacts, type Snapshot, type WorkloadFacts } from '@planproof/kernel';
import { inventoryOf, namespaceOf, podsOf } from '../inventory.js';

/** Each that is given narrows it further. The kernel still sees the whole cluster. */
export interface Narrowing {
  /** Names of nodes. */
  nodes?: readonly string[] | undefined;
  namespace?: string | undefined;
  /** A workload or a budget, such as `deployment/shop/cart`. */
  object?: string | undefined;
}

export interface Scope {
  nodes: NodeFacts[];
  workloads: WorkloadFacts[];
  /** Whether a finding about this workload, pod, budget or node belongs in the answer. */
  covers: (object: string) => boolean;
}

export function scopeOf(snapshot: Snapshot, { nodes: names, namespace, object }: Narrowing): Scope {
  const { nodes: indexes, residents } = inventoryOf(snapshot);
  const named = names && new Set(names.flatMap((name) => indexes.get(name) ?? []));
  const related = object === undefined ? undefined : relativesOf(snapshot, object);
  const covers = (other: string): boolean =>
    other.startsWith('node/') ||
    ((namespace === undefined || namespaceOf(other) === namespace) && (related?.has(other) ?? true));
  const workloads = snapshot.workloads.filter(
    (one) => one.kind !== 'fixed' && covers(one.object) && (!named || podsOf(one).some(({ node }) => named.has(node))),
  );
  const isHost = (index: number): boolean =>
    (namespace ?? object) === undefined || [...at(residents, index)].some((one) => covers(one.object));
  return {
    nodes: snapshot.nodes.filter((_, index) => (named?.has(index) ?? true) && isHost(index)),
    workloads,
    covers,
  };
}

/** A workload with its pods and budgets, or a budget with its workloads. */
function relativesOf({ workloads, budgets }: Snapshot, object: string): Set<string> {
  const membersOf = ({ members }: Snapshot['budgets'][number]): WorkloadFacts[] =>
    members.map(({ workload }) => at(workloads, workload));
  const budget = budgets.find((one) => one.object === object);
  const own = budget ? membersOf(budget) : workloads.filter((one) => one.object === object);
  return new Set([
    ...own.flatMap((one) => [one.object, ...podsOf(one).map(({ name }) => `pod/${namespaceOf(one.object)}/${name}`)]),
    ...budgets.filter((one) => membersOf(one).some((member) => own.includes(member))).map((one) => one.object),
  ]);
}
