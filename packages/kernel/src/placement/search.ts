// Where counting proves nothing and few pods are loose, each placement of them is tried.
import { at, sum } from '../collections.js';
import type { Conflict } from '../formats/snapshot.js';
import { occupantsOf } from '../model/pods.js';
import { type Group, type Node, type Occupant, spend } from '../model/state.js';
import { hasMark, mayBeOn, shareDomain, timesFitting } from '../model/whereabouts.js';
import { filterFor, type Placed, roomLeft } from './filter.js';
import { countOf, leastOf, mostOf, type Scene } from './scene.js';

/** Judged before the search starts, so that the answer does not depend on names or their order. */
const MOST_PLACEMENTS = 50_000;
const MOST_OCCUPANTS = Math.log2(MOST_PLACEMENTS);

interface Choice {
  occupant: Occupant;
  count: number;
  nodes: Node[];
}

/** A placement of the other loose pods in which none of `nodes` takes the subject. */
export function findBlockade(scene: Scene, nodes: Node[], contenders: Occupant[]): Placed[] | 'none' | 'too many' {
  const { world } = scene;
  const counted = new Set([...scene.conflicts, ...scene.spreads, ...scene.partners].flatMap((census) => census.loose));
  const occupants = [...new Set([...counted, ...contenders])].sort((a, b) => Number(!a.node) - Number(!b.node));
  if (occupants.length > MOST_OCCUPANTS) return 'too many';
  const choices = occupants.map((occupant) => ({
    occupant,
    count: Math.min(countOf(scene, occupant), mostOf(scene, occupant.group)),
    nodes: (counted.has(occupant) ? world.nodes : nodes).filter((node) => mayBeOn(world, occupant, node)),
  }));
  const placements = choices.reduce((product, choice) => product * waysOf(choice), 1);
  if (placements > MOST_PLACEMENTS) return 'too many';
  spend(world, 20 * placements);

  // Pods that must be somewhere can be insisted on only where all of their nodes are among the choices.
  const isWhollyCounted = (group: Group): boolean =>
    occupantsOf(group).every((one) => one.pinned || counted.has(one) || countOf(scene, one) === 0);
  const insisted = [...new Set(occupants.map(({ group }) => group))].filter(isWhollyCounted);
  const placed: Placed[] = [];
  const placedOf = (group: Group): number => sum(placed, ({ occupant }) => Number(occupant.group === group));
  const isComplete = (group: Group): boolean =>
    placedOf(group) >= Math.min(leastOf(scene, group), mostOf(scene, group));
  let blockade: Placed[] | 'none' = 'none';
  // Lack of room is looked for to the end, so that the rule which is named does not depend on the order of the search.
  const blocksByRoom = (): boolean => {
    const filter = filterFor(scene, placed);
    if (!insisted.every(isComplete) || !nodes.every(filter)) return false;
    const lacksRoom = scene.open.some((node) => filter(node)?.cause === 'resource');
    if (lacksRoom || blockade === 'none') blockade = [...placed];
    return lacksRoom;
  };

  const extend = (index: number, used: number, firstNode: number): boolean => {
    const choice = choices[index];
    if (!choice) return blocksByRoom();
    const hasMore = used < choice.count && placedOf(choice.occupant.group) < mostOf(scene, choice.occupant.group);
    // The fullest placements come first, since they are the likeliest to block.
    for (let position = firstNode; hasMore && position < choice.nodes.length; position++) {
      const next = { occupant: choice.occupant, node: at(choice.nodes, position) };
      if (!isPossible(scene, placed, next)) continue;
      placed.push(next);
      if (extend(index, used + 1, position)) return true;
      placed.pop();
    }
    return extend(index + 1, 0, 0);
  };
  extend(0, 0, 0);
  return blockade;
}

/** The ways to put up to `count` like pods on the nodes. Each pod is a level of recursion, so it counts too. */
function waysOf({ count, nodes }: Choice): number {
  const ways = nodes.reduce((product, _, index) => (product * (count + index + 1)) / (index + 1), 1);
  return nodes.length > 0 && count > 200 ? Infinity : Math.round(ways);
}

/** Whether the scheduler can have let the two share the cluster. The snapshot's own pods are placed first, unasked. */
function isPossible({ world }: Scene, placed: readonly Placed[], { occupant, node }: Placed): boolean {
  const isBroken = ({ topology, marks }: Conflict): boolean =>
    placed.some((other) => hasMark(other.occupant, marks) && shareDomain(world, topology, other.node, node));
  const fits = timesFitting(occupant.shape.leastRequests, roomLeft(node, placed, 'leastRequests')) > 0;
  return occupant.node !== undefined || (fits && !occupant.shape.conflicts.some(isBroken));
}
