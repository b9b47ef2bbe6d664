// Many blocked nodes, told by cause and not by node.

import type { Advice, BlockedNode, Blocker } from '@planproof/planner';
import { groupBy } from '../check/group-by.js';
import { atMost } from '../folding.js';
import { fewNames, namedOrCounted } from '../language/names.js';
import { join, say } from '../language/say.js';
import { type Item, omitting, type Room } from '../model.js';
import { BLOCKED } from '../templates/planner.js';
import { blockerSentences, causeOf, kindOf, liftSentence } from './blockers.js';

const MAX_KINDS = 6;
const MAX_NAMED = 8;

interface Cause {
  blocker: Blocker;
  nodes: string[];
}

const nodesOf = (causes: Cause[]): string[] => [...new Set(causes.flatMap(({ nodes }) => nodes))];

function causeItem({ blocker, nodes }: Cause): Item {
  const { problem, remedy } = blockerSentences(blocker, say(BLOCKED.aDrain));
  const blocks = say(BLOCKED.blocks, { count: nodes.length, names: fewNames(nodes) });
  return { text: join([problem, blocks]), details: [remedy] };
}

export const keepsData = (blocker: Blocker): boolean =>
  'reason' in blocker && (blocker.reason === 'empty-dir' || blocker.reason === 'node-data');

/** Each volume needs its owner's word, so the reader is told where to answer for all of them at once. */
function restItem(rest: Cause[], room: Room): Item {
  const blockers = rest.map(({ blocker }) => blocker);
  const where = namedOrCounted(
    blockers.map(({ object }) => object),
    atMost(MAX_NAMED, room.names),
  );
  const text = omitting(say(BLOCKED.same, { count: rest.length, nodes: nodesOf(rest).length, where }));
  return blockers.some(keepsData) ? { text, details: [say(BLOCKED.allVolumes)] } : { text };
}

/** The causes that block the most nodes are first. */
export function blockedNodeItems(blocked: BlockedNode[], room: Room, mostOfAKind = 2): Item[] {
  const shown = { kinds: atMost(MAX_KINDS, room.items), ofAKind: atMost(mostOfAKind, room.alike) };
  const pairs = blocked.flatMap(({ node, blockers }) => blockers.map((blocker) => ({ node, blocker })));
  const causes = groupBy(pairs, ({ blocker }) => `${causeOf(blocker)} ${blocker.object}`)
    .map((alike): Cause => ({ blocker: alike[0].blocker, nodes: alike.map(({ node }) => node) }))
    .sort((a, b) => b.nodes.length - a.nodes.length);
  const kinds = groupBy(causes, ({ blocker }) => kindOf(blocker)).sort((a, b) => nodesOf(b).length - nodesOf(a).length);
  const others = kinds.slice(shown.kinds).flat();
  return [
    ...kinds.slice(0, shown.kinds).flatMap((alike) => {
      const items = alike.slice(0, shown.ofAKind).map(causeItem);
      const rest = alike.slice(shown.ofAKind);
      // One remedy serves all of a kind.
      const brief = items.map((item, index) => (index < items.length - 1 ? { text: item.text } : item));
      return rest.length > 0 ? [...brief, restItem(rest, room)] : brief;
    }),
    ...(others.length > 0
      ? [{ text: omitting(say(BLOCKED.others, { count: others.length, nodes: nodesOf(others).length })) }]
      : []),
  ];
}

export const adviceItems = (advice: Advice[]): Item[] =>
  advice.map(({ lift, helps, frees }, index) => ({
    label: String(index + 1),
    text: liftSentence(lift),
    details: [
      frees.length === helps.length
        ? say(BLOCKED.frees, { count: frees.length, names: fewNames(frees) })
        : join([
            say(BLOCKED.helps, { count: helps.length }),
            frees.length > 0 ? say(BLOCKED.frees, { count: frees.length, names: fewNames(frees) }) : [],
          ]),
    ],
  }));
