/** What the policy, the goal or the person who runs a sync lets a change do to one workload. */
import type { Question } from './world.js';

export interface Excuses {
  mayHaveDowntime: boolean;
  mayScaleToZero: boolean;
  /** Its pods may be evicted though nothing replaces them. */
  mayBeDeleted: boolean;
  mayLoseData: boolean;
  /** Its pods may be preempted, and then no wait waits for it. */
  isPlaceholder: boolean;
  /** Its pods may come back to a drained node. */
  mayReturn: boolean;
}

export function excusesOf(object: string, name: string, { plan, policy, sync, harms = [] }: Question): Excuses {
  const listed = (names: string[] | undefined): boolean => !!names?.includes(name);
  const isCritical = listed(policy.criticalWorkloads);
  const inGoal = (field: 'downtime' | 'dataLoss'): boolean =>
    plan.goal.some((entry) => entry.field === field && [name, object].some((id) => Object.values(entry).includes(id)));
  const goalAccepts = (field: 'downtime' | 'dataLoss'): boolean =>
    !isCritical && !listed(policy.protectedWorkloads) && (inGoal(field) || !!sync?.accept.includes(object));
  const mayHaveDowntime = goalAccepts('downtime') || (!isCritical && listed(policy.allowDowntime));
  const mayBeDeleted = plan.goal.some((entry) => entry.field === 'deleted' && [name, `${name}-0`].includes(entry.pod));
  const isAnnounced = (kind: string): boolean => harms.some((harm) => harm.kind === kind && harm.object === object);
  return {
    mayHaveDowntime,
    mayScaleToZero: goalAccepts('downtime') || (!isCritical && listed(policy.allowScaleToZero)),
    mayBeDeleted,
    mayLoseData: goalAccepts('dataLoss') || listed(policy.allowDataLoss) || mayBeDeleted,
    isPlaceholder: mayHaveDowntime && isAnnounced('preempted'),
    mayReturn: mayHaveDowntime && isAnnounced('returns'),
  };
}
