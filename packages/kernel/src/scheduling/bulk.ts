// Counting once for many like pods: for one as large as the largest, whose constraints count as many pods as any's do.
// Each loose pod is charged in full, so the proof holds at any moment, and what it has to spare says for how long.
import { at, getOrAdd, sum } from '../collections.js';
import { PER_NODE, type Shape, type Spread } from '../formats/snapshot.js';
import { spend } from '../state/effort.js';
import { podsWithMarks } from '../state/lookup.js';
import { weightOf } from '../state/pods.js';
import type { BulkProof, Cohort, Node, Pods, RoomTaken, State } from '../state/state.js';
import { ceilingOf } from '../state/whereabouts.js';
import { eligibleDomains, matchesOwnAffinity, openNodes } from './attempt.js';
import { looseWeightOn, type Obstacle, priceByWeight, priceToBlock } from './prices.js';

const SAMPLE = 60;

/** Whether the pod's place depends on no more than room, a count of other pods, and which domain its own kind is in. */
export function suitsBulkProof(state: State, shape: Shape): boolean {
  if (shape.toleratesCordon || (shape.affinity && !matchesOwnAffinity(shape))) return false;
  if (shape.spreads.some(({ skipsCordoned, mark }) => skipsCordoned || !shape.marks.includes(mark))) return false;
  // A terminating pod in the zone makes one with anti-affinity to it preempt, and this proof follows no single pod.
  const mayPreempt = (marks: number[]): boolean =>
    shape.preempts || podsWithMarks(state, marks).some(({ variant }) => variant.shape.preempts);
  return shape.conflicts.every(({ topology, marks }) => topology === PER_NODE || !mayPreempt(marks));
}

/** It proves nothing that counting would not. It is only quicker, since its proofs are remembered. */
export function hasNodeInBulk(state: State, cohort: Cohort): boolean {
  return suitsBulkProof(state, cohort.shape) && holds(state, bulkProofFor(state, cohort));
}

/** The proof that this pod shares with those like it, widened to answer for it too. */
export function bulkProofFor(state: State, cohort: Cohort): BulkProof {
  const { shape } = cohort;
  const { pool, requests, conflicts, spreads, affinity } = shape;
  const besideOne = (pods: Pods): number => Math.max(0, pods === cohort ? pods.count - 1 : pods.count);
  const selectors = [...conflicts.map(({ marks }) => marks), ...spreads.map(({ mark }) => [mark])];
  const peers = selectors.map((marks) => sum(podsWithMarks(state, marks), besideOne));
  const sizes = [magnitude(weightOf(state, requests)), ...peers.map((count) => Math.min(count, 2 + magnitude(count)))];
  const terms = [...conflicts.map((one) => `${one.topology}${one.obeyed}`), ...spreads.map((one) => keyOf(state, one))];
  const key = `${pool} ${sizes} ${terms} ${affinity?.topologies}`;
  const proof = getOrAdd(state.effort.proofs, key, (): BulkProof => ({ key, shape, peers }));
  if (exceeds(requests, proof.shape.requests) || exceeds(peers, proof.peers)) {
    proof.shape = { ...proof.shape, requests: greater(requests, proof.shape.requests) };
    proof.peers = greater(peers, proof.peers);
    proof.last = undefined;
  }
  return proof;
}

/** Counts again once what it had to spare is spent, at most once a step. */
export function holds(state: State, proof: BulkProof): boolean {
  const { roomTaken, clock } = state;
  if (stillHolds(proof, roomTaken)) return true;
  if (proof.last?.at === clock.now) return false;
  proof.last = { at: clock.now, taken: { ...roomTaken }, spare: spareWeight(state, proof) };
  return proof.last.spare > 0;
}

/** A node that was cordoned since the count and is open again has cost it nothing. */
function stillHolds({ last }: BulkProof, now: RoomTaken): boolean {
  if (!last) return false;
  const byCordons = Math.min(now.stillCordoned, now.byCordons - last.taken.byCordons);
  return now.byNewPods - last.taken.byNewPods + byCordons < last.spare;
}

/** The price of blocking the open nodes, less the weight of all loose pods that can be on one. */
function spareWeight(state: State, proof: BulkProof): number {
  const { pool, requests } = proof.shape;
  const open = openNodes(state, proof.shape);
  const obstacles = obstaclesOf(state, proof);
  const spareOn = (nodes: readonly Node[]): number => {
    spend(state, 4 * nodes.length * (1 + obstacles.length));
    return priceToBlock(state, nodes, priceByWeight(state, requests), obstacles) - looseWeightOn(state, pool, nodes);
  };
  // A free node among some is a free node. For the drain of one node of a large cluster, the first count needs few.
  const bySample = !proof.last && open.length > 2 * SAMPLE ? spareOn(sampleOf(open)) : 0;
  return bySample > 0 ? bySample : spareOn(open);
}

/** Steps of the golden ratio fall in with no order of zones or sizes. */
const sampleOf = (nodes: readonly Node[]): Node[] =>
  nodes.filter((_, position) => (position * 0.618034) % 1 < SAMPLE / nodes.length);

function obstaclesOf(state: State, { shape: { conflicts, spreads, affinity }, peers }: BulkProof): Obstacle[] {
  const byConflict = conflicts.map(({ topology }, index) => ({ topology, isClosed: none, reach: at(peers, index) }));
  const bySpread = spreads.map((spread, index) => {
    const { domains, hasMinimum } = eligibleDomains(state, spread);
    const reach = Math.floor(at(peers, conflicts.length + index) / spread.maxSkew);
    return { topology: spread.topology, isClosed: none, reach, oneOf: hasMinimum ? domains : undefined };
  });
  // Its own kind can be in any one domain. With none anywhere, it may go to any.
  const byAffinity = (affinity?.topologies ?? []).map((topology) => {
    return { topology, isClosed: all, reach: 0, oneOf: [...new Set(at(state.snapshot.topologies, topology))] };
  });
  return [...byConflict, ...bySpread, ...byAffinity];
}

const none = (): boolean => false;
const all = (): boolean => true;

/** Sizes within a factor of four share a proof, so that one large pod does not spoil it for the rest. */
const magnitude = (size: number): number => Math.ceil(size.toString(2).length / 2);

const exceeds = (a: readonly number[], b: readonly number[]): boolean => a.some((one, index) => one > at(b, index));
const greater = (a: readonly number[], b: readonly number[]): number[] =>
  a.map((one, index) => Math.max(one, at(b, index)));

function keyOf(state: State, spread: Spread): string {
  const { topology, maxSkew, minDomains, counted } = spread;
  const ceiling = ceilingOf(state, spread);
  return `(${[topology, maxSkew, minDomains, counted, ceiling <= maxSkew, ceiling < Infinity]})`;
}
