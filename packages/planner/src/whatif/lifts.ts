// The cluster, the policy and the goal as they would be if someone took the advice.
import {
  at,
  type BudgetFacts,
  type GoalEntry,
  type GoalPattern,
  type GroupFacts,
  type PolicyInput,
  policySchema,
  type Snapshot,
  type WorkloadFacts,
} from '@planproof/kernel';
import { load } from 'js-yaml';
import { podsOf } from '../inventory.js';
import type { Lift } from '../proposal.js';
import type { ProposeInput } from '../propose/task.js';
import { withNewNodes } from './new-nodes.js';
import { Scheduler } from './scheduler.js';
import { supposed } from './supposed.js';

/** What a Deployment gets that names no strategy: pkg/apis/apps/v1/defaults.go. */
const QUARTER = { value: 25, percent: true };

type Fields = Record<string, unknown>;

/** As a person adds a line to a file: lists grow, and other values are replaced. */
function merged(base: unknown, line: unknown): unknown {
  if (Array.isArray(line)) return [...((base as unknown[] | undefined) ?? []), ...line];
  if (typeof line !== 'object' || line === null) return line;
  const fields = (base ?? {}) as Fields;
  return {
    ...fields,
    ...Object.fromEntries(Object.entries(line).map(([key, one]) => [key, merged(fields[key], one)])),
  };
}

/** Each `line` is read as YAML, so what is tried is the very text that the report prints. */
export function withLifts(input: ProposeInput, lifts: readonly Lift[]): ProposeInput {
  const has = (change: Lift['change']): boolean => lifts.some((lift) => lift.change === change);
  const lines = (change: Lift['change']): unknown[] =>
    lifts.flatMap((lift) => (lift.change === change && 'line' in lift ? [load(lift.line)] : []));
  const { request } = input;
  const allowed = lines('request').flatMap((line) => (line as { mayAlso: GoalPattern[] }).mayAlso);
  return {
    ...input,
    snapshot: liftedCluster(input.snapshot, lifts),
    policy: lines('policy').reduce(merged, policySchema.parse(input.policy ?? {})) as PolicyInput,
    goal: [...input.goal, ...(lines('goal') as GoalEntry[])],
    request: request && { ...request, mayAlso: [...(request.mayAlso ?? []), ...allowed] },
    acceptDowntime: input.acceptDowntime || has('accept-downtime'),
    acceptDataLoss: input.acceptDataLoss || has('accept-data-loss'),
  };
}

function liftedCluster(snapshot: Snapshot, lifts: readonly Lift[]): Snapshot {
  const byObject = new Map(lifts.flatMap((lift) => ('object' in lift ? [[lift.object, lift] as const] : [])));
  if (byObject.size === 0) return snapshot;
  const grower = new Grower(snapshot);
  const workloads = snapshot.workloads.map((workload): WorkloadFacts => {
    const lift = byObject.get(workload.object);
    const { rollout, groups } = workload;
    if (lift?.change === 'replicas') return grower.grown(workload, lift.to);
    if (lift?.change === 'strategy' && rollout)
      return { ...workload, rollout: { ...rollout, recreate: false, maxSurge: QUARTER, maxUnavailable: QUARTER } };
    if (lift?.change !== 'job-ends') return workload;
    return { ...workload, replicas: 0, groups: groups.map((group) => ({ ...group, pods: [], pending: 0 })) };
  });
  const budgets = snapshot.budgets.map((budget): BudgetFacts => {
    const lift = byObject.get(budget.object);
    if (lift?.change !== 'budget') return budget;
    const [bound, value] = at(Object.entries(load(lift.line) as Record<string, number>), 0);
    return { ...budget, bound: bound as BudgetFacts['bound'], amount: { value, percent: false } };
  });
  const quotas = snapshot.quotas.map((quota, index) => {
    const raised = lifts.flatMap((lift) =>
      lift.change === 'quota' && lift.object === quota.object && lift.resource === quota.resource ? lift.to : [],
    );
    return { ...quota, hard: Math.max(quota.hard, ...raised), used: quota.used + (grower.charged.get(index) ?? 0) };
  });
  const nodes = lifts.find((lift) => lift.change === 'node')?.add ?? [];
  return withNewNodes(supposed(snapshot, { workloads, budgets, quotas }), nodes);
}

/** Adds ready pods where the scheduler is likely to put them. One that fits nowhere is Pending. */
class Grower {
  readonly charged = new Map<number, number>();
  private scheduler: Scheduler | undefined;

  constructor(private readonly snapshot: Snapshot) {}

  grown(workload: WorkloadFacts, least: number): WorkloadFacts {
    const { autoscaler, laterOrdinals } = workload;
    const groups = [...workload.groups];
    for (let count = workload.replicas; count < least; count++) {
      const group = laterOrdinals ? { revisions: laterOrdinals, pods: [], pending: 0 } : at(groups, 0);
      groups[laterOrdinals ? count : 0] = this.withPod({ ...workload, groups }, group, `new-${count}`);
    }
    const range = autoscaler && { ...autoscaler, min: least, max: Math.max(autoscaler.max, least) };
    return { ...workload, replicas: Math.max(workload.replicas, least), groups, autoscaler: range };
  }

  private withPod(workload: WorkloadFacts, group: GroupFacts, name: string): GroupFacts {
    const { snapshot } = this;
    const cordoned = snapshot.nodes.flatMap(({ unschedulable }, index) => (unschedulable ? index : []));
    this.scheduler ??= new Scheduler(snapshot, new Set(cordoned));
    const index = at(group.revisions, 0);
    const shape = at(snapshot.shapes, index);
    const siblings = podsOf(workload).map(({ node }) => node);
    const node = shape.refused ? undefined : this.scheduler.choose(shape, siblings);
    if (node === undefined) return { ...group, pending: group.pending + 1 };
    this.scheduler.bind(shape, node);
    for (const { quota, amount } of shape.charges) this.charged.set(quota, (this.charged.get(quota) ?? 0) + amount);
    return { ...group, pods: [...group.pods, { name, node, shape: index, state: 'ready' }] };
  }
}
