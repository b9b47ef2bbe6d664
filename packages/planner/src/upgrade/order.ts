// The order in which an upgrade takes its nodes.
import { groupBy, type WorkloadFacts } from '@planproof/kernel';
import { peerGroups } from '../propose/routes.js';
import type { Site, Task } from '../propose/task.js';

/** Any first part of the order has its share of each zone, pool and node size, so that none of them runs out of room. */
export function evenOrder(task: Task): Site[] {
  const kinds = peerGroups(task, task.sites).flatMap((peers) => [
    ...groupBy(peers, ({ node }) => String(node.allocatable[0])).values(),
  ]);
  return kinds
    .flatMap((alike, kind) =>
      alike.map((site, rank) => ({ site, position: (rank + (kind + 0.5) / kinds.length) / alike.length })),
    )
    .sort((a, b) => a.position - b.position)
    .map(({ site }) => site);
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
