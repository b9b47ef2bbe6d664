import type { Failure } from '@planproof/kernel';
import { keyword, objectPhrase } from '../check/phrases.js';
import { say, type Value } from '../language/say.js';
import { SYNC } from '../templates/sync.js';

/** The values that only the sentences of a sync's failures use. */
export function syncFactsOf({
  reason,
  object,
  field = '',
  name,
  related: [other] = [],
}: Failure): Record<string, Value> {
  const whole = objectPhrase(other ?? object);
  const part = reason === 'lost-target' ? SYNC.port : SYNC.key;
  return {
    field: keyword(field),
    accept: keyword(`--accept ${object}`),
    needs: name === undefined ? whole : say(part, { name, object: whole }),
    isWritten: false,
    refuser: other === undefined ? say(SYNC.admission) : whole,
  };
}
