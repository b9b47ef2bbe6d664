// A proof by counting. If blocking all nodes costs more than the loose pods can pay, some node stays free.
import { at, getOrAdd, largest, smallest, sum } from '../collections.js';
import { NO_DOMAIN, PER_NODE, type Shape } from '../formats/snapshot.js';
import { matchesNode } from '../globs.js';
import { spend } from '../state/effort.js';
import { podsIn, poolAt } from '../state/lookup.js';
import { podsOf, weightOf } from '../state/pods.js';
import type { Cohort, Node, Pods } from '../state/state.js';
import { domainOf, mayBeOn, timesFitting, wasOpenTo } from '../state/whereabouts.js';
import type { Attempt, SpreadTerm, Term } from './attempt.js';
import { byGroup, countOf, fewestOf, matchesOwnAffinity, totalOf } from './attempt.js';
import { cheapestShortage, looseWeightOn, type Obstacle, type Price, priceByWeight, priceToBlock } from './prices.js';

/** It charges each loose pod in full, from running sums, and so proves nothing that the count below would not. */
export function hasNodeAgainstAll(attempt: Attempt, nodes: readonly Node[]): boolean {
  const { state } = attempt;
  const { pool, requests } = attempt.subject.shape;
  const price = priceToBlock(state, nodes, priceByWeight(state, requests), obstaclesOf(attempt));
  return price > looseWeightOn(state, pool, nodes);
}

/** The loose pods that can take room on one of the nodes. */
export function contendersFor(attempt: Attempt, nodes: readonly Node[]): Pods[] {
  const { state } = attempt;
  spend(state, 10 * state.loose.all.size);
  const members = new Set(nodes);
  const byPool = new Map<number, Node[]>();
  const inPool = (pool: number): Node[] => nodes.filter((node) => poolAt(state, pool).members.has(node));
  const canReach = (cohort: Cohort): boolean =>
    getOrAdd(byPool, cohort.shape.pool, () => inPool(cohort.shape.pool)).some(
      (node) => wasOpenTo(state, cohort, node) && timesFitting(cohort.shape.leastRequests, node.free) > 0,
    );
  const canTakeRoom = (pods: Pods): boolean => (pods.node ? members.has(pods.node) : canReach(pods));
  return [...state.loose.all].filter((pods) => countOf(attempt, pods) > 0 && canTakeRoom(pods));
}

export function hasNodeByCounting(attempt: Attempt, nodes: readonly Node[], contenders: readonly Pods[]): boolean {
  const { state } = attempt;
  const { requests } = attempt.subject.shape;
  const obstacles = obstaclesOf(attempt);
  // A pod that conflicts closes its node anyway, so the room that it takes there costs nothing more.
  const closesItsNode = ({ topology }: Term): boolean =>
    nodes.every((node) => domainOf(state, topology, node) !== NO_DOMAIN);
  const conflicting = new Set(attempt.conflicts.filter(closesItsNode).flatMap((term) => term.loose));
  const others = contenders.filter((pods) => !conflicting.has(pods));
  const payers = byGroup(others);

  // A pod is on one node, so it pays at most for the dearest, and only in the resources that the subject asks for.
  const byWeight = priceByWeight(state, requests);
  const dearest = Math.max(1, largest(nodes, byWeight));
  const inAskedResources = (shape: Shape): number[] =>
    shape.requests.map((amount, resource) => (at(requests, resource) > 0 ? amount : 0));
  const weight = (shape: Shape): number => Math.min(dearest, weightOf(state, inAskedResources(shape)));
  if (priceToBlock(state, nodes, byWeight, obstacles) > totalOf(attempt, payers, weight)) return true;

  // Large pods waste weight on a node that is nearly full, so count in whole pods as well.
  const pods = totalOf(attempt, payers, () => 1);
  const totals = requests.map((_, resource) => totalOf(attempt, payers, (shape) => at(shape.requests, resource)));
  const sizes = requests.map((_, resource) => largest(others, ({ shape }) => at(shape.requests, resource)));
  const podsToTake = (amount: number, resource: number): number =>
    amount > at(totals, resource) ? pods + 1 : Math.ceil(amount / at(sizes, resource));
  const byPods: Price = (node) => cheapestShortage(requests, node, podsToTake);
  return priceToBlock(state, nodes, byPods, obstacles) > pods;
}

/** A node autoscaler adds a node like an elastic one, in the same domains, that holds only its DaemonSet pods. */
export function fitsNewNode(attempt: Attempt): boolean {
  const { state } = attempt;
  const { pool, requests, affinity } = attempt.subject.shape;
  if (at(state.snapshot.pools, pool).byName || affinity?.topologies.includes(PER_NODE)) return false;
  const elastic = poolAt(state, pool).nodes.filter(({ facts }) => matchesNode(state.policy.assume.elasticNodes, facts));
  const roomOfNew = ({ facts, fixedPods }: Node): number[] =>
    facts.allocatable.map((amount, resource) => {
      return amount - sum(podsIn(state, fixedPods), ({ shape }) => at(shape.requests, resource));
    });
  const oneIfFits: Price = (node) => (timesFitting(requests, roomOfNew(node)) > 0 ? 1 : 0);
  const obstacles = obstaclesOf(attempt).filter(({ topology }) => topology !== PER_NODE);
  return priceToBlock(state, elastic, oneIfFits, obstacles) > 0;
}

function obstaclesOf(attempt: Attempt): Obstacle[] {
  return [
    ...attempt.conflicts.map((term) => conflictObstacle(attempt, term)),
    ...attempt.spreads.map((term) => spreadObstacle(attempt, term)),
    ...attempt.affinities.flatMap((term) => affinityObstacle(attempt, term) ?? []),
  ];
}

const looseCount = (attempt: Attempt, { loose }: Term): number => totalOf(attempt, byGroup(loose), () => 1);

function conflictObstacle(attempt: Attempt, term: Term): Obstacle {
  const { topology, pinnedByDomain } = term;
  return { topology, isClosed: (domain) => pinnedByDomain.has(domain), reach: looseCount(attempt, term) };
}

/** A domain closes only when it is over the lowest by the skew, and the lowest itself never does. */
function spreadObstacle(attempt: Attempt, term: SpreadTerm): Obstacle {
  const { topology, pinnedByDomain, domains, hasMinimum, limit } = term;
  const pinned = (domain: number): number => pinnedByDomain.get(domain) ?? 0;
  const closesAt = limit + (hasMinimum ? smallest(domains, pinned) : 0);
  const podsToClose = domains.map((domain) => closesAt - pinned(domain)).filter((pods) => pods > 0);
  let podsLeft = looseCount(attempt, term);
  let reach = 0;
  for (const pods of podsToClose.sort((a, b) => a - b)) {
    podsLeft -= pods;
    if (podsLeft >= 0) reach++;
  }
  return { topology, isClosed: (domain) => pinned(domain) >= closesAt, reach, oneOf: hasMinimum ? domains : undefined };
}

/** A domain is open if a pinned pod attracts the subject to it, or if it is where a loose one is sure to be. */
function affinityObstacle(attempt: Attempt, { topology, pinnedByDomain, loose }: Term): Obstacle | undefined {
  const { state, subject, affinities } = attempt;
  const mayBeFirst = matchesOwnAffinity(subject.shape) && affinities.every((term) => term.pinnedByDomain.size === 0);
  if (mayBeFirst && loose.length === 0) return undefined;
  const isSure = ({ group }: Pods): boolean =>
    fewestOf(attempt, group) > 0 && podsOf(group).every((pods) => pods.pinned || loose.includes(pods));
  const nodes = mayBeFirst || loose.some(isSure) ? state.nodes : [];
  const hosts = nodes.filter((node) => loose.some((pods) => mayBeOn(state, pods, node)));
  const oneOf = [...new Set(hosts.map((node) => domainOf(state, topology, node)))];
  return { topology, isClosed: (domain) => !pinnedByDomain.has(domain), reach: 0, oneOf };
}
