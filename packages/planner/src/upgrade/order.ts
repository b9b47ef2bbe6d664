// The order in which an upgrade takes its nodes. A wave is the first few.
import { at, groupBy, sum } from '@planproof/kernel';
import { inventoryOf, podsOf } from '../inventory.js';
import type { Site, Task } from '../propose/task.js';
import { Room } from './room.js';

/** The nodes that are left of one zone and pool, and the share of their size that the order has taken. */
interface Peers {
  sites: Site[];
  size: number;
  taken: number;
}

const sizeOf = ({ node }: Site): number => node.allocatable[0] || 1;

/** Sizes take turns, so that no wave is left with only large nodes, or only small ones. */
function mixedBySize(sites: Site[]): Site[] {
  return [...groupBy(sites, sizeOf).values()]
    .flatMap((alike) => alike.map((site, rank) => ({ site, position: (rank + 0.5) / alike.length })))
    .sort((a, b) => a.position - b.position)
    .map(({ site }) => site);
}

export interface Order {
  sites: Site[];
  /** So many of the first are likely to be proved together. */
  likelyWidth: number;
}

/**
 * The nodes of one wave are the room for the next, and pods can be tied to a zone or a pool. So each gives its share.
 * Where there is a choice, the first `width` share no StatefulSet: its pods may be a quorum that no budget names.
 * A node whose pods would be too much makes way for smaller ones.
 */
export function orderOf(task: Task, width: number, avoided: Site[]): Order {
  const { snapshot, sites } = task;
  const room = new Room(task, avoided);
  const keys = inventoryOf(snapshot).peerKeys();
  let groups = [...groupBy(sites, ({ index }) => at(keys, index)).values()].map(
    (peers): Peers => ({ sites: mixedBySize(peers), size: sum(peers, sizeOf), taken: 0 }),
  );
  const [first, later]: [Site[], Site[]] = [[], []];
  const sharing = new Set<number>();
  const isApart = ({ index }: Site): boolean => first.length >= width || !sharing.has(index);
  while (groups.length > 0) {
    groups.sort((a, b) => a.taken - b.taken || b.size - a.size);
    const group = groups.find((one) => one.sites.some(isApart)) ?? at(groups, 0);
    const site = at(group.sites.splice(Math.max(0, group.sites.findIndex(isApart)), 1), 0);
    if (group.sites.length === 0) groups = groups.filter((one) => one !== group);
    const joins = first.length < width && (width === 1 || room.take(site));
    if (joins || first.length >= width) group.taken += sizeOf(site) / group.size;
    (joins ? first : later).push(site);
    const sets = joins ? [...site.residents].filter(({ kind }) => kind === 'statefulset') : [];
    for (const { node } of sets.flatMap(podsOf)) sharing.add(node);
  }
  return { sites: [...first, ...later], likelyWidth: first.length };
}
