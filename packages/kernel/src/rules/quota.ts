// Each ResourceQuota admits each new object. Controllers retry, so only the use once all old pods are gone decides.
import { at } from '../collections.js';
import type { Charge } from '../formats/snapshot.js';
import { maxUnavailable, needsSurge } from '../state/motion.js';
import { amountOn } from '../state/quotas.js';
import type { State, Workload } from '../state/state.js';
import { type Findings, fail, type Rule } from './rule.js';

export const quota: Rule = {
  *rolls({ workload, start }, state) {
    const makesReplicaSet = start === 'begins' || start === 'joins';
    if (makesReplicaSet) yield* check(state, workload, workload.facts.rollout?.charges ?? [], 1);
  },

  *revises({ workload, change: { to } }, state) {
    if (workload.facts.absent) yield* check(state, workload, to.rollout?.charges ?? [], 1);
  },

  // No tool tries a refused write again, and a deletion that would make room can come after it.
  *writes({ facts }, state) {
    const added = new Map<number, number>();
    for (const { object, charges } of facts.writes) {
      for (const { quota, amount } of charges.filter((one) => one.amount > 0)) {
        added.set(quota, (added.get(quota) ?? 0) + amount);
        yield* checkLimit(state, object, quota, added.get(quota) ?? 0);
      }
    }
  },

  *awaits({ workloads, cohorts }, state) {
    for (const workload of workloads) yield* checkPod(state, workload, workload.newDaemons?.[0]?.shape.charges ?? []);
    for (const { shape, group } of cohorts) {
      yield* checkPod(state, group.workload, shape.charges);
      if (shape.newClaim) yield* check(state, group.workload, shape.newClaim.charges, 0);
    }
  },
};

/** Admission looks only at the limits that an object adds to: quota/v1/evaluator/core/pods.go. */
function* check(state: State, workload: Workload, charges: readonly Charge[], uncharged: number): Findings {
  for (const { quota, amount } of charges) yield* checkLimit(state, workload.facts.object, quota, uncharged * amount);
}

/** A rollout that is stuck holds `replicas - maxUnavailable` pods, of which one at least is old, and wants one more. */
function* checkPod(state: State, workload: Workload, charges: readonly Charge[]): Findings {
  const { oldPods, replicas, facts } = workload;
  if (!oldPods) return yield* check(state, workload, charges, needsSurge(workload) ? 1 : 0);
  const daemonsDown = facts.rollout?.maxSurge.value ? 0 : 1;
  const held = replicas - (facts.kind === 'fixed' ? daemonsDown : maxUnavailable(facts, replicas));
  for (const { quota, amount } of charges) {
    const old = amountOn(oldPods.charges, quota);
    const larger = Math.max(old, amount);
    const most = Math.max(replicas * amount, held > 0 ? (held - 1) * larger + old + amount : 0);
    yield* checkLimit(state, facts.object, quota, most - replicas * larger);
  }
}

export function* checkLimit(state: State, object: string, quota: number, uncharged: number): Findings {
  const { facts, hard, used } = at(state.quotas, quota);
  const needed = used + uncharged;
  if (needed > hard)
    yield fail('quota-exceeded', object, { related: [facts.object], name: facts.resource, needed, found: hard });
}
