import { type Harm, nameOf, objectOf } from '@planproof/kernel';
import { join, say } from '../language/say.js';
import type { Text } from '../model.js';
import { ACCEPTED, ACCEPTED_BY, HARM_PARTS, HARMS } from '../templates/harms.js';
import { groupBy } from './group-by.js';
import { allNames, objectPhrase, someNames } from './phrases.js';
import type { CheckSubject } from './subject.js';

/** Of more harms of one kind, the rest are only named. None goes unnamed. */
const MAX_IN_FULL = 8;

const KINDS_OF_GOAL: Record<keyof typeof ACCEPTED, Harm['kind'][]> = {
  downtime: ['downtime', 'scaled-to-zero', 'preempted', 'returns'],
  deleted: ['pod-lost'],
  dataLoss: ['data-lost', 'claims-deleted'],
};

function harmSentences({ kind, object, acceptedBy, related = [], count }: Harm): Text {
  const values = { object: objectPhrase(object), related: someNames(related.map(nameOf)), count: count ?? 0 };
  const hasRetries = kind === 'job-interrupted' && count !== undefined;
  return join([
    say<string>(HARMS[kind], values),
    hasRetries ? say(count === 0 ? HARM_PARTS.lastRetry : HARM_PARTS.retries, values) : [],
    kind === 'job-interrupted' && related.length > 0 ? say(HARM_PARTS.deadline) : [],
    acceptedBy ? say(ACCEPTED_BY[acceptedBy]) : [],
  ]);
}

/** The verdict lists its harms with the gravest first. Then comes what the goal accepts beyond those. */
export function harmItems({ verdict: { harms = [] }, plan: { goal } }: CheckSubject): Text[] {
  const done = groupBy(harms, ({ kind }) => kind).flatMap((group) => {
    const rest = group.slice(MAX_IN_FULL).map(({ object }) => nameOf(object));
    const folded = rest.length > 0 ? [say(HARM_PARTS.same, { count: rest.length, names: allNames(rest) })] : [];
    return [...group.slice(0, MAX_IN_FULL).map(harmSentences), ...folded];
  });
  const told = new Set(harms.map(({ kind, object }) => `${kind} ${object}`));
  const unused = (['downtime', 'deleted', 'dataLoss'] as const).flatMap((harm) => {
    const names = goal
      .filter(({ field }) => field === harm)
      .map(objectOf)
      .filter((object) => !KINDS_OF_GOAL[harm].some((kind) => told.has(`${kind} ${object}`)))
      .map(nameOf);
    return names.length === 0 ? [] : [say(ACCEPTED[harm], { count: names.length, names: allNames(names) })];
  });
  return [...done, ...unused];
}
