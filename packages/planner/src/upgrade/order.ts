// The order in which an upgrade takes its nodes.
import { at, groupBy, largest, type WorkloadFacts } from '@planproof/kernel';
import { inventoryOf } from '../inventory.js';
import type { Site, Task } from '../propose/task.js';

/** The largest nodes are done when this share of the order is. Small ones are left to fill the last waves. */
const LARGEST_DONE_AT = 1;

/**
 * Each stretch of the order has its share of each zone, pool and node size, so that none of them runs out of room.
 * It is of all nodes, done or not, and so is the same for each wave.
 */
export function evenOrder({ snapshot, sites }: Task): Site[] {
  const peerKeys = inventoryOf(snapshot).peerKeys();
  const sizeOf = (index: number): number => at(snapshot.nodes, index).allocatable[0] ?? 0;
  const greatest = Math.max(
    1,
    largest(sites, ({ index }) => sizeOf(index)),
  );
  const kinds = [...groupBy(snapshot.nodes.keys(), (index) => `${at(peerKeys, index)} ${sizeOf(index)}`).values()];
  const positions = new Float64Array(snapshot.nodes.length);
  for (const [kind, alike] of kinds.entries()) {
    const end = 1 - ((1 - LARGEST_DONE_AT) * sizeOf(at(alike, 0))) / greatest;
    for (const [rank, index] of alike.entries())
      positions[index] = (end * (rank + (kind + 0.5) / kinds.length)) / alike.length;
  }
  return sites.toSorted((a, b) => (positions[a.index] ?? 0) - (positions[b.index] ?? 0));
}

/** Where there is a choice, the first nodes share no StatefulSet: its pods may be a quorum that no budget names. */
export function quorumsApart(sites: Site[], width: number): Site[] {
  const [first, later]: [Site[], Site[]] = [[], []];
  const met = new Set<WorkloadFacts>();
  for (const site of sites) {
    const sets = first.length < width ? [...site.residents].filter(({ kind }) => kind === 'statefulset') : undefined;
    const isApart = sets !== undefined && !sets.some((one) => met.has(one));
    (isApart ? first : later).push(site);
    if (isApart) for (const one of sets) met.add(one);
  }
  return [...first, ...later];
}
