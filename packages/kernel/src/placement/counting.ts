// A proof by counting. To leave a pod with no node, the other loose pods must block each node that could take it.
// Blocking a node has a price. If the prices add up to more than those pods can pay, some node stays free.
import { amountOf, at, getOrAdd, groupBy, largest, smallest, sum } from '../collections.js';
import { NO_DOMAIN, PER_NODE, type Shape } from '../formats/snapshot.js';
import { matchesNode } from '../globs.js';
import { occupantsOf, weightOf } from '../model/pods.js';
import type { Cohort, Node, Occupant, World } from '../model/state.js';
import { domainOf, mayBeOn, timesFitting, wasOpenTo } from '../model/whereabouts.js';
import type { Census, Scene, SpreadCensus } from './scene.js';
import { byGroup, countOf, isOwnPartner, leastOf, totalOf } from './scene.js';

/** A constraint that closes whole domains, for no price. */
export interface Obstacle {
  topology: number;
  isClosed: (domain: number) => boolean;
  /** How many more domains the loose pods can close. */
  reach: number;
  /** One of these domains is open wherever the loose pods are, though it is not known which. */
  oneOf?: number[] | undefined;
}

type Price = (node: Node) => number;

/** The least that it costs to block each of the nodes that the obstacles leave. */
export function priceToBlock(world: World, nodes: Node[], priceOf: Price, obstacles: Obstacle[]): number {
  const byIndex = new Float64Array(world.nodes.length);
  for (const node of nodes) byIndex[node.index] = priceOf(node);
  const price: Price = ({ index }) => byIndex[index] ?? 0;
  const byDomain = (some: Node[], topology: number): Map<number, Node[]> =>
    groupBy(some, (node) => domainOf(world, topology, node));
  const domainPrices = (some: Node[], topology: number): number[] =>
    [...byDomain(some, topology)].map(([domain, members]) => (domain === NO_DOMAIN ? 0 : sum(members, price)));
  const afterClosing = (some: Node[], active: Obstacle[]): number => {
    const left = some.filter((node) => !active.some((one) => one.isClosed(domainOf(world, one.topology, node))));
    const dearestClosed = ({ topology, reach }: Obstacle): number => {
      if (reach === 0) return 0;
      const prices = new Float64Array(topology === PER_NODE ? left.map(price) : domainPrices(left, topology));
      return sum([...prices.sort().subarray(-reach)], (one) => one);
    };
    return sum(left, price) - sum(active, dearestClosed);
  };
  const inWorstDomain = (obstacle: Obstacle): number => {
    if (!obstacle.oneOf?.length) return 0;
    const members = byDomain(nodes, obstacle.topology);
    const others = obstacles.filter((other) => other !== obstacle);
    return smallest(obstacle.oneOf, (domain) => afterClosing(members.get(domain) ?? [], others));
  };
  return Math.max(afterClosing(nodes, obstacles), largest(obstacles, inWorstDomain));
}

/** The cheapest of the resources to use up, where `priceOf` prices the amount that would leave too little. */
function cheapest(requests: number[], node: Node, priceOf: (amount: number, resource: number) => number): number {
  if (timesFitting(requests, node.free) < 1) return 0;
  const price = (amount: number, r: number): number => priceOf(amountOf(node.free, r) - amount + 1, r);
  return requests.reduce((least, amount, r) => (amount > 0 ? Math.min(least, price(amount, r)) : least), Infinity);
}

/** Rounded down, against the proof. It takes at least one pod, and no pod weighs less than 1. */
export const priceByWeight = (world: World, requests: number[], node: Node): number =>
  cheapest(requests, node, (amount, r) => Math.max(1, Math.floor(amount / amountOf(world.weightUnits, r))));

/** The loose pods that can take room on one of the nodes. */
export function contendersFor(scene: Scene, nodes: Node[]): Occupant[] {
  const { world } = scene;
  const [members, byPool] = [new Set(nodes), new Map<number, Node[]>()];
  const inPool = (pool: number): Node[] => nodes.filter((node) => world.poolAt(pool).members.has(node));
  const canReach = (cohort: Cohort): boolean =>
    getOrAdd(byPool, cohort.shape.pool, () => inPool(cohort.shape.pool)).some(
      (node) => wasOpenTo(world, cohort, node) && timesFitting(cohort.shape.leastRequests, node.free) > 0,
    );
  const canTakeRoom = (one: Occupant): boolean => (one.node ? members.has(one.node) : canReach(one));
  return [...world.loose].filter((one) => countOf(scene, one) > 0 && canTakeRoom(one));
}

export function hasPlaceByCounting(scene: Scene, nodes: Node[], contenders: Occupant[]): boolean {
  const { world } = scene;
  const { requests } = scene.subject.shape;
  const obstacles = obstaclesOf(scene);
  // A rival closes its node anyway, so the room that it takes there costs nothing more.
  const closes = ({ topology }: Census): boolean =>
    nodes.every((node) => domainOf(world, topology, node) !== NO_DOMAIN);
  const rivals = new Set(scene.conflicts.filter(closes).flatMap((census) => census.loose));
  const others = contenders.filter((one) => !rivals.has(one));
  const payers = byGroup(others);

  const byWeight: Price = (node) => priceByWeight(world, requests, node);
  // A pod is on one node, so it pays at most for the dearest, and only in the resources that the subject asks for.
  const dearest = Math.max(1, largest(nodes, byWeight));
  const asked = (shape: Shape): number[] => shape.requests.map((amount, r) => (at(requests, r) > 0 ? amount : 0));
  const weight = (shape: Shape): number => Math.min(dearest, weightOf(world, asked(shape)));
  if (priceToBlock(world, nodes, byWeight, obstacles) > totalOf(scene, payers, weight)) return true;

  // Large pods waste weight on a node that is nearly full, so count in pods as well.
  const pods = totalOf(scene, payers, () => 1);
  const totals = requests.map((_, r) => totalOf(scene, payers, (shape) => at(shape.requests, r)));
  const sizes = requests.map((_, r) => largest(others, ({ shape }) => at(shape.requests, r)));
  const byPods: Price = (node) =>
    cheapest(requests, node, (amount, r) => (amount > at(totals, r) ? pods + 1 : Math.ceil(amount / at(sizes, r))));
  return priceToBlock(world, nodes, byPods, obstacles) > pods;
}

/** An autoscaler adds a node like an elastic one, in the same domains, that holds only its DaemonSet pods. */
export function hasPlaceOnNewNode(scene: Scene): boolean {
  const { world } = scene;
  const { pool, requests, affinity } = scene.subject.shape;
  if (at(world.snapshot.pools, pool).byName || affinity?.topologies.includes(PER_NODE)) return false;
  const elastic = world.poolAt(pool).nodes.filter((node) => matchesNode(world.policy.assume.elasticNodes, node.facts));
  const emptyRoom = ({ facts, fixedPods }: Node): number[] =>
    facts.allocatable.map((amount, r) => amount - sum(fixedPods, ({ shape }) => at(shape.requests, r)));
  const fitsEmpty = (node: Node): number => Number(timesFitting(requests, emptyRoom(node)) > 0);
  const obstacles = obstaclesOf(scene).filter(({ topology }) => topology !== PER_NODE);
  return priceToBlock(world, elastic, fitsEmpty, obstacles) > 0;
}

const obstaclesOf = (scene: Scene): Obstacle[] => [
  ...scene.conflicts.map(({ topology, pinnedByDomain, loose }) => ({
    topology,
    isClosed: (domain: number) => pinnedByDomain.has(domain),
    reach: totalOf(scene, byGroup(loose), () => 1),
  })),
  ...scene.spreads.map((census) => spreadObstacle(scene, census)),
  ...scene.partners.flatMap((census) => partnerObstacles(scene, census)),
];

/** A domain closes only when it is over the lowest by the skew, and the lowest itself never does. */
function spreadObstacle(scene: Scene, census: SpreadCensus): Obstacle {
  const { topology, pinnedByDomain, domains, hasMinimum, limit, loose } = census;
  const pinned = (domain: number): number => pinnedByDomain.get(domain) ?? 0;
  const closesAt = limit + (hasMinimum ? smallest(domains, pinned) : 0);
  const podsToClose = domains.map((domain) => closesAt - pinned(domain)).filter((pods) => pods > 0);
  let [podsLeft, reach] = [totalOf(scene, byGroup(loose), () => 1), 0];
  for (const pods of podsToClose.sort((a, b) => a - b)) {
    podsLeft -= pods;
    if (podsLeft >= 0) reach++;
  }
  return { topology, isClosed: (domain) => pinned(domain) >= closesAt, reach, oneOf: hasMinimum ? domains : undefined };
}

/** With no partner anywhere, a pod that would be its own may go anywhere: plugins/interpodaffinity/filtering.go. */
function partnerObstacles(scene: Scene, { topology, pinnedByDomain, loose }: Census): Obstacle[] {
  const { world, subject } = scene;
  const isAlone = scene.partners.every((census) => census.pinnedByDomain.size === 0) && isOwnPartner(subject.shape);
  if (isAlone && loose.length === 0) return [];
  const isSure = ({ group }: Occupant): boolean =>
    leastOf(scene, group) > 0 && occupantsOf(group).every((one) => one.pinned || loose.includes(one));
  const nodes = isAlone || loose.some(isSure) ? world.nodes : [];
  const hosts = nodes.filter((node) => loose.some((one) => mayBeOn(world, one, node)));
  const oneOf = [...new Set(hosts.map((node) => domainOf(world, topology, node)))];
  return [{ topology, isClosed: (domain) => !pinnedByDomain.has(domain), reach: 0, oneOf }];
}
