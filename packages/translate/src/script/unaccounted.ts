import type { ScriptTrigger, UnaccountedLine } from './format.js';
import { MARKS } from './opaque.js';

/** Thrown while a line is read, and caught where its number is known. */
export class Unaccounted extends Error {
  constructor(
    readonly reason: ScriptTrigger,
    readonly subject: string,
  ) {
    super(`${reason}: ${subject}`);
  }
}

/** Runs `read`. What it cannot account for goes into `found`, and it returns nothing. */
export function accountFor<Result>(line: number, found: UnaccountedLine[], read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Unaccounted)) throw error;
    found.push({
      trigger: error.reason,
      name: error.subject.replaceAll(MARKS, '…').slice(0, 120),
      line,
    });
    return undefined;
  }
}
