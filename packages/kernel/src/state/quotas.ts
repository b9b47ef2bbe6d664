// What a workload takes from quotas when its old and new pods differ in size.
import { at } from '../collections.js';
import type { Charge } from '../formats/snapshot.js';
import { charge, podsOf } from './pods.js';
import type { State, Workload } from './state.js';

export const amountOn = (charges: readonly Charge[], quota: number): number =>
  charges.find((one) => one.quota === quota)?.amount ?? 0;

/** For each quota, the most that one of its pods takes, of those that it has or would make. */
export function largestChargesOf({ groups }: Workload): Charge[] {
  const shapes = new Set(groups.flatMap((group) => [group.variant, ...podsOf(group)]).map(({ shape }) => shape));
  const most = new Map<number, number>();
  for (const { quota, amount } of [...shapes].flatMap(({ charges }) => charges))
    most.set(quota, Math.max(amount, most.get(quota) ?? 0));
  return [...most].map(([quota, amount]) => ({ quota, amount }));
}

/** A rollout that is stuck keeps its old pods. So until a wait, each pod is charged at the larger of its two sizes. */
export function holdQuotaOfOldPods(state: State, workload: Workload, charges: readonly Charge[]): void {
  if (workload.oldPods) return;
  const fresh = at(workload.groups, 0).variant.shape.charges;
  const held = charges.map(({ quota, amount }) => {
    return { quota, amount: workload.replicas * Math.max(0, amount - amountOn(fresh, quota)) };
  });
  workload.oldPods = { charges, held };
  charge(state, held, 1);
}

/** The limit that refuses a pod in the place of one that is deleted, if any does. */
export function quotaForReplacement(state: State, { groups }: Workload): number | undefined {
  for (const { variant, pods, size } of groups) {
    const freed = (pods.find(({ pinned }) => pinned) ?? variant).shape.charges;
    const isOver = ({ quota, amount }: Charge): boolean =>
      at(state.quotas, quota).used - amountOn(freed, quota) + amount > at(state.quotas, quota).hard;
    const over = size > 0 ? variant.shape.charges.find(isOver) : undefined;
    if (over) return over.quota;
  }
  return undefined;
}
