// "Add N nodes like X in zone Z", where room is short.
import { at, groupBy, type NodeFacts, type Shape, type Snapshot } from '@planproof/kernel';
import { inventoryOf, shapesOf, zoneOf } from '../inventory.js';
import type { Blocker, NewNodes } from '../proposal.js';
import { bySize } from '../propose/routes.js';
import type { Task } from '../propose/task.js';
import { withNewNodes } from '../whatif/new-nodes.js';

/** A count is exact up to about this many nodes, and within this share of the fewest above it. */
const PRECISION = 8;

/** The pods that lack a node, but for those that pick their nodes by name, as one with a local volume does. */
function shapesInNeed(snapshot: Snapshot, { lifts }: Blocker): Shape[] {
  const { workloads } = inventoryOf(snapshot);
  return lifts
    .flatMap((lift) => (lift.change === 'node' && workloads.get(lift.object)) || [])
    .flatMap((workload) => shapesOf(snapshot, workload))
    .filter(({ pool }) => !at(snapshot.pools, pool).byName);
}

export const isMendedByNodes = (snapshot: Snapshot, blocker: Blocker): boolean =>
  shapesInNeed(snapshot, blocker).length > 0;

/** For each kind of pod and each zone, the largest node that could hold it: one that stays in service, if there is one. */
function modelsFor({ snapshot, sites }: Task, blockers: Blocker[]): NodeFacts[] {
  const retired = new Set(sites.filter(({ returns }) => !returns).map(({ node }) => node));
  const models = new Set<NodeFacts>();
  const shapes = blockers.flatMap((blocker) => shapesInNeed(snapshot, blocker));
  for (const { pool, requests } of new Map(shapes.map((one) => [`${one.pool} ${one.requests}`, one])).values()) {
    const members = at(snapshot.pools, pool).nodes.map((index) => at(snapshot.nodes, index));
    const fit = members.filter(
      ({ leaving, allocatable }) => !leaving && requests.every((amount, r) => amount <= at(allocatable, r)),
    );
    for (const nodes of groupBy(fit, zoneOf).values()) {
      if (nodes.some((node) => models.has(node))) continue;
      models.add(
        at(
          nodes.sort((a, b) => Number(retired.has(a)) - Number(retired.has(b)) || bySize(a, b)),
          0,
        ),
      );
    }
  }
  return [...models];
}

/** Few nodes that make `isEnough` true: it doubles the count in each zone, and then takes back what it can. */
export function nodesToAdd(
  task: Task,
  blockers: Blocker[],
  isEnough: (snapshot: Snapshot) => boolean,
): NewNodes[] | undefined {
  const models = modelsFor(task, blockers);
  if (models.length === 0) return undefined;
  const additions = (counts: number[]): NewNodes[] =>
    models
      .map((node, index) => ({
        count: at(counts, index),
        like: node.name,
        ...(zoneOf(node) && { zone: zoneOf(node) }),
      }))
      .filter(({ count }) => count > 0);
  const suffice = (counts: number[]): boolean =>
    counts.some((count) => count > 0) && isEnough(withNewNodes(task.snapshot, additions(counts)));

  const first = Math.ceil(task.sites.length / 50) || 1;
  let counts = models.map(() => first);
  while (!suffice(counts)) {
    if (at(counts, 0) >= Math.max(task.sites.length, PRECISION)) return undefined;
    counts = counts.map((count) => 2 * count);
  }
  for (const index of models.keys()) {
    for (let tooFew = -1; at(counts, index) - tooFew > Math.max(1, at(counts, index) / PRECISION); ) {
      const fewer = counts.with(index, tooFew < 0 ? 0 : Math.floor((tooFew + at(counts, index)) / 2));
      if (suffice(fewer)) counts = fewer;
      else tooFew = at(fewer, index);
    }
  }
  return additions(counts);
}
