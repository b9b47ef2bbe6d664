import { objectsOf, type Step } from '@planproof/kernel';
import { diffArrays } from 'diff';
import type { Edit } from '../proposal.js';

/** Two steps with one key are the same step, perhaps with other settings. */
const keyOf = (step: Step): string => (step.op === 'wait' ? 'wait' : `${step.op} ${objectsOf(step)}`);

const textOf = (step: Step): string => JSON.stringify(Object.entries(step).sort());

/** Each old step with the new one that it became. A step that was added or removed has only one side. */
export function align(before: readonly Step[], after: readonly Step[]): Edit[] {
  let [old, next] = [0, 0];
  return diffArrays(before.map(keyOf), after.map(keyOf)).flatMap(({ value, added, removed }) =>
    value.map((): Edit => {
      const sides = { ...(!added && { before: before[old++] }), ...(!removed && { after: after[next++] }) };
      return { step: removed ? old : next, ...sides };
    }),
  );
}

/** The fewest steps to add, remove or change to get from one list to the other. */
export const editsBetween = (before: readonly Step[], after: readonly Step[]): Edit[] =>
  align(before, after).filter((edit) => !edit.before || !edit.after || textOf(edit.before) !== textOf(edit.after));
