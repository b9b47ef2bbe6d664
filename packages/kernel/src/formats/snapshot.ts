// What a check needs of the snapshot format. The schema stands apart, since only a stored snapshot needs it built.
import { digestOfText, type Sha256 } from '../digest.js';
import type { Snapshot } from './snapshot-schema.js';

export type * from './snapshot-schema.js';

/** Topology 0 gives each node its own domain. */
export const PER_NODE = 0;
export const NO_DOMAIN = -1;

/** A JSON value with the keys of each object in order. The parts that are in order already are not copied. */
export function inKeyOrder(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || isInKeyOrder(value)) return value;
  if (Array.isArray(value)) return value.map(inKeyOrder);
  const sorted: Record<string, unknown> = {};
  for (const key of Object.keys(value).sort()) sorted[key] = inKeyOrder((value as Record<string, unknown>)[key]);
  return sorted;
}

function isInKeyOrder(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return true;
  if (Array.isArray(value)) return value.every(isInKeyOrder);
  let before = '';
  for (const key in value) {
    if (key < before || !isInKeyOrder((value as Record<string, unknown>)[key])) return false;
    before = key;
  }
  return true;
}

/** Of one line of JSON for each field, with keys in order. The native printer is several times faster than a canonical one. */
export function withDigest(content: Omit<Snapshot, 'digest'>, sha256?: Sha256): Snapshot {
  const lines = Object.entries(content).map(([field, value]) => {
    const text = JSON.stringify(inKeyOrder(value));
    return `${field} ${Array.isArray(value) ? text.slice(1, -1) : text}`;
  });
  return { ...content, digest: digestOfText(lines.sort().join('\n'), sha256) };
}
