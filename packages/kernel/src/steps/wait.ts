import { namedInWait, type StepOf, waitsForAll } from '../formats/plan.js';
import { comeToRest, isAtRest, movingCohorts, recordReady } from '../model/movement.js';
import type { World } from '../model/state.js';
import { checkAwaited } from '../placement/judge.js';
import { checkUpToDate, findWorkload } from '../rules/input.js';
import { reviewSleepers, wake, wakeAll } from './sleep.js';

export function wait(world: World, step: StepOf<'wait'>): void {
  const named = namedInWait(step).flatMap((object) => findWorkload(world, object) ?? []);
  const wasAtRest = isAtRest(world);
  for (const workload of named) {
    wake(world, workload);
    checkUpToDate(world, workload);
  }
  reviewSleepers(world);
  const awaited = waitsForAll(step) ? [...world.moving] : named.filter((workload) => world.moving.has(workload));
  checkAwaited(world, awaited, true);
  for (const workload of awaited) {
    comeToRest(world, workload, world.now);
    recordReady(workload, world.now + 1);
    world.disturbed.add(workload);
  }
  world.pausedAt = world.now;
  if (!waitsForAll(step) && !isAtRest(world)) return;
  world.restedAt = world.now;
  if (wasAtRest) return;
  for (const family of world.families.values()) family.until = Math.min(family.until, world.now);
  world.holes.clear();
  world.vacated = undefined;
}

/** The `settled` rule. Pods that nothing waits for must still find a node. */
export function checkSettled(world: World): void {
  if (!isAtRest(world)) wakeAll(world);
  for (const workload of world.moving) {
    const cohorts = movingCohorts(workload);
    if (cohorts.length === 0) continue;
    const certain = cohorts.some((cohort) => (cohort.surelyMovingSince ?? 0) > world.pausedAt);
    const causedBy = (workload.movingSince ?? 0) - world.now + (world.findings.place.step ?? 0);
    world.findings.fail('not-awaited', workload.facts.object, { certain, ...(causedBy > 0 && { causedBy }) });
  }
  checkAwaited(world, [...world.moving], true);
}
