// The orders in which a plan can visit its nodes. docs/plans.md says when each one is needed.
import {
  at,
  compareText,
  getOrAdd,
  groupBy,
  matchesAny,
  type NodeFacts,
  nameOf,
  type WorkloadFacts,
} from '@planproof/kernel';
import { inventoryOf, type Pod, podsOf } from '../inventory.js';
import { isLone } from './moves.js';
import type { Site, Task } from './task.js';

export interface Route {
  /** The nodes of a wave are cordoned together, then drained one by one. */
  waves: Site[][];
  /** For a node, the emptied one that stays cordoned until just before its drain, to take its pods. */
  spareFor?: Map<Site, Site>;
  /** It cordons most of the nodes at once, or is another route backwards. */
  isLastResort?: boolean;
}

/** Nodes that can stand in for each other: of one zone, and open to the same pods. Zone by zone. */
function peerGroups({ snapshot }: Task, sites: Site[]): Site[][] {
  const keys = inventoryOf(snapshot).peerKeys();
  const groups = groupBy(sites, ({ index }) => at(keys, index));
  return [...groups].sort(([a], [b]) => compareText(a, b)).map(([, group]) => group);
}

/** What it costs to move a workload a second time. Each eviction counts against a Job's retries. */
const burdenOf = (workload: WorkloadFacts): number => (workload.retries === undefined ? Number(isLone(workload)) : 100);

/** The pods of the first wave can land on the second and move again, so the first takes the lightest nodes. */
function twoWaves(groups: Site[][], firstShare: (size: number, position: number) => number): Site[][] {
  const burdens = new Map<WorkloadFacts, number>();
  const weigh = ({ residents }: Site): number =>
    [...residents].reduce((total, workload) => total + getOrAdd(burdens, workload, () => burdenOf(workload)), 0);
  const [first, second]: [Site[], Site[]] = [[], []];
  for (const group of groups) {
    const weighed = group.map((site) => ({ site, burden: weigh(site) })).sort((a, b) => a.burden - b.burden);
    const share = firstShare(group.length, first.length + second.length);
    for (const [index, { site }] of weighed.entries()) (index < share ? first : second).push(site);
  }
  return [first, second];
}

/** An odd node goes to each wave in turn. */
const half = (size: number, position: number): number => Math.floor((size + ((position + 1) % 2)) / 2);

/** The larger first. */
export const bySize = (a: NodeFacts, b: NodeFacts): number =>
  b.allocatable.map((amount, r) => amount - at(a.allocatable, r)).find((more) => more !== 0) ?? 0;

/**
 * Empties the largest node of each group while little else has moved. Each then takes the pods of the next.
 * `steered` cordons the others in two halves, so that the pods of the second go only to nodes that are done.
 */
function withSpares(groups: Site[][]): { plain: Route; steered: Route } {
  const chains = groups.map((group) => group.toSorted((a, b) => bySize(a.node, b.node)));
  const heads = chains.map((chain) => at(chain, 0));
  const pairs = chains.flatMap((chain) => chain.slice(1).map((site, index) => [site, at(chain, index)] as const));
  const spareFor = new Map(pairs);
  const middleOf = ({ length }: Site[]): number => Math.ceil(length / 2);
  const halves = [
    chains.flatMap((chain) => chain.slice(1, middleOf(chain))),
    chains.flatMap((chain) => chain.slice(middleOf(chain))),
  ];
  return {
    plain: { waves: [...heads, ...spareFor.keys()].map((site) => [site]), spareFor },
    steered: { waves: [heads, ...halves], spareFor },
  };
}

/** Routes over the nodes that come back. */
function returningRoutes(task: Task, sites: Site[], restartsPods: boolean): Route[] {
  if (sites.length < 2) return [{ waves: [sites] }];
  const groups = peerGroups(task, sites);
  const oneByOne: Route = { waves: groups.flat().map((site) => [site]) };
  const halves: Route = { waves: twoWaves(groups, half) };
  const { plain, steered } = withSpares(groups);
  return [
    ...(restartsPods ? [halves, steered, oneByOne, plain] : [oneByOne, plain, halves]),
    { waves: twoWaves(groups, () => 1), isLastResort: true },
    { waves: [sites], isLastResort: true },
  ];
}

const reversed = ({ waves }: Route): Route => ({
  waves: waves.toReversed().map((wave) => wave.toReversed()),
  isLastResort: true,
});

/** An operator hands over only to a ready peer on an open node. So the peers move first, or are cordoned later. */
function handoverRoutes({ snapshot, policy }: Task, sites: Site[]): Site[][][] {
  const isHeld = ({ shape }: Pod): boolean =>
    at(snapshot.shapes, shape).budgets.some((budget) =>
      matchesAny(policy.assume.handover, nameOf(at(snapshot.budgets, budget).object)),
    );
  const holds = ({ residents, index }: Site): boolean =>
    [...residents].some((workload) => podsOf(workload).some((pod) => pod.node === index && isHeld(pod)));
  const holders = sites.length > 1 && policy.assume.handover.length > 0 ? sites.filter(holds) : [];
  if (holders.length === 0) return [];
  const others = sites.filter((site) => !holders.includes(site));
  return [[[...others, ...holders]], [...holders.map((site) => [site]), others], sites.map((site) => [site])];
}

/** The most likely first. Nodes that stay cordoned make one wave, so that each of their pods moves once. */
export function routesOf(task: Task, restartsPods: boolean): Route[] {
  if (task.wave) return [{ waves: [task.sites] }];
  const staying = task.sites.filter(({ returns }) => !returns);
  const returning = task.sites.filter(({ returns }) => returns);
  const inner = returningRoutes(task, returning, restartsPods);
  const routes = [
    ...inner.map((route) => ({ ...route, waves: [staying, ...route.waves] })),
    ...inner.map((route) => ({ ...route, waves: [...route.waves, staying] })),
    ...handoverRoutes(task, staying).flatMap((first) =>
      inner.map((route) => ({ ...route, waves: [...first, ...route.waves] })),
    ),
  ];
  return [...routes, ...routes.map(reversed)]
    .map((route) => ({ ...route, waves: route.waves.filter((wave) => wave.length > 0) }))
    .filter((route, index, all) => all.findIndex((other) => isSameRoute(route, other)) === index);
}

const isSameRoute = (a: Route, b: Route): boolean =>
  a.spareFor === b.spareFor &&
  a.waves.length === b.waves.length &&
  a.waves.every((wave, i) => wave.length === b.waves[i]?.length && wave.every((site, j) => site === b.waves[i]?.[j]));
