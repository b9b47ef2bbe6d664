// Finds the end of a list's next item without a scan. A guess is safe: JSON.parse accepts only a whole value.
import { LIMITS } from '../limits.js';

/** The source of a pattern for an object or an array that nests this many levels at most. */
function bracketed(levels: number): string {
  const [plain, string] = [/[^"[\]{}]*/.source, /"[^"\\]*(?:\\.[^"\\]*)*"/.source];
  return `[[{]${plain}(?:(?:${string}${levels > 1 ? `|${bracketed(levels - 1)}` : ''})${plain})*[\\]}]`;
}

const OPENING = /^\s*,\s*\{/;
const BALANCED = new RegExp(`^${bracketed(16)}`);

/** A wrong guess costs time, and the pattern's stack, in proportion to the text. */
const LONGEST_TEXT = 256 * 1024;

function nestsWithin(value: object | null, levels: number): boolean {
  if (levels === 0) return value === null;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      if (typeof value[index] === 'object' && !nestsWithin(value[index], levels - 1)) return false;
    }
    return true;
  }
  for (const key in value) {
    const inner = (value as Record<string, unknown>)[key];
    if (typeof inner === 'object' && !nestsWithin(inner, levels - 1)) return false;
  }
  return true;
}

/** As `text.indexOf(opening)`, which is slow where both are mostly spaces. */
function indexOfOpening(text: string, opening: string): number {
  const brace = opening.length - 1;
  for (let at = text.indexOf('{', brace); at !== -1; at = text.indexOf('{', at + 1))
    if (text.startsWith(opening, at - brace)) return at - brace;
  return -1;
}

/** The object after the comma with which the text starts. Nothing if the guess was wrong, or the item has a fault. */
export function guessItem(text: string): { value: object; start: number; length: number } | undefined {
  const opening = text.length <= LONGEST_TEXT && OPENING.exec(text)?.[0];
  if (!opening) return undefined;
  const start = opening.length - 1;
  const rest = text.slice(start);
  // Where items start on lines of their own, the next one is indented as this one is.
  const isOnOwnLine = opening.includes('\n');
  const length = isOnOwnLine ? indexOfOpening(rest, opening) : (BALANCED.exec(rest)?.[0].length ?? -1);
  if (length === -1) return undefined;
  try {
    const value = JSON.parse(rest.slice(0, length));
    return isOnOwnLine && !nestsWithin(value, LIMITS.depth) ? undefined : { value, start, length };
  } catch {
    return undefined;
  }
}
