// The rooms that a list can get, and how a list fits one.

import { say } from './language/say.js';
import { type Block, folding, type Item, list, omitting, type PlainBlock, type Room, type Text } from './model.js';
import { FOLDING } from './templates/folding.js';

export const WHOLE: Room = { items: Infinity, alike: Infinity, names: Infinity, details: Infinity };

/** A list starts in the first, and moves on while its page is too long. */
export const ROOMS: Room[] = [
  { items: 40, alike: 8, names: 24, details: 45 },
  { items: 30, alike: 3, names: 24, details: 30 },
  { items: 20, alike: 3, names: 12, details: 20 },
  { items: 12, alike: 2, names: 8, details: 12 },
  { items: 8, alike: 1, names: 6, details: 8 },
  { items: 6, alike: 1, names: 4, details: 6 },
  { items: 4, alike: 1, names: 3, details: 4 },
  { items: 2, alike: 1, names: 2, details: 3 },
  { items: 1, alike: 1, names: 1, details: 2 },
];

/** For a list that tires its reader before it fills its room. The whole list has no limit. */
export const atMost = (most: number, limit: number): number => (limit === Infinity ? limit : Math.min(most, limit));

/** The middle goes: a list of names begins with the first, and a program's output or a remedy comes last. */
function cutDetails(item: Item, limit: number): Item {
  const { details = [] } = item;
  if (details.length <= limit + 1) return item;
  const gap = omitting(say(FOLDING.lines, { count: details.length - limit }));
  return {
    ...item,
    details: [...details.slice(0, Math.ceil(limit / 2)), gap, ...details.slice(-Math.floor(limit / 2))],
  };
}

export function cutList(entries: (Item | Text)[], room: Room): PlainBlock[] {
  const shown = entries.slice(0, room.items).map((it) => (Array.isArray(it) ? it : cutDetails(it, room.details)));
  const count = entries.length - shown.length;
  return list(count > 0 ? [...shown, omitting(say(FOLDING.items, { count }))] : shown);
}

/** A list that folds like items together before it is cut. */
export const foldingList = (itemsIn: (room: Room) => (Item | Text)[]): Block =>
  folding((room) => cutList(itemsIn(room), room));

/** Up to `limit` things of one cause each get their item. Of more, the first speaks for the others. */
export function firstAndRest<Thing>(
  alike: Thing[],
  limit: number,
  itemOf: (thing: Thing) => Item | Text,
  restOf: (rest: Thing[]) => Text,
): (Item | Text)[] {
  if (alike.length <= limit) return alike.map((thing) => itemOf(thing));
  return [itemOf(alike[0] as Thing), omitting(restOf(alike.slice(1)))];
}
