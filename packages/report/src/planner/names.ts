import type { NewNodes } from '@planproof/planner';
import { keyword } from '../check/phrases.js';
import { join, say } from '../language/say.js';
import type { Text } from '../model.js';
import { NEW_NODES } from '../templates/planner.js';

/** One sentence for each kind of node, such as `Add 2 nodes like "n1" in zone "a".` */
export const addNodesSentences = (additions: NewNodes[]): Text =>
  join([
    ...additions.map(({ count, like, zone }) =>
      zone === undefined ? say(NEW_NODES.add, { count, like }) : say(NEW_NODES.addInZone, { count, like, zone }),
    ),
    say(NEW_NODES.option, { option: keyword(`--add-nodes ${additions.map((one) => `${one.count}:${one.like}`)}`) }),
  ]);

export const supposedSentences = (additions: NewNodes[]): Text =>
  join([say(NEW_NODES.supposed), ...additions.map(({ count, like }) => say(NEW_NODES.like, { count, like }))]);
