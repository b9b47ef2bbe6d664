// What it costs the loose pods to leave a pod with no node: they must block each node that could take it.
import { at, groupBy, largest, smallest, sum } from '../collections.js';
import { NO_DOMAIN, PER_NODE } from '../formats/snapshot.js';
import { poolAt } from '../state/lookup.js';
import type { Node, State } from '../state/state.js';
import { domainOf, timesFitting } from '../state/whereabouts.js';

/** A constraint that closes whole domains, for no price. */
export interface Obstacle {
  readonly topology: number;
  readonly isClosed: (domain: number) => boolean;
  /** How many more domains the loose pods can close. */
  readonly reach: number;
  /** One of these domains is open wherever the loose pods are, though it is not known which. */
  readonly oneOf?: readonly number[] | undefined;
}

export type Price = (node: Node) => number;

/** The least that it costs to block each of the nodes that the obstacles leave. */
export function priceToBlock(state: State, nodes: readonly Node[], priceOf: Price, obstacles: Obstacle[]): number {
  if (obstacles.length === 0) return sum(nodes, priceOf);
  const prices = new Float64Array(state.nodes.length);
  for (const node of nodes) prices[node.index] = priceOf(node);
  const price: Price = ({ index }) => prices[index] ?? 0;
  const byDomain = (some: readonly Node[], topology: number): Map<number, Node[]> =>
    groupBy(some, (node) => domainOf(state, topology, node));

  const domainPrices = (some: readonly Node[], topology: number): number[] => {
    if (topology === PER_NODE) return some.map(price);
    return [...byDomain(some, topology)].map(([domain, members]) => (domain === NO_DOMAIN ? 0 : sum(members, price)));
  };
  const afterClosing = (some: readonly Node[], active: Obstacle[]): number => {
    const left = some.filter((node) => !active.some((one) => one.isClosed(domainOf(state, one.topology, node))));
    const dearestClosed = ({ topology, reach }: Obstacle): number => {
      if (reach === 0) return 0;
      const dearest = new Float64Array(domainPrices(left, topology)).sort().subarray(-reach);
      return dearest.reduce((total, one) => total + one, 0);
    };
    return sum(left, price) - sum(active, dearestClosed);
  };
  const inCheapestDomain = (obstacle: Obstacle): number => {
    if (!obstacle.oneOf?.length) return 0;
    const members = byDomain(nodes, obstacle.topology);
    const others = obstacles.filter((other) => other !== obstacle);
    return smallest(obstacle.oneOf, (domain) => afterClosing(members.get(domain) ?? [], others));
  };
  return Math.max(afterClosing(nodes, obstacles), largest(obstacles, inCheapestDomain));
}

/** The cheapest of the resources to use up, where `priceOf` prices the amount that would leave too little. */
export function cheapestShortage(
  requests: readonly number[],
  { free }: Node,
  priceOf: (amount: number, resource: number) => number,
): number {
  if (timesFitting(requests, free) < 1) return 0;
  return requests.reduce((least, request, resource) => {
    return request > 0 ? Math.min(least, priceOf(at(free, resource) - request + 1, resource)) : least;
  }, Infinity);
}

/** Rounded down, against the proof. It takes at least one pod, and each asks for a pod slot, so weighs 1 or more. */
export function priceByWeight({ index }: State, requests: readonly number[]): Price {
  const weight = (amount: number, resource: number): number =>
    Math.max(1, Math.floor(amount / at(index.weightUnits, resource)));
  return (node) => cheapestShortage(requests, node, weight);
}

/** The weight of each loose pod that is on one of these nodes of a pool, or that the pool could hold. */
export function looseWeightOn(state: State, pool: number, nodes: readonly Node[]): number {
  const { members } = poolAt(state, pool);
  const overlaps = (other: number): boolean => poolAt(state, other).nodes.some((node) => members.has(node));
  const ofCohorts = sum([...state.loose.cohortWeightByPool], ([other, weight]) => (overlaps(other) ? weight : 0));
  return ofCohorts + sum(nodes, ({ looseWeight }) => looseWeight);
}
