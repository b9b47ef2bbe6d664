import { LIMITS } from './limits.js';
import { countKeysWithinLimits, hasTooManyMarks } from './measure.js';

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** In JSON, each colon outside a string follows a key. Undefined if the text nests too deep to be worth parsing. */
function countWrittenKeys(text: string): number | undefined {
  let keys = 0;
  let depth = 0;
  for (const mark of text.replace(STRING, '').replace(/[^:[\]{}]+/g, '')) {
    if (mark === ':') keys++;
    else if (mark === ']' || mark === '}') depth--;
    else if (++depth > LIMITS.depth) return undefined;
  }
  return keys;
}

/** The value of valid JSON with no duplicate key. Otherwise undefined: the YAML reader then says what is wrong. */
export function parseCleanJson(text: string, file: string): unknown {
  if (!/^\s*[[{]/.test(text) || hasTooManyMarks(text)) return undefined;
  let written: number | undefined;
  let value: unknown;
  try {
    written = countWrittenKeys(text);
    if (written === undefined) return undefined;
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  // JSON.parse keeps the last of two equal keys, so a duplicate shows as a key too few.
  return countKeysWithinLimits(value, file) === written ? value : undefined;
}
