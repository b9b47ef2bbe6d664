// The order in which an upgrade takes its nodes. A wave is the first few.
import { at, groupBy, sum, type WorkloadFacts } from '@planproof/kernel';
import { inventoryOf } from '../inventory.js';
import type { Site, Task } from '../propose/task.js';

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

/**
 * The nodes of one wave are the room for the next, and pods can be tied to a zone or a pool. So each gives its share.
 * Where there is a choice, the first `width` share no StatefulSet: its pods may be a quorum that no budget names.
 */
export function orderOf({ snapshot, sites }: Task, width: number): Site[] {
  const keys = inventoryOf(snapshot).peerKeys();
  let groups = [...groupBy(sites, ({ index }) => at(keys, index)).values()].map(
    (peers): Peers => ({ sites: mixedBySize(peers), size: sum(peers, sizeOf), taken: 0 }),
  );
  const order: Site[] = [];
  const met = new Set<WorkloadFacts>();
  const isApart = ({ residents }: Site): boolean =>
    order.length >= width || ![...residents].some((one) => met.has(one));
  while (groups.length > 0) {
    groups.sort((a, b) => a.taken - b.taken || b.size - a.size);
    const group = groups.find((one) => one.sites.some(isApart)) ?? at(groups, 0);
    const site = at(group.sites.splice(Math.max(0, group.sites.findIndex(isApart)), 1), 0);
    group.taken += sizeOf(site) / group.size;
    order.push(site);
    if (order.length < width) for (const one of site.residents) if (one.kind === 'statefulset') met.add(one);
    if (group.sites.length === 0) groups = groups.filter((one) => one !== group);
  }
  return order;
}
