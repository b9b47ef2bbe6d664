// A goal, sorted into the work that it asks for.
import {
  acceptsHarm,
  at,
  type GoalEntry,
  groupBy,
  mayAlso,
  type NodeFacts,
  nameOf,
  objectOf,
  type Plan,
  type Policy,
  type PolicyInput,
  policySchema,
  type RequestedGoal,
  type Snapshot,
  type Step,
  type WorkloadFacts,
} from '@planproof/kernel';
import { targetOf } from '@planproof/translate';
import { inventoryOf } from '../inventory.js';

export interface ProposeInput {
  snapshot: Snapshot;
  goal: GoalEntry[];
  policy?: PolicyInput | undefined;
  /** The plan is held to it, and gains no goal entry that it does not allow. */
  request?: RequestedGoal | undefined;
  /** Adds a `downtime` goal for each workload that cannot be moved live. */
  acceptDowntime?: boolean | undefined;
  /** Adds a `dataLoss` goal for each workload whose data does not follow its pods. */
  acceptDataLoss?: boolean | undefined;
  /** Single entries of harm that it may add, as `harmKey` names them. */
  acceptedHarm?: ReadonlySet<string> | undefined;
  /** Adds no goal entry at all. */
  keepsGoal?: boolean | undefined;
  /** Uses only what kubectl can do, so never `pace: floors`. */
  forKubectl?: boolean | undefined;
  /** One wave of an upgrade, whose nodes go at once. `avoids` are cordoned too while pods move, so that none lands there. */
  wave?: { avoids: readonly string[] } | undefined;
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
  /** The residents of all sites. */
  residents: Set<WorkloadFacts>;
  /** Nodes that the goal only uncordons, and only cordons. */
  opened: string[];
  closed: string[];
  changes: Map<WorkloadFacts, Change>;
}

export const harmKey = (entry: GoalEntry): string => `${entry.field} ${objectOf(entry)}`;

/** Whether the plan may add this entry to its goal. */
export function mayAdd(task: Task, entry: GoalEntry): boolean {
  if (task.keepsGoal) return false;
  if (task.request) return mayAlso(task.request.mayAlso ?? [], entry);
  if (!acceptsHarm(entry)) return entry.field === 'restarted';
  const byFlag = entry.field === 'downtime' ? task.acceptDowntime : entry.field === 'dataLoss' && task.acceptDataLoss;
  return byFlag === true || task.acceptedHarm?.has(harmKey(entry)) === true;
}

/** The same goal, for only some of its nodes. */
export function forNodes(input: ProposeInput, nodes: readonly string[]): ProposeInput {
  const names = new Set(nodes);
  return { ...input, goal: input.goal.filter((entry) => !('node' in entry) || names.has(entry.node)) };
}

export const rollsOut = ({ changes }: Task, workload: WorkloadFacts): boolean =>
  (changes.get(workload)?.rollout.length ?? 0) > 0;

/** An entry that names no object of the cluster asks for no work here. The kernel reports it. */
export function taskOf(input: ProposeInput): Task {
  const { workloads, nodes, residents } = inventoryOf(input.snapshot);
  const policy = policySchema.parse(input.policy ?? {});
  const work = { sites: [], opened: [], closed: [], changes: new Map(), residents: new Set<WorkloadFacts>() };
  const task: Task = { ...input, ...work, policy, workloads };
  for (const [object, own] of groupBy(input.goal, objectOf)) {
    const [index, workload] = [
      object.startsWith('node/') ? nodes.get(nameOf(object)) : undefined,
      workloads.get(object),
    ];
    if (index !== undefined) addNode(task, index, own, at(residents, index));
    if (workload) addChange(task, workload, own);
  }
  for (const site of task.sites) for (const workload of site.residents) task.residents.add(workload);
  return task;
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
