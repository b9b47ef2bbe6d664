// The changes that often mend a finding, the mildest first. Any may be useless here: the kernel tries each.
import {
  at,
  type CheckInput,
  dataLossGoal,
  type Failure,
  type GoalEntry,
  groupBy,
  nameOf,
  type Snapshot,
  scratchEntryOf,
  type WorkloadFacts,
} from '@planproof/kernel';
import { type Change, isFailing } from './changes.js';

/** The changes of one remedy are made together. */
export type Remedy = Change[];

/** Remedies in one list are alternatives, of which only the first that works is told. */
type Candidates = Remedy[][];

interface Situation extends CheckInput {
  failure: Failure;
  /** The workload that fails, or the first of a budget's. */
  workload: WorkloadFacts | undefined;
  /** A script has no goal, and its drains have one pace. */
  isScript: boolean;
}

const MORE_REPLICAS = [1, 2, 3];
const MORE_NODES = [1, 3];
const NODE_MODELS = 3;

const flow = (entry: object): string =>
  `{${Object.entries(entry)
    .map(([key, value]) => `${key}: ${value}`)
    .join(', ')}}`;

function accepted({ isScript, failure }: Situation, entry: GoalEntry | undefined, policyKey?: string): Remedy[] {
  const byPolicy: Change = { change: 'policy', line: `${policyKey}: [${nameOf(failure.object)}]`, harms: true };
  const byGoal: Remedy[] = entry && !isScript ? [[{ change: 'goal', line: flow(entry), harms: true }]] : [];
  return policyKey ? [...byGoal, [byPolicy]] : byGoal;
}

function downtime(situation: Situation): Remedy[] {
  const { kind = '', object = '' } = situation.workload ?? {};
  const entry: GoalEntry = { [kind]: nameOf(object), field: 'downtime', to: true };
  return accepted(situation, kind === 'deployment' || kind === 'statefulset' ? entry : undefined, 'allowDowntime');
}

const dataLoss = (situation: Situation): Remedy[] =>
  accepted(situation, dataLossGoal(situation.failure.object), 'allowDataLoss');

const scratch = ({ failure: { object, related = [] } }: Situation): Remedy[] => {
  const volumes = related.map((name) => scratchEntryOf(object, name));
  return [[{ change: 'policy', line: `scratchVolumes: [${volumes.join(', ')}]`, harms: true }]];
};

function waitsAndPaces({ failure: { causedBy, inRollback }, isScript }: Situation): Remedy[] {
  const waits: Remedy[] = causedBy && !inRollback ? [[{ change: 'wait', after: causedBy }], [{ change: 'wait' }]] : [];
  const paces = (['budgets', 'floors'] as const).map((pace): Remedy => [{ change: 'pace', pace }]);
  return isScript ? waits : [...waits, ...paces];
}

/** No step can give an operator's pods a sibling, and a second pod of a Recreate workload may do harm of its own. */
function moreReplicas({ workload, isScript }: Situation): Remedy[] {
  if (!workload?.rollout && workload?.kind !== 'replicaset') return [];
  const { object, replicas, autoscaler } = workload;
  const least = Math.min(replicas, autoscaler?.min ?? replicas);
  const counts = MORE_REPLICAS.map((added): Change => ({ change: 'replicas', object, to: least + added }));
  return counts.flatMap((count): Remedy[] =>
    isScript ? [[count]] : [[count], [count, { change: 'pace', pace: 'floors' }]],
  );
}

function repairPods({ workload }: Situation): Remedy[] {
  const hasFailingPod = workload?.groups.some(({ pods }) => pods.some(isFailing));
  return workload && hasFailingPod ? [[{ change: 'repair-pods', object: workload.object }]] : [];
}

function rollout({ workload, plan }: Situation, maxSurge: number, maxUnavailable: number): Remedy[] {
  const rolls = plan.steps.some(({ op }) => op === 'set-image' || op === 'rollout-restart');
  if (workload?.kind !== 'deployment' || !rolls) return [];
  const line = `rollingUpdate: ${flow({ maxSurge, maxUnavailable })}`;
  return [[{ change: 'rollout', object: workload.object, line, maxSurge, maxUnavailable }]];
}

/** A budget that keeps no pod protects nothing, so that is never advised. */
function looserBudget({ snapshot, failure: { object, reason, needed, found }, isScript }: Situation): Remedy[] {
  const budget = snapshot.budgets.find((one) => one.object === object);
  const minimum = Number(found) - Number(reason === 'budget-blocks');
  if (!budget || !(minimum >= 1)) return [];
  const isCountOfDown = budget.bound === 'maxUnavailable' && !budget.amount.percent;
  const line = isCountOfDown
    ? `maxUnavailable: ${budget.amount.value + Number(needed) - minimum}`
    : `minAvailable: ${minimum}`;
  const change: Change = { change: 'budget', object, line };
  return isScript ? [[change]] : [[change], [change, { change: 'pace', pace: 'budgets' }]];
}

function handover({ snapshot, failure: { object }, workload }: Situation): Remedy[] {
  const selectsByRole = snapshot.budgets.find((one) => one.object === object)?.members.some(({ whole }) => !whole);
  if (workload?.kind !== 'other' && !workload?.operator && !selectsByRole) return [];
  return [[{ change: 'policy', line: `assume: {handover: [${nameOf(object)}]}` }]];
}

/** One node of each size and zone that accepts the pod, the largest first. */
function modelsFor({ nodes, pools, shapes }: Snapshot, { groups, laterOrdinals = [] }: WorkloadFacts): string[] {
  const variants = [...groups.flatMap(({ revisions }) => revisions), ...laterOrdinals];
  const accepting = [...new Set(variants.map((shape) => at(shapes, shape).pool))]
    .map((pool) => at(pools, pool))
    .flatMap((pool) => (pool.byName ? [] : pool.nodes.map((node) => at(nodes, node))));
  const kinds = groupBy(
    accepting,
    ({ allocatable, labels }) => `${allocatable} ${labels['topology.kubernetes.io/zone']}`,
  );
  const sizeOf = ({ allocatable }: Snapshot['nodes'][number]): number => Math.max(...allocatable);
  const models = [...kinds.values()].map((alike) => at(alike, 0)).sort((a, b) => sizeOf(b) - sizeOf(a));
  return models.slice(0, NODE_MODELS).map(({ name }) => name);
}

function moreNodes({ snapshot, workload }: Situation): Remedy[] {
  if (!workload) return [];
  const models = modelsFor(snapshot, workload);
  return MORE_NODES.flatMap((count) =>
    models.map((like): Remedy => [{ change: 'node', object: workload.object, add: [{ count, like }] }]),
  );
}

const keepsMoreReady = (it: Situation): Candidates => [
  waitsAndPaces(it),
  repairPods(it),
  rollout(it, 1, 0),
  moreReplicas(it),
];
const findsRoom = (it: Situation): Candidates => [rollout(it, 0, 1), moreNodes(it)];
const cordonsFirst = ({ failure: { related = [] } }: Situation): Candidates => [
  [[{ change: 'cordon', nodes: related.map(nameOf) }]],
];
const podLoss = (it: Situation): Remedy[] =>
  it.failure.object.startsWith('pod/')
    ? accepted(it, { pod: nameOf(it.failure.object), field: 'deleted', to: true })
    : [];

/** The other reasons are slips in the plan's text or faults in the cluster, and their sentences name the one cure. */
export const CANDIDATES: Partial<Record<Failure['reason'], (situation: Situation) => Candidates>> = {
  'no-ready-pod': (it) => [...keepsMoreReady(it), downtime(it)],
  'floor-blocks': (it) => [repairPods(it), moreReplicas(it), downtime(it)],
  'below-minimum': (it) => [...keepsMoreReady(it), looserBudget(it), handover(it)],
  'below-min-ready': keepsMoreReady,
  'budget-blocks': (it) => [repairPods(it), moreReplicas(it), looserBudget(it), handover(it)],
  'no-node': findsRoom,
  'no-room': findsRoom,
  preempts: findsRoom,
  'volume-in-use': (it) => [
    rollout(it, 0, 1),
    rollout(it, 0, 1).flatMap((edit) => downtime(it).map((harm) => [...edit, ...harm])),
  ],
  'other-os': cordonsFirst,
  'no-driver': cordonsFirst,
  'node-leaving': cordonsFirst,
  'quota-exceeded': (it) => {
    const { related: [object = ''] = [], name: resource = '', needed } = it.failure;
    return [rollout(it, 0, 1), [[{ change: 'quota', object, resource, to: Number(needed) }]]];
  },
  'wait-too-short': ({ failure }) => [[[{ change: 'timeout', seconds: 2 * Number(failure.needed) }]]],
  'pod-returns': (it) => [downtime(it)],
  'scale-to-zero': (it) => [accepted(it, undefined, 'allowScaleToZero')],
  'bare-pod': (it) => [podLoss(it)],
  'job-out-of-retries': (it) => [
    (it.failure.related ?? []).map((object): Remedy => [{ change: 'job-ends', object }]),
    podLoss(it),
  ],
  'empty-dir': (it) => [[[{ change: 'delete-empty-dirs', harms: true }]], it.isScript ? [] : scratch(it)],
  'node-data': (it) => [dataLoss(it), scratch(it)],
  'claim-deleted': (it) => [dataLoss(it)],
};
