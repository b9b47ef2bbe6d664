import { at } from '../collections.js';
import type { Charge } from '../formats/snapshot.js';
import { inMotion } from '../model/movement.js';
import type { Workload, World } from '../model/state.js';

type Claim = { charges: readonly Charge[]; extraPods: number; certain: boolean };

/**
 * The `quota` rule. Controllers retry, so only the use once all old pods are gone decides.
 * Admission looks only at the limits that an object adds to: quota/v1/evaluator/core/pods.go.
 */
export function checkQuota(world: World, workload: Workload, { charges, extraPods, certain }: Claim): void {
  for (const { quota, amount } of charges) {
    const { object, resource, hard } = at(world.snapshot.quotas, quota);
    const needed = at(world.quotaUsed, quota) + extraPods * amount;
    if (needed <= hard) continue;
    const alone = inMotion(world) === 1 && [...world.awake].every(({ state }) => state === 'new');
    const facts = { related: [object], name: resource, needed, found: hard, certain: certain && alone };
    world.findings.fail('quota-exceeded', workload.facts.object, facts);
  }
}
