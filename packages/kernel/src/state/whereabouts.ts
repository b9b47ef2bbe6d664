// Upper bounds on where loose pods can be.
import { at, largest, smallest, sum } from '../collections.js';
import { type Conflict, NO_DOMAIN, type Shape, type Spread } from '../formats/snapshot.js';
import { spend } from './effort.js';
import { downtimeAcceptedBy } from './givens.js';
import { podsOn, podsWithMarks, poolAt } from './lookup.js';
import type { Cohort, CohortClass, Node, Pods, Span, State } from './state.js';

export const isCordoned = (node: Node): boolean => node.closedAt !== Infinity;

export function domainOf({ snapshot }: State, topology: number, node: Node): number {
  return at(at(snapshot.topologies, topology), node.index);
}

export function shareDomain(state: State, topology: number, a: Node, b: Node): boolean {
  const domain = domainOf(state, topology, a);
  return domain !== NO_DOMAIN && domain === domainOf(state, topology, b);
}

export const hasMark = ({ shape }: Pods, marks: readonly number[]): boolean =>
  marks.some((mark) => shape.marks.includes(mark));

/** The most pods that a domain can hold while drains keep the spread even: docs/design.md. */
export function ceilingOf({ motion }: State, { mark, ceiling }: Spread): number {
  return ceiling === undefined || motion.unevenMarks.has(mark) ? Infinity : ceiling;
}

/** How many pods of this size fit in the room. The scheduler ignores a resource that a pod does not ask for. */
export function timesFitting(requests: readonly number[], room: readonly number[]): number {
  let times = Infinity;
  for (let resource = 0; resource < requests.length; resource++) {
    const request = at(requests, resource);
    if (request > 0) times = Math.min(times, at(room, resource) / request);
  }
  return Math.floor(times);
}

/** Whether the node took such pods at some time in the span, and has not been drained since. */
export function wasOpenIn(state: State, { since, until }: Span, shape: Shape, node: Node): boolean {
  const wasOpen = shape.toleratesCordon ? node.drainedAt < until : node.openSince < until && node.closedAt > since;
  return wasOpen && poolAt(state, shape.pool).members.has(node);
}

export function wasOpenTo(state: State, cohort: Cohort, node: Node): boolean {
  const span = cohort.class ? { since: cohort.since, until: Math.max(cohort.until, cohort.class.until) } : cohort;
  return wasOpenIn(state, span, cohort.shape, node);
}

/** The most room that loose pods can have found on the node. */
export function mostRoomOn({ index }: State, node: Node): readonly number[] {
  const mayLackPods = node.drainedAt === 0 && at(index.contents, node.index).mayLackPods;
  return mayLackPods ? node.facts.allocatable : node.free;
}

/** The most pods of a cohort that the node can have taken. Pinned pods were there all along. */
export function mostTakenBy(state: State, { shape, group: { workload } }: Cohort, node: Node): number {
  // At an autoscaler's other counts, the rest of a domain holds more of its pods, or fewer.
  const hasOneCount = workload.bounds.length === 1;
  const wasThere = (other: Pods): boolean => {
    const owner = other.group.workload;
    // An autoscaler can have removed the other pod. A ready one of the same workload then stands for its successor.
    const isSure = at(owner.bounds, 0).replicas >= owner.replicas || (owner === workload && other.state === 'ready');
    return isSure && (hasOneCount || other.node === node);
  };
  const pinnedNear = (marks: readonly number[], topology: number): number =>
    sum(podsWithMarks(state, marks), (other) => {
      return other.pinned && shareDomain(state, topology, other.node, node) && wasThere(other) ? 1 : 0;
    });

  if (shape.conflicts.some(({ marks, topology }) => pinnedNear(marks, topology) > 0)) return 0;
  const belowCeiling = (spread: Spread): number =>
    ceilingOf(state, spread) - pinnedNear([spread.mark], spread.topology);
  const bySpread = hasOneCount ? smallest(shape.spreads, belowCeiling) : Infinity;
  return Math.max(0, Math.min(bySpread, timesFitting(shape.leastRequests, mostRoomOn(state, node))));
}

export function mayBeOn(state: State, pods: Pods, node: Node): boolean {
  return pods.node ? pods.node === node : wasOpenTo(state, pods, node) && mostTakenBy(state, pods, node) > 0;
}

/** Those of summarised workloads are not among them: see `classesOn`. */
export function cohortsOn(state: State, node: Node): Cohort[] {
  spend(state, state.loose.followed.size / 4);
  return [...state.loose.followed].filter((cohort) => mayBeOn(state, cohort, node));
}

export function classesOn(state: State, node: Node): CohortClass[] {
  return [...state.classes.values()].filter(
    (cohorts) => cohorts.members.size > 0 && wasOpenIn(state, cohorts, cohorts.proof.shape, node),
  );
}

export const pendingCohorts = ({ loose }: State): Cohort[] =>
  [...loose.followed].filter(({ state }) => state === 'pending');

/** Whether no run has a pod there that a drain would evict. */
export function isEmpty(state: State, node: Node): boolean {
  return podsOn(state, node).length === 0 && classesOn(state, node).length === 0 && cohortsOn(state, node).length === 0;
}

/** Whether a drain has done all it can: only pods that ignore the cordon, and that may have downtime, can be there. */
export function isDrained(state: State, node: Node): boolean {
  // A plan that is under way can start from a snapshot in which they are back already.
  const followsDrain = (node.drainedAt > 0 && node.openSince === Infinity) || state.clock.startedAt > 0;
  const mayStay = ({ variant, group }: Pods): boolean =>
    followsDrain &&
    variant.shape.toleratesCordon &&
    downtimeAcceptedBy(state, group.workload.facts.object) !== undefined;
  return classesOn(state, node).length === 0 && [...podsOn(state, node), ...cohortsOn(state, node)].every(mayStay);
}

/** The most of these pods that can share any one node, by the constraints that hold among them. */
export function mostTogether(state: State, all: readonly Pods[]): number {
  const selectsAll = (marks: number[]): boolean => all.every((pods) => hasMark(pods, marks));
  // A pod of the snapshot can be on a node that lacks the topology key, where anti-affinity does not apply.
  const haveDomains = (topology: number): boolean =>
    all.every(({ node }) => !node || domainOf(state, topology, node) !== NO_DOMAIN);
  const keepsApart = ({ obeyed, marks, topology }: Conflict): boolean =>
    obeyed && selectsAll(marks) && haveDomains(topology);
  const ceiling = (spread: Spread): number => (selectsAll([spread.mark]) ? ceilingOf(state, spread) : Infinity);
  const mostOf = ({ conflicts, spreads }: Shape): number =>
    conflicts.some(keepsApart) ? 1 : smallest(spreads, ceiling);

  const shapes = [...new Set(all.map(({ variant }) => variant.shape))];
  const count = sum(all, (pods) => pods.count);
  return Math.min(count, Math.max(0, largest(shapes, mostOf)));
}
