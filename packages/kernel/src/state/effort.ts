import type { State } from './state.js';

/** Ten to twenty seconds of the slowest loops. A count, not a clock, so that the verdict never depends on the machine. */
export const WORK_LIMIT = 100_000_000;

export class WorkLimitReached extends Error {}

export function spend({ effort }: State, work: number): void {
  effort.spent += work;
  if (effort.spent > effort.limit) throw new WorkLimitReached();
}
