import { InputError } from './error.js';
import { LIMITS } from './limits.js';

/** Whether a text has more marks that open or part values than a file may hold values. It takes no memory to tell. */
export function hasTooManyMarks(text: string): boolean {
  if (text.length <= LIMITS.values) return false;
  const mark = /[,[{]|[-:?]\s|^---/gm;
  let count = 0;
  while (count <= LIMITS.values && mark.test(text)) count++;
  return count > LIMITS.values;
}

/** Counts a value's keys, and refuses it if it is past a limit. A YAML alias counts in full each time it is used. */
export function countKeysWithinLimits(root: unknown, file: string): number {
  let keys = 0;
  let values = 0;
  let characters = 0;
  const refuse = (cause: string): never => {
    throw new InputError({ file, cause, fix: 'Look for YAML aliases that repeat or contain each other.' });
  };
  const visit = (value: unknown, depth: number): void => {
    if (typeof value === 'string') characters += value.length;
    if (++values > LIMITS.values) refuse(`the file holds more than the limit of ${LIMITS.values} values`);
    if (characters > LIMITS.bytes) refuse(`the file expands past the limit of ${LIMITS.bytes / 2 ** 20} MiB`);
    if (typeof value !== 'object' || value === null) return;
    if (depth > LIMITS.depth) refuse(`the file nests deeper than the limit of ${LIMITS.depth} levels`);
    if (Array.isArray(value)) {
      for (const item of value) visit(item, depth + 1);
      return;
    }
    for (const key in value) {
      keys++;
      characters += key.length;
      visit((value as Record<string, unknown>)[key], depth + 1);
    }
  };
  visit(root, 1);
  return keys;
}
