// Harm opens a report. It folds by kind and then by class, and is never cut.

import { type GoalEntry, type Harm, nameOf, objectOf } from '@planproof/kernel';
import { namedOrCounted, someNames } from '../language/names.js';
import { join, say } from '../language/say.js';
import { type Block, folding, list, omitting, type Room, type Text } from '../model.js';
import { ACCEPTED, ACCEPTED_BY, HARM_CLASSES, HARM_PARTS, HARMS } from '../templates/harms.js';
import { groupBy } from './group-by.js';
import { objectPhrase } from './phrases.js';

type HarmClass = keyof typeof HARM_CLASSES;
type Acceptance = keyof typeof ACCEPTED;

const CLASS_OF: Record<Harm['kind'] | Acceptance, HarmClass> = {
  downtime: 'downtime',
  'port-lost': 'downtime',
  'scaled-to-zero': 'downtime',
  preempted: 'downtime',
  returns: 'downtime',
  deleted: 'loss',
  'pod-lost': 'loss',
  dataLoss: 'data',
  'claims-deleted': 'data',
  'data-lost': 'data',
  'two-writers': 'data',
  'job-interrupted': 'job',
  'do-not-disrupt': 'other',
  'crash-loop': 'other',
  'slow-stop': 'other',
};

const KINDS_OF_GOAL: Record<Acceptance, Harm['kind'][]> = {
  downtime: ['downtime', 'scaled-to-zero', 'preempted', 'returns'],
  deleted: ['pod-lost'],
  dataLoss: ['data-lost', 'claims-deleted'],
};

/** Harms of one kind that one thing accepts. */
interface Cause {
  class: HarmClass;
  objects: string[];
  sentences: (room: Room) => Text[];
}

type AcceptedBy = Record<keyof typeof ACCEPTED_BY, string>;

const spread = (objects: string[], { names }: Room): { count: number; where: Text } => ({
  count: objects.length,
  where: namedOrCounted(objects, names),
});

function harmSentences({ kind, object, related = [], count }: Harm): Text {
  const names = kind === 'port-lost' ? related : related.map(nameOf);
  const values = { object: objectPhrase(object), related: someNames(names), count: count ?? 0 };
  const hasRetries = kind === 'job-interrupted' && count !== undefined;
  return join([
    say<string>(HARMS[kind][0], values),
    hasRetries ? say(count === 0 ? HARM_PARTS.lastRetry : HARM_PARTS.retries, values) : [],
    kind === 'job-interrupted' && related.length > 0 ? say(HARM_PARTS.deadline) : [],
  ]);
}

function causeOf(alike: [Harm, ...Harm[]], acceptors: AcceptedBy): Cause {
  const [{ kind, acceptedBy }] = alike;
  const objects = alike.map(({ object }) => object);
  const by = acceptedBy ? say(acceptors[acceptedBy]) : [];
  const sentences = (room: Room): Text[] =>
    alike.length <= room.alike ? alike.map(harmSentences) : [omitting(say(HARMS[kind][1], spread(objects, room)))];
  return { class: CLASS_OF[kind], objects, sentences: (room) => sentences(room).map((text) => join([text, by])) };
}

/** What the goal accepts beyond the harms that the verdict lists. */
function unusedCauses(goal: GoalEntry[], harms: Harm[], templates: Record<Acceptance, string> = ACCEPTED): Cause[] {
  const told = new Set(harms.map(({ kind, object }) => `${kind} ${object}`));
  return (Object.keys(ACCEPTED) as Acceptance[]).flatMap((field) => {
    const objects = goal
      .flatMap((entry) => (entry.field === field ? objectOf(entry) : []))
      .filter((object) => !KINDS_OF_GOAL[field].some((kind) => told.has(`${kind} ${object}`)));
    const sentences = (room: Room): Text[] => [say(templates[field], spread(objects, room))];
    return objects.length > 0 ? [{ class: CLASS_OF[field], objects, sentences }] : [];
  });
}

function blockOf(causes: Cause[], classes: HarmClass[]): Block {
  const groups = classes.map((name) => [name, causes.filter((cause) => cause.class === name)] as const);
  const count = groups.flatMap(([, own]) => own).length;
  return folding((room) =>
    list(
      groups.flatMap(([name, own]) => {
        if (count <= room.items || own.length <= 1) return own.flatMap(({ sentences }) => sentences(room));
        const objects = [...new Set(own.flatMap((cause) => cause.objects))];
        return [omitting(say(HARM_CLASSES[name], spread(objects, room)))];
      }),
    ),
  );
}

const GRAVE: HarmClass[] = ['downtime', 'loss', 'data', 'job'];

/** Harm that is accepted where there is no verdict yet. */
export const acceptedHarmBlock = (accepted: GoalEntry[], templates: Record<Acceptance, string>): Block =>
  blockOf(unusedCauses(accepted, [], templates), GRAVE);

/** Downtime, loss, data and Jobs, which come before all else; and the lesser harms. */
export function harmBlocks(
  harms: Harm[] = [],
  goal: GoalEntry[] = [],
  acceptors: AcceptedBy = ACCEPTED_BY,
): { grave: Block; lesser: Block } {
  const done = groupBy(harms, ({ kind, acceptedBy }) => `${kind} ${acceptedBy}`);
  const causes = [...done.map((alike) => causeOf(alike, acceptors)), ...unusedCauses(goal, harms)];
  return { grave: blockOf(causes, GRAVE), lesser: blockOf(causes, ['other']) };
}
