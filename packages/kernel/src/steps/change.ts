// What a scale and a rollout have in common.
import { setMoving } from '../state/motion.js';
import { unpin } from '../state/pods.js';
import type { Pods, State, Variant, Workload } from '../state/state.js';
import type { EffectData, Effects } from './effects.js';

/** The marks that its pods have or keep away from, now and after a rollout. A change upsets the counts of each. */
export function marksOf({ groups, laterOrdinals }: Workload): number[] {
  const variants: Variant[] = [...groups.map(({ variant }) => variant), ...(laterOrdinals ? [laterOrdinals] : [])];
  const shapes = variants.flatMap(({ shape, next }) => [shape, ...next]);
  return [...new Set(shapes.flatMap(({ marks, conflicts }) => [...marks, ...conflicts.flatMap((one) => one.marks)]))];
}

export function beginChange(state: State, workload: Workload, change: NonNullable<Workload['change']>): void {
  for (const mark of marksOf(workload)) state.motion.unevenMarks.add(mark);
  state.motion.vacated = undefined;
  setMoving(state, workload);
  // A later write does not undo what the controller may still be deleting.
  if (workload.change === undefined || workload.change === 'scale-up') workload.change = change;
}

export function* deletePods(
  state: State,
  workload: Workload,
  pods: readonly Pods[],
  cause: EffectData['deletes']['cause'],
): Effects {
  yield { kind: 'deletes', workload, pods, cause };
  for (const pod of pods) {
    if (!pod.node) continue;
    unpin(state, pod);
    pod.wasRanked = true;
  }
}
