// What stays the same through a check, and what it permits.
import { acceptsHarm, type GoalEntry } from '../formats/goal.js';
import { nameOf, objectOf } from '../formats/names.js';
import { minReadyOf, type Policy, type PolicyInput, policySchema } from '../formats/policy.js';
import type { BudgetFacts, Snapshot, WorkloadFacts } from '../formats/snapshot.js';
import { matchesAny } from '../globs.js';
import { indexSnapshot, type SnapshotIndex } from './snapshot-index.js';

export interface Givens {
  readonly snapshot: Snapshot;
  readonly index: SnapshotIndex;
  readonly policy: Policy;
  /** The goal's entries that accept harm, as `FIELD OBJECT`. */
  readonly accepted: ReadonlySet<string>;
  /** What a finding about the whole plan names. */
  readonly planObject: string;
}

/** A caller's types prove nothing: the policy is parsed, and an index is used only if it is of this snapshot. */
export function createGivens(
  { snapshot, policy = {} }: { snapshot: Snapshot; policy?: PolicyInput | undefined },
  planObject: string,
  accepted: ReadonlySet<string>,
  known?: SnapshotIndex,
): Givens {
  const index = known?.snapshot === snapshot ? known : indexSnapshot(snapshot);
  return { snapshot, index, policy: policySchema.parse(policy), accepted, planObject };
}

type Permissions = Pick<Givens, 'policy' | 'accepted'>;
type Acceptor = 'goal' | 'policy' | undefined;
type Permission = 'allowDowntime' | 'allowScaleToZero';

export function acceptedIn(goal: readonly GoalEntry[]): Set<string> {
  return new Set(goal.filter(acceptsHarm).map((entry) => `${entry.field} ${objectOf(entry)}`));
}

/** Whether the policy or the goal lets a workload, such as `deployment/shop/cart`, have no ready pod for a time. */
export function mayHaveDowntime(policy: Policy, goal: readonly GoalEntry[], object: string): boolean {
  return downtimeAcceptedBy({ policy, accepted: acceptedIn(goal) }, object) !== undefined;
}

/** Whether it has a replica count that its controller keeps. */
export const hasScale = ({ kind }: WorkloadFacts): boolean =>
  kind === 'deployment' || kind === 'statefulset' || kind === 'replicaset';

export function mustStayUp(
  givens: Permissions,
  workload: WorkloadFacts,
  permission: Permission = 'allowDowntime',
): boolean {
  const { object, kind } = workload;
  const isCritical = kind === 'other' && matchesAny(givens.policy.criticalWorkloads, nameOf(object));
  return (
    (hasScale(workload) || workload.rollout !== undefined || isCritical) &&
    !downtimeAcceptedBy(givens, object, permission)
  );
}

/** Whether the goal accepts that this pod of the workload goes for good. */
export function mayBeDeleted({ policy, accepted }: Permissions, workload: WorkloadFacts, pod: string): boolean {
  return accepted.has(`deleted ${pod}`) && !isGuarded(policy, workload.object);
}

/** Whether the policy says that this workload's operator replaces an evicted pod. */
export function isRecreated({ policy }: Permissions, { kind, ownerKind = '' }: WorkloadFacts): boolean {
  return kind === 'other' && matchesAny(policy.assume.recreated, ownerKind);
}

/** Whether the policy says that an operator opens this budget. */
export const isHandedOver = ({ policy }: Permissions, { object }: BudgetFacts): boolean =>
  matchesAny(policy.assume.handover, nameOf(object));

export function downtimeAcceptedBy(
  { policy, accepted }: Permissions,
  object: string,
  permission: Permission = 'allowDowntime',
): Acceptor {
  if (matchesAny(policy.criticalWorkloads, nameOf(object))) return undefined;
  if (accepted.has(`downtime ${object}`) && !isGuarded(policy, object)) return 'goal';
  return matchesAny(policy[permission], nameOf(object)) ? 'policy' : undefined;
}

export function dataLossAcceptedBy({ policy, accepted }: Permissions, object: string): Acceptor {
  if (accepted.has(`dataLoss ${object}`) && !isGuarded(policy, object)) return 'goal';
  return matchesAny(policy.allowDataLoss ?? [], nameOf(object)) ? 'policy' : undefined;
}

/** Its `minReady` at a count. A quorum does not shrink with the count, since its members do not know of a scale-down. */
export function minReadyAt({ policy }: Permissions, workload: WorkloadFacts, replicas: number): number {
  if (!policy.minReady) return 0;
  return minReadyOf(policy, workload.object, workload.autoscaler ? replicas : Math.max(replicas, workload.replicas));
}

/** The fewest ready pods that `pace: floors` keeps. */
export const floorAt = (givens: Permissions, workload: WorkloadFacts, replicas: number): number =>
  Math.max(minReadyAt(givens, workload, replicas), mustStayUp(givens, workload) ? 1 : 0);

/** No goal can accept harm to it. */
export const isGuarded = (policy: Policy, object: string): boolean =>
  matchesAny(policy.protectedWorkloads, nameOf(object)) || matchesAny(policy.criticalWorkloads, nameOf(object));
