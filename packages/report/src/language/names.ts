// Lists of names, which stay short however many there are.

import { groupBy, nameOf } from '@planproof/kernel';
import { omitting, type Text } from '../model.js';
import { FOLDING } from '../templates/folding.js';
import { join, quote, say } from './say.js';

const MAX_NAMES = 7;
const MAX_NAMESPACES = 12;

/** The first few, and how many more there are. "And 1 more" is no shorter than the one. */
export function firstOf<Value>(values: readonly Value[], limit: number, textOf: (value: Value) => Text): Text {
  if (values.length <= limit + 1) return join(values.map(textOf), ', ');
  const names = join(values.slice(0, limit).map(textOf), ', ');
  return omitting(say(FOLDING.names, { names, count: values.length - limit }));
}

export const someNames = (names: readonly string[], limit = MAX_NAMES): Text => firstOf(names, limit, quote);

export const allNames = (names: readonly string[]): Text => someNames(names, Infinity);

/** Short enough to stand beside a sentence. */
export const fewNames = (names: readonly string[]): Text => someNames(names, 3);

/** The end of a sentence about these objects: their names, or else how many each namespace has, the most first. */
export function namedOrCounted(objects: readonly string[], limit: number): Text {
  const names = objects.map(nameOf);
  if (names.length <= limit + 1 || !names.every((name) => name.includes('/')))
    return say(FOLDING.named, { names: someNames(names, limit) });
  const namespaces = [...groupBy(names, (name) => name.slice(0, name.indexOf('/')))];
  const [only] = namespaces;
  if (only && namespaces.length === 1)
    return say(FOLDING.inNamespace, { namespace: only[0], names: someNames(names, limit) });
  namespaces.sort(([, a], [, b]) => b.length - a.length);
  const counts = firstOf(namespaces, Math.min(limit, MAX_NAMESPACES), ([name, { length }]) =>
    say(FOLDING.counted, { name, count: length }),
  );
  return omitting(say(FOLDING.inNamespaces, { count: namespaces.length, names: counts }));
}
