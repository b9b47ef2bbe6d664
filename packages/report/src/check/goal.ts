import { type GoalEntry, nameOf, objectOf } from '@planproof/kernel';
import { atMost, foldingList } from '../folding.js';
import { namedOrCounted, someNames } from '../language/names.js';
import { say } from '../language/say.js';
import type { Block, Room, Text } from '../model.js';
import { GOALS } from '../templates/plan.js';
import { groupBy } from './group-by.js';
import { objectPhrase } from './phrases.js';

const MAX_NODES = 7;

function sentenceFor(entries: [GoalEntry, ...GoalEntry[]], room: Room): Text {
  const [entry] = entries;
  const object = objectPhrase(objectOf(entry));
  const objects = entries.map(objectOf);
  const count = objects.length;
  const names = (): Text => someNames(objects.map(nameOf), atMost(MAX_NODES, room.names));
  switch (entry.field) {
    case 'replicas':
      return entry.from === undefined
        ? say(GOALS.replicas, { object, to: entry.to })
        : say(GOALS.replicasFrom, { object, from: entry.from, to: entry.to });
    case 'image':
      return entry.from === undefined
        ? say(GOALS.image, { object, container: entry.container, to: entry.to })
        : say(GOALS.imageFrom, { object, container: entry.container, from: entry.from, to: entry.to });
    case 'unschedulable':
      return say(entry.to ? GOALS.cordoned : GOALS.uncordoned, { count, names: names() });
    case 'drained':
    case 'maintained':
      return say(GOALS[entry.field], { count, names: names() });
    case 'restarted':
    case 'downtime':
    case 'dataLoss':
    case 'deleted':
      return say(GOALS[entry.field], { count, where: namedOrCounted(objects, room.names) });
  }
}

/** Entries that differ only in their name share a sentence. */
export function goalSentences(goal: GoalEntry[], room: Room): Text[] {
  const kindOf = (entry: GoalEntry): string =>
    entry.field === 'replicas' || entry.field === 'image' ? JSON.stringify(entry) : `${entry.field} ${entry.to}`;
  return goal.length === 0 ? [say(GOALS.none)] : groupBy(goal, kindOf).map((alike) => sentenceFor(alike, room));
}

export const goalList = (goal: GoalEntry[]): Block => foldingList((room) => goalSentences(goal, room));
