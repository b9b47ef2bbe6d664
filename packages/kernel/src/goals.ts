import { type GoalEntry, settingOf } from './formats/goal.js';
import type { Snapshot, WorkloadFacts } from './formats/snapshot.js';

export interface UnmetGoal {
  entry: GoalEntry;
  /** What the cluster shows in its place; `missing` for no such object, `not ready` for pods that have yet to follow. */
  found: string | number | boolean;
  /** False for an event of the past, such as a restart, which no snapshot can show either way. */
  observable: boolean;
}

/** The goal entries that a snapshot does not show to be true. */
export function unmetGoals(snapshot: Snapshot, goal: readonly GoalEntry[]): UnmetGoal[] {
  const nodes = new Map(snapshot.nodes.map((node, index) => [`node/${node.name}`, { ...node, index }]));
  const workloads = new Map(snapshot.workloads.map((workload) => [workload.object, workload]));
  const movable = snapshot.workloads.filter(({ kind }) => kind !== 'fixed');
  const occupied = new Set(movable.flatMap(podsOf).map((pod) => pod.node));
  const pods = new Set(
    movable.flatMap((one) => podsOf(one).map(({ name }) => `pod/${one.object.split('/')[1]}/${name}`)),
  );

  const shown = (entry: GoalEntry): UnmetGoal['found'] | undefined => {
    const { object } = settingOf(entry);
    const [node, workload] = [nodes.get(object), workloads.get(object)];
    if (entry.field === 'downtime' || entry.field === 'dataLoss') return true;
    if (entry.field === 'deleted') return !pods.has(object);
    if (node && entry.field === 'unschedulable') return node.unschedulable;
    if (node)
      return entry.field === 'drained' && (node.unschedulable || !occupied.has(node.index))
        ? !occupied.has(node.index)
        : undefined;
    if (!workload) return 'missing';
    if (entry.field !== 'replicas' && entry.field !== 'image') return undefined;
    const value = entry.field === 'image' ? (workload.images[entry.container] ?? 'missing') : workload.replicas;
    return value === entry.to && !isRolledOut(workload) ? 'not ready' : value;
  };
  return goal.flatMap((entry) => {
    const found = shown(entry);
    return found === entry.to ? [] : [{ entry, found: found ?? false, observable: found !== undefined }];
  });
}

const podsOf = ({ groups }: WorkloadFacts): WorkloadFacts['groups'][number]['pods'] =>
  groups.flatMap(({ pods }) => pods);

const isRolledOut = (workload: WorkloadFacts): boolean =>
  !workload.outdated && podsOf(workload).filter(({ state }) => state === 'ready').length === workload.replicas;
