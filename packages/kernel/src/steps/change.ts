// What a scale and a rollout have in common.
import { nameOf } from '../formats/names.js';
import { matchesAny } from '../globs.js';
import { withMarks } from '../model/directory.js';
import { setMoving } from '../model/movement.js';
import { cohortsOf, shapeOfNew, unpin } from '../model/pods.js';
import type { Pod, Workload, World } from '../model/state.js';
import { checkBudget, checkNeverZero, type Removal } from '../rules/availability.js';
import { wake } from './sleep.js';

/** Another controller can put back a count or an image. */
export function checkOwners(world: World, { facts: { object, gitops, operator } }: Workload): void {
  if (operator) world.findings.unknown(object, { trigger: 'operator', name: operator });
  if (!gitops) return;
  if (matchesAny(world.policy.assume.gitopsPaused, nameOf(object))) world.findings.assume('gitops-paused', object);
  else world.findings.unknown(object, { trigger: 'gitops', name: gitops });
}

export function beginChange(world: World, workload: Workload, change: NonNullable<Workload['change']>): void {
  // The change upsets the counts that the sleep of its rivals rests on.
  const { groups, revision, facts } = workload;
  const shapes = groups.flatMap((group) => [revision, revision + 1].map((one) => shapeOfNew(world, group, one)));
  shapes.push(...(facts.laterOrdinals ?? []).flatMap((index) => world.snapshot.shapes[index] ?? []));
  const marks = new Set(shapes.flatMap((shape) => [...shape.marks, ...shape.conflicts.flatMap((one) => one.marks)]));
  for (const occupant of withMarks(world, [...marks])) wake(world, occupant.group.workload);
  for (const mark of marks) world.unevenMarks.add(mark);

  setMoving(world, workload);
  if (change !== 'growing' || !workload.change) workload.change = change;
  world.vacated = undefined;
  if (change !== 'growing') for (const cohort of cohortsOf(workload)) cohort.surelyMovingSince = undefined;
}

/** The controller may delete the pod, and a wait then lasts until its kubelet says that it is gone. */
export function release(world: World, pod: Pod, certain: boolean): void {
  unpin(world, pod);
  if (!pod.node.facts.ready) world.findings.fail('node-not-ready', `node/${pod.node.facts.name}`, { certain });
}

export function checkRemoval(world: World, removal: Removal): void {
  checkNeverZero(world, removal);
  for (const budget of removal.workload.budgets) checkBudget(world, budget, removal);
}
