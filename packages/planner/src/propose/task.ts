// A goal, sorted into the work that it asks for.
import {
  at,
  type GoalEntry,
  getOrAdd,
  groupBy,
  mayAlso,
  type NodeFacts,
  objectOf,
  type Plan,
  type Policy,
  type PolicyInput,
  policySchema,
  type RequestedGoal,
  type Shape,
  type Snapshot,
  type Step,
  type WorkloadFacts,
} from '@planproof/kernel';
import { targetOf } from '@planproof/translate';

export interface ProposeInput {
  snapshot: Snapshot;
  goal: GoalEntry[];
  policy?: PolicyInput | undefined;
  /** The plan is held to it, and gains no goal entry that it does not allow. */
  request?: RequestedGoal | undefined;
  /** Adds a `downtime` goal for each workload that cannot be moved live. */
  acceptDowntime?: boolean | undefined;
  /** Adds no goal entry at all. */
  keepsGoal?: boolean | undefined;
  /** Uses only what kubectl can do, so never `pace: floors`. */
  forKubectl?: boolean | undefined;
  metadata?: Plan['metadata'] | undefined;
}

/** A node to drain. */
export interface Site {
  node: NodeFacts;
  index: number;
  maintained: boolean;
  /** It is open to pods at the end. */
  returns: boolean;
  /** The workloads that have a pod on it which a drain evicts. */
  residents: Set<WorkloadFacts>;
}

/** What the goal asks of one workload. */
export interface Change {
  workload: WorkloadFacts;
  replicas: number;
  /** The steps of one rollout, or none. */
  rollout: Step[];
}

export interface Task extends ProposeInput {
  policy: Policy;
  workloads: Map<string, WorkloadFacts>;
  sites: Site[];
  /** Nodes that the goal only uncordons, and only cordons. */
  opened: string[];
  closed: string[];
  changes: Map<WorkloadFacts, Change>;
}

type Pod = WorkloadFacts['groups'][number]['pods'][number];

export const podsOf = ({ groups }: WorkloadFacts): Pod[] => groups.flatMap(({ pods }) => pods);

/** The shapes in which its controller makes pods. */
export const shapesOf = ({ shapes }: Snapshot, { groups }: WorkloadFacts): Shape[] =>
  groups.flatMap(({ revisions }) => revisions.map((index) => at(shapes, index)));

/** Whether the plan may add this entry to its goal. */
export function mayAdd({ request, keepsGoal, acceptDowntime }: Task, entry: GoalEntry): boolean {
  if (keepsGoal) return false;
  if (request) return mayAlso(request.mayAlso ?? [], entry);
  return entry.field === 'restarted' || (entry.field === 'downtime' && acceptDowntime === true);
}

/** An entry that names no object of the cluster asks for no work here. The kernel reports it. */
export function taskOf(input: ProposeInput): Task {
  const { snapshot, goal } = input;
  const entries = groupBy(goal, objectOf);
  const workloads = new Map(snapshot.workloads.map((workload) => [workload.object, workload]));
  const policy = policySchema.parse(input.policy ?? {});
  const task: Task = { ...input, policy, workloads, sites: [], opened: [], closed: [], changes: new Map() };
  const nodes = new Map(snapshot.nodes.map((node, index) => [`node/${node.name}`, index]));
  const residents = residentsByNode(snapshot);
  for (const [object, own] of entries) {
    const [index, workload] = [nodes.get(object), workloads.get(object)];
    if (index !== undefined) addNode(task, index, own, residents.get(index) ?? new Set());
    if (workload) addChange(task, workload, own);
  }
  return task;
}

function residentsByNode({ workloads }: Snapshot): Map<number, Set<WorkloadFacts>> {
  const residents = new Map<number, Set<WorkloadFacts>>();
  for (const workload of workloads.filter(({ kind }) => kind !== 'fixed')) {
    for (const { node, state } of podsOf(workload)) {
      if (state !== 'terminating') getOrAdd(residents, node, () => new Set()).add(workload);
    }
  }
  return residents;
}

function addNode(task: Task, index: number, entries: GoalEntry[], residents: Set<WorkloadFacts>): void {
  const node = at(task.snapshot.nodes, index);
  const has = (field: GoalEntry['field']): boolean => entries.some((entry) => entry.field === field);
  const endsCordoned = entries.find(({ field }) => field === 'unschedulable')?.to ?? node.unschedulable;
  if (has('drained') || has('maintained')) {
    task.sites.push({ node, index, maintained: has('maintained'), returns: !endsCordoned, residents });
  } else if (endsCordoned !== node.unschedulable) (endsCordoned ? task.closed : task.opened).push(node.name);
}

function addChange(task: Task, workload: WorkloadFacts, entries: GoalEntry[]): void {
  const target = targetOf(workload.object);
  const replicas = entries.find((entry) => entry.field === 'replicas')?.to ?? workload.replicas;
  const rollout = entries.flatMap((entry): Step[] =>
    entry.field === 'image' && entry.to !== workload.images[entry.container]
      ? [{ op: 'set-image', ...target, container: entry.container, image: entry.to }]
      : [],
  );
  if (entries.some(({ field }) => field === 'restarted')) rollout.push({ op: 'rollout-restart', ...target });
  if (replicas !== workload.replicas || rollout.length > 0) task.changes.set(workload, { workload, replicas, rollout });
}
