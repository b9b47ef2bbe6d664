// Upper bounds on where loose pods can be.
import { amountOf, at, largest, smallest, sum } from '../collections.js';
import { type Conflict, NO_DOMAIN, type Shape, type Spread } from '../formats/snapshot.js';
import { withMarks } from './directory.js';
import { shapeOfNew } from './pods.js';
import { type Cohort, type Family, type Node, type Occupant, type Roaming, spend, type World } from './state.js';

export const domainOf = (world: World, topology: number, node: Node): number =>
  amountOf(at(world.snapshot.topologies, topology), node.index);

export function shareDomain(world: World, topology: number, a: Node, b: Node): boolean {
  const domain = domainOf(world, topology, a);
  return domain !== NO_DOMAIN && domain === domainOf(world, topology, b);
}

export const hasMark = (occupant: Occupant, marks: readonly number[]): boolean =>
  marks.some((mark) => occupant.shape.marks.includes(mark));

export const ceilingOf = (world: World, { mark, ceiling }: Spread): number =>
  ceiling === undefined || world.unevenMarks.has(mark) ? Infinity : ceiling;

/** Whether the node took such pods at some time in their span, and has not been drained since. */
export function wasOpenTo(world: World, roaming: Roaming, node: Node): boolean {
  const { shape, since } = roaming;
  const until = Math.max(roaming.until, roaming.family?.until ?? 0);
  const open = shape.toleratesCordon ? node.drainedAt < until : node.openSince < until && node.closedAt > since;
  return open && world.poolAt(shape.pool).members.has(node);
}

/** How many pods of this size fit in the room. The scheduler ignores a resource that a pod does not ask for. */
export function timesFitting(requests: readonly number[], room: readonly number[]): number {
  let times = Infinity;
  for (let r = 0; r < requests.length; r++)
    if (requests[r]) times = Math.min(times, amountOf(room, r) / amountOf(requests, r));
  return Math.floor(times);
}

/** At an autoscaler's lower counts, some of today's pods are not there. */
const mayBeAbsent = ({ group: { workload } }: Occupant): boolean => at(workload.levels, 0).count < workload.replicas;

export const mostRoomOn = (node: Node): number[] => (node.pods.some(mayBeAbsent) ? node.facts.allocatable : node.free);

/** The most pods of a cohort that the node can have taken. Pinned pods were there all along. */
export function roomFor(world: World, { shape, group }: Cohort, node: Node): number {
  // At an autoscaler's other counts, the rest of a domain holds more of its pods, or fewer.
  const isSteady = group.workload.levels.length === 1;
  // A ready pod of its own kind stands for the one that can have taken its place.
  const standsIn = (one: Occupant): boolean => one.group.workload === group.workload && one.state === 'ready';
  const wasThere = (one: Occupant): boolean => (isSteady || one.node === node) && (!mayBeAbsent(one) || standsIn(one));
  const pinnedNear = (marks: readonly number[], by: number): number =>
    sum(withMarks(world, marks), (one) => +(one.pinned && shareDomain(world, by, one.node, node) && wasThere(one)));
  if (shape.conflicts.some(({ marks, topology }) => pinnedNear(marks, topology) > 0)) return 0;
  const left = (spread: Spread): number => ceilingOf(world, spread) - pinnedNear([spread.mark], spread.topology);
  const bySpread = isSteady ? smallest(shape.spreads, left) : Infinity;
  return Math.max(0, Math.min(bySpread, timesFitting(shape.leastRequests, mostRoomOn(node))));
}

export const mayBeOn = (world: World, occupant: Occupant, node: Node): boolean =>
  occupant.node ? occupant.node === node : wasOpenTo(world, occupant, node) && roomFor(world, occupant, node) > 0;

export function cohortsOn(world: World, node: Node): Cohort[] {
  spend(world, world.awake.size / 4);
  return [...world.awake].filter((cohort) => mayBeOn(world, cohort, node));
}

export const pendingCohorts = ({ awake }: World): Cohort[] => [...awake].filter(({ state }) => state === 'pending');

export const familiesOn = (world: World, node: Node): Family[] =>
  [...world.families.values()].filter((family) => family.sleepers.size > 0 && wasOpenTo(world, family, node));

export const isEmpty = (world: World, node: Node): boolean =>
  node.pods.length === 0 && familiesOn(world, node).length === 0 && cohortsOn(world, node).length === 0;

/** The most pods of these that can share any one node, by the rules that hold among them. */
export function mostTogether(world: World, occupants: readonly Occupant[]): number {
  const shapes = [...new Set(occupants.map(({ group, revision }) => shapeOfNew(world, group, revision)))];
  const allHave = (marks: number[]): boolean => occupants.every((occupant) => hasMark(occupant, marks));
  // A pod of the snapshot can be outside its pool, on a node where the rule is void.
  const binds = ({ obeyed, marks, topology }: Conflict): boolean =>
    obeyed && allHave(marks) && occupants.every(({ node }) => !node || domainOf(world, topology, node) !== NO_DOMAIN);
  const ceiling = (spread: Spread): number => (allHave([spread.mark]) ? ceilingOf(world, spread) : Infinity);
  const bound = ({ conflicts, spreads }: Shape): number => (conflicts.some(binds) ? 1 : smallest(spreads, ceiling));
  const count = sum(occupants, (occupant) => occupant.count);
  return Math.min(count, Math.max(0, largest(shapes, bound)));
}
