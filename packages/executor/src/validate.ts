import { nodesOf, type Step } from '@planproof/kernel';
import { STRAY_WRITES, tell } from '@planproof/report/messages';
import { effectOf, targetsOf } from './fields.js';
import type { Write } from './journal.js';

function isWorkOf(step: Step | undefined, write: Write): boolean {
  if (!step || step.op === 'wait') return false;
  if (step.op === 'drain') return write.field === 'evicted' && nodesOf(step).includes(write.node ?? '');
  if (!targetsOf(step).includes(write.object)) return false;
  if (step.op === 'maintain') return write.field === 'maintained';
  const { field, to = write.to } = effectOf(step);
  return write.field === 'managedFields' ? write.to === field : write.field === field && write.to === to;
}

/** A sentence for each write that its step does not call for, or that came out of order. */
export function strayWrites(steps: Step[], writes: Write[]): string[] {
  return writes.flatMap((write, index) => {
    const what = { field: write.field, object: write.object, to: String(write.to), step: write.step };
    if (!isWorkOf(steps[write.step - 1], write)) return tell(STRAY_WRITES.notInStep, what);
    return write.step < (writes[index - 1]?.step ?? 0) ? tell(STRAY_WRITES.outOfOrder, what) : [];
  });
}
