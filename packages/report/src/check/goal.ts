import { type GoalEntry, nameOf, objectOf } from '@planproof/kernel';
import { say } from '../language/say.js';
import type { Text } from '../model.js';
import { GOALS } from '../templates/plan.js';
import { groupBy } from './group-by.js';
import { allNames, objectPhrase, someNames } from './phrases.js';

function sentenceFor(entries: [GoalEntry, ...GoalEntry[]]): Text {
  const [entry] = entries;
  const object = objectPhrase(objectOf(entry));
  const names = entries.map((it) => nameOf(objectOf(it)));
  const count = names.length;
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
      return say(entry.to ? GOALS.cordoned : GOALS.uncordoned, { count, names: someNames(names) });
    case 'drained':
    case 'maintained':
      return say(GOALS[entry.field], { count, names: someNames(names) });
    case 'restarted':
    case 'downtime':
    case 'dataLoss':
    case 'deleted':
      return say(GOALS[entry.field], { count, names: allNames(names) });
  }
}

/** Entries that differ only in their name share a sentence. The reader must judge each workload, so only nodes go unnamed. */
export function goalSentences(goal: GoalEntry[]): Text[] {
  const kindOf = (entry: GoalEntry): string =>
    entry.field === 'replicas' || entry.field === 'image' ? JSON.stringify(entry) : `${entry.field} ${entry.to}`;
  return goal.length === 0 ? [say(GOALS.none)] : groupBy(goal, kindOf).map(sentenceFor);
}
