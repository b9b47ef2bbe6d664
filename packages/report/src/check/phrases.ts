import { nameOf } from '@planproof/kernel';
import { join, quote, say } from '../language/say.js';
import type { Text } from '../model.js';
import { escapeQuoted } from '../render/escape.js';
import { CLUSTER } from '../templates/check.js';
import { OBJECTS, PHRASES } from '../templates/plan.js';
import type { CheckSubject } from './subject.js';

/** A word of planproof's own formats, such as a rule or a field. */
export const keyword = (word: string): Text => [{ kind: 'code', text: escapeQuoted(word) }];

export const keywords = (words: string[]): Text => join(words.map(keyword), ', ');

/** Such as `Deployment "shop/cart"`. */
export function objectPhrase(object: string): Text {
  const [kind = ''] = object.split('/');
  if (kind === object || !Object.hasOwn(OBJECTS, kind)) return quote(object);
  return say(OBJECTS[kind as keyof typeof OBJECTS], { name: nameOf(object) });
}

export function clusterLine({ cluster }: Pick<CheckSubject, 'cluster'>): Text | undefined {
  if (!cluster) return undefined;
  if (!('dump' in cluster)) return say(CLUSTER.live, cluster);
  return cluster.dump === '-' ? say(CLUSTER.piped) : say(CLUSTER.dump, cluster);
}

export function propertyPhrase(object: string, field = '', container?: string): Text {
  const values = { field: keyword(field), object: objectPhrase(object) };
  return container === undefined
    ? say(PHRASES.property, values)
    : say(PHRASES.containerProperty, { ...values, name: container });
}

/** Such as `step 4`, `rollback step 2` or `step 4 (line 12)`. */
export function stepPhrase(
  { script }: Pick<CheckSubject, 'script'>,
  step: number | undefined,
  inRollback = false,
): Text {
  if (step === undefined) return say(inRollback ? PHRASES.rollback : PHRASES.plan);
  const phrase = say(PHRASES.step, { inRollback, step });
  const line = inRollback ? undefined : script?.lines[step - 1];
  return line === undefined ? phrase : say(PHRASES.stepOnLine, { step: phrase, line });
}
