// One proof for many cohorts: for a pod as large as the largest of them, with as many rivals as any of them has.
// What the proof has to spare says for how long it holds, so most steps scan no nodes.
import { at, getOrAdd, sum } from '../collections.js';
import { PER_NODE, type Shape, type Spread } from '../formats/snapshot.js';
import { withMarks } from '../model/directory.js';
import { ANY_POOL, shapeOfNew, weightOf } from '../model/pods.js';
import { type Cohort, type Family, type Occupant, spend, type World } from '../model/state.js';
import { ceilingOf } from '../model/whereabouts.js';
import { type Obstacle, priceByWeight, priceToBlock } from './counting.js';
import { fitsHole } from './hole.js';
import { countedBy, isOwnPartner, openNodes } from './scene.js';

/** Sizes within a factor of four share a family, so that one large pod does not spoil the proof for the rest. */
const sizeClass = (size: number): number => Math.ceil(size.toString(2).length / 2);

const exceeds = (a: number[], b: number[]): boolean => a.some((amount, index) => amount > at(b, index));
const greater = (a: number[], b: number[]): number[] => a.map((amount, index) => Math.max(amount, at(b, index)));

/** Whether the pod's place depends on no more than room, a count of rivals, and which one domain its own kind is in. */
export function hasFamily(world: World, shape: Shape): boolean {
  if (shape.toleratesCordon || (shape.affinity && !isOwnPartner(shape))) return false;
  if (shape.spreads.some(({ skipsCordoned, mark }) => skipsCordoned || !shape.marks.includes(mark))) return false;
  // A terminating rival in the zone makes a pod preempt, and a family does not follow single pods.
  const mayPreempt = (marks: number[]): boolean =>
    shape.preempts ||
    withMarks(world, marks).some(({ group, revision }) => shapeOfNew(world, group, revision).preempts);
  return shape.conflicts.every(({ topology, marks }) => topology === PER_NODE || !mayPreempt(marks));
}

export function joinFamily(world: World, cohort: Cohort): Family {
  const { shape, reported } = cohort;
  const { conflicts, spreads, requests } = shape;
  const markLists = [...conflicts.map((one) => one.marks), ...spreads.map((one) => [one.mark])];
  const others = (one: Occupant): number => Math.max(0, one.count - Number(one === cohort));
  const rivals = markLists.map((marks) => sum(withMarks(world, marks), others));
  const sizes = [sizeClass(weightOf(world, requests)), ...rivals.map((count) => Math.min(count, 2 + sizeClass(count)))];
  const rules = [...conflicts.map((one) => `${one.topology}${one.obeyed}`), ...spreads.map((one) => keyOf(world, one))];
  const key = `${shape.pool} ${reported} ${sizes} ${rules} ${shape.affinity?.topologies}`;
  const fresh = { since: Infinity, until: 0, provedUntil: 0, triedAt: 0, shape, rivals, reported };
  const family = getOrAdd(world.families, key, (): Family => ({ ...fresh, sleepers: new Set() }));
  if (exceeds(requests, family.shape.requests) || exceeds(rivals, family.rivals)) {
    family.shape = { ...family.shape, requests: greater(requests, family.shape.requests) };
    family.rivals = greater(rivals, family.rivals);
    family.provedUntil = 0;
    family.triedAt = 0;
  }
  return family;
}

function keyOf(world: World, spread: Spread): string {
  const { topology, maxSkew, minDomains, counted } = spread;
  const ceiling = ceilingOf(world, spread);
  return `(${[topology, maxSkew, minDomains, counted, ceiling <= maxSkew, ceiling < Infinity]})`;
}

/** It holds at any moment, since each loose pod is charged in full. */
export function familyHasPlace(world: World, family: Family): boolean {
  if (world.roomSpent < family.provedUntil || fitsHole(world, family.shape, 'in the end')) return true;
  if (family.triedAt === world.now) return false;
  const { shape, rivals } = family;
  const [nodes, followed] = [openNodes(world, shape), shape.affinity?.topologies ?? []];
  const domainsOf = (topology: number): number[] => [...new Set(at(world.snapshot.topologies, topology))];
  const obstacles: Obstacle[] = [
    ...shape.conflicts.map(({ topology }, index) => ({ topology, isClosed: () => false, reach: at(rivals, index) })),
    ...shape.spreads.map((spread, index) => {
      const { domains, hasMinimum } = countedBy(world, spread);
      const reach = Math.floor(at(rivals, shape.conflicts.length + index) / spread.maxSkew);
      return { topology: spread.topology, isClosed: () => false, reach, oneOf: hasMinimum ? domains : undefined };
    }),
    // Its partners can be in any domain. With none anywhere, it needs none.
    ...followed.map((topology) => ({ topology, isClosed: () => true, reach: 0, oneOf: domainsOf(topology) })),
  ];
  spend(world, 4 * nodes.length * (1 + obstacles.length));
  const price = priceToBlock(world, nodes, (node) => priceByWeight(world, shape.requests, node), obstacles);
  const { members } = world.poolAt(shape.pool);
  const overlaps = (pool: number): boolean =>
    pool === ANY_POOL || world.poolAt(pool).nodes.some((one) => members.has(one));
  const spare = price - sum([...world.looseWeight], ([pool, weight]) => (overlaps(pool) ? weight : 0));
  family.provedUntil = world.roomSpent + spare;
  family.triedAt = world.now;
  return spare > 0;
}
