// Each ResourceQuota admits each new object. Controllers retry, so only the use once all old pods are gone decides.
import { at } from '../collections.js';
import type { Charge } from '../formats/snapshot.js';
import { needsSurge } from '../state/motion.js';
import type { State, Workload } from '../state/state.js';
import { type Findings, fail, type Rule } from './rule.js';

export const quota: Rule = {
  *rolls({ workload, start }, state) {
    const makesReplicaSet = start === 'begins' || start === 'joins';
    if (makesReplicaSet) yield* check(state, workload, workload.facts.rollout?.charges ?? [], 1);
  },

  *awaits({ cohorts }, state) {
    for (const { shape, group } of cohorts) {
      yield* check(state, group.workload, shape.charges, needsSurge(group.workload) ? 1 : 0);
      if (shape.newClaim) yield* check(state, group.workload, shape.newClaim.charges, 0);
    }
  },
};

/** Admission looks only at the limits that an object adds to: quota/v1/evaluator/core/pods.go. */
function* check(state: State, workload: Workload, charges: readonly Charge[], uncharged: number): Findings {
  for (const { quota, amount } of charges) {
    const { facts, hard, used } = at(state.quotas, quota);
    const needed = used + uncharged * amount;
    if (needed <= hard) continue;
    const figures = { related: [facts.object], name: facts.resource, needed, found: hard };
    yield fail('quota-exceeded', workload.facts.object, figures);
  }
}
