import { at } from '../collections.js';
import type { Shape, Snapshot } from '../formats/snapshot.js';
import type { Variant } from './state.js';

/** From a snapshot's list: the shape of a new pod today, and then those that rollouts give it. */
export function variantOf({ shapes }: Snapshot, revisions: readonly number[]): Variant {
  const later = revisions.slice(1).map((shape) => at(shapes, shape));
  return { shape: at(shapes, at(revisions, 0)), next: rotated(later) };
}

/** What a restart or a new image makes of a variant: the same pod, under another revision's hash. */
export function nextRevision({ shape, next }: Variant): Variant {
  return { shape: next[0] ?? shape, next: rotated(next) };
}

const rotated = (shapes: readonly Shape[]): readonly Shape[] =>
  shapes.length < 2 ? shapes : [...shapes.slice(1), at(shapes, 0)];
