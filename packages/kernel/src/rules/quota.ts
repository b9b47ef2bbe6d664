import { at } from '../collections.js';
import type { Charge } from '../formats/snapshot.js';
import { inMotion } from '../model/movement.js';
import type { Workload, World } from '../model/state.js';
import { pendingCohorts } from '../model/whereabouts.js';

/**
 * The `quota` rule. Controllers retry, so only the use once all old pods are gone decides.
 * Admission looks only at the limits that an object adds to: quota/v1/evaluator/core/pods.go.
 * Each run has wanted the pod from the step `since` on, if that is given.
 */
export function checkQuota(world: World, workload: Workload, charges: Charge[], extraPods: number, since = 0): void {
  for (const { quota, amount } of charges) {
    const { object, resource, hard } = at(world.snapshot.quotas, quota);
    const needed = at(world.quotaUsed, quota) + extraPods * amount;
    if (needed <= hard) continue;
    // Whatever else has moved since then can have left a gap in the quota.
    const alone = inMotion(world) === 1 && pendingCohorts(world).length === 0 && since === workload.movingSince;
    const certain = alone && since > world.pausedAt && since >= (world.drainTimes.at(-1) ?? 0);
    const facts = { related: [object], name: resource, needed, found: hard, certain };
    world.findings.fail('quota-exceeded', workload.facts.object, facts);
  }
}
