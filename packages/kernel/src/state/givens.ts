// What stays the same through a check, and what it permits.
import type { GoalEntry } from '../formats/goal.js';
import { nameOf, objectOf } from '../formats/names.js';
import type { Policy } from '../formats/policy.js';
import type { Snapshot, WorkloadFacts } from '../formats/snapshot.js';
import { matchesAny } from '../globs.js';
import type { SnapshotIndex } from './snapshot-index.js';

export interface Givens {
  readonly snapshot: Snapshot;
  readonly index: SnapshotIndex;
  readonly policy: Policy;
  /** The goal's entries that accept harm, as `FIELD OBJECT`. */
  readonly accepted: ReadonlySet<string>;
  /** What a finding about the whole plan names. */
  readonly planObject: string;
}

type Permissions = Pick<Givens, 'policy' | 'accepted'>;
type Permission = 'allowDowntime' | 'allowScaleToZero';

export function acceptedIn(goal: readonly GoalEntry[]): Set<string> {
  const harms = goal.filter(({ field }) => field === 'downtime' || field === 'deleted');
  return new Set(harms.map((entry) => `${entry.field} ${objectOf(entry)}`));
}

/** Whether the policy or the goal lets a workload, such as `deployment/shop/cart`, have no ready pod for a time. */
export function mayHaveDowntime(policy: Policy, goal: readonly GoalEntry[], object: string): boolean {
  return isExcused({ policy, accepted: acceptedIn(goal) }, 'allowDowntime', object);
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
  return (hasScale(workload) || isCritical) && !isExcused(givens, permission, object);
}

/** Whether the goal accepts that this pod of the workload goes for good. */
export function mayBeDeleted({ policy, accepted }: Permissions, workload: WorkloadFacts, pod: string): boolean {
  if (!accepted.has(`deleted ${pod}`)) return false;
  const name = nameOf(workload.object);
  return !matchesAny(policy.protectedWorkloads, name) && !matchesAny(policy.criticalWorkloads, name);
}

/** Whether the policy says that this workload's operator replaces an evicted pod. */
export function isRecreated({ policy }: Permissions, { kind, ownerKind = '' }: WorkloadFacts): boolean {
  return kind === 'other' && matchesAny(policy.assume.recreated, ownerKind);
}

function isExcused({ policy, accepted }: Permissions, permission: Permission, object: string): boolean {
  const name = nameOf(object);
  if (matchesAny(policy.criticalWorkloads, name)) return false;
  if (matchesAny(policy[permission], name)) return true;
  return accepted.has(`downtime ${object}`) && !matchesAny(policy.protectedWorkloads, name);
}
