// One new pod that looks for a node, and all that can be in its way.
import { groupBy, largest, sum } from '../collections.js';
import { NO_DOMAIN, type Shape, type Spread } from '../formats/snapshot.js';
import { withMarks } from '../model/directory.js';
import { needsSurge } from '../model/movement.js';
import { type Cohort, type Group, type Node, type Occupant, spend, type World } from '../model/state.js';
import { domainOf } from '../model/whereabouts.js';

/**
 * `in the end`: nothing else can move, so terminating pods are gone. A pod with no node then is stuck.
 * `at once`: any moment before that. A pod with no node then may preempt.
 */
export type Moment = 'in the end' | 'at once';

/** The pods that one constraint counts. */
export interface Census {
  topology: number;
  marks: number[];
  pinnedByDomain: Map<number, number>;
  loose: Occupant[];
}

export interface SpreadCensus extends Census {
  counted: Set<Node>;
  domains: number[];
  /** Under `minDomains`, the lowest count is taken as 0. */
  hasMinimum: boolean;
  /** A domain refuses the pod once it holds this many more than the lowest. */
  limit: number;
}

export interface Scene {
  world: World;
  subject: Cohort;
  moment: Moment;
  /** The nodes of the pool that take new pods. */
  open: Node[];
  conflicts: (Census & { cause: 'anti-affinity' | 'host-port' })[];
  spreads: SpreadCensus[];
  partners: Census[];
}

export const openNodes = (world: World, shape: Shape): Node[] =>
  world.poolAt(shape.pool).nodes.filter((node) => !node.cordoned || shape.toleratesCordon);

/** The nodes and domains that a spread constraint counts: plugins/podtopologyspread/filtering.go. */
export function countedBy(world: World, spread: Spread): Pick<SpreadCensus, 'counted' | 'domains' | 'hasMinimum'> {
  const nodes = world.poolAt(spread.counted).nodes.filter((node) => !(spread.skipsCordoned && node.cordoned));
  const domains = [...new Set(nodes.map((node) => domainOf(world, spread.topology, node)))];
  return { counted: new Set(nodes), domains, hasMinimum: domains.length >= spread.minDomains };
}

export function createScene(world: World, subject: Cohort, moment: Moment): Scene {
  const { shape } = subject;
  const { affinity } = shape;
  const census = (topology: number, marks: number[], counted?: Set<Node>): Census => {
    const marked = withMarks(world, marks);
    const pinnedByDomain = new Map<number, number>();
    for (const { pinned, node } of marked) {
      const domain = pinned && (counted?.has(node) ?? true) ? domainOf(world, topology, node) : NO_DOMAIN;
      if (domain !== NO_DOMAIN) pinnedByDomain.set(domain, (pinnedByDomain.get(domain) ?? 0) + 1);
    }
    return { topology, marks, pinnedByDomain, loose: marked.filter((one) => !one.pinned && countOf(scene, one) > 0) };
  };
  const open = openNodes(world, shape);
  const scene: Scene = { world, subject, moment, open, conflicts: [], spreads: [], partners: [] };
  scene.conflicts = shape.conflicts.map(({ topology, marks, cause }) => ({ ...census(topology, marks), cause }));
  scene.partners = affinity?.topologies.map((topology) => census(topology, [affinity.mark])) ?? [];
  scene.spreads = shape.spreads.map((spread) => {
    const reach = countedBy(world, spread);
    const limit = spread.maxSkew + (shape.marks.includes(spread.mark) ? 0 : 1);
    return { ...census(spread.topology, [spread.mark], reach.counted), ...reach, limit };
  });
  spend(world, 10 * (open.length * (1 + shape.spreads.length) + world.loose.size));
  return scene;
}

/** The most pods of a loose occupant beside the subject. */
export function countOf({ subject, moment }: Scene, occupant: Occupant): number {
  if (occupant.state === 'terminating' && moment === 'in the end') return 0;
  return occupant.count - (occupant === subject ? 1 : 0);
}

/** The most loose pods that a group has on nodes beside the subject. */
export function mostOf({ subject, moment }: Scene, group: Group): number {
  const { workload, size, pinned } = group;
  const own = group === subject.group;
  // A StatefulSet makes a pod only when the one of that name is gone.
  if (moment === 'at once' && !(workload.facts.kind === 'statefulset' && size > 0)) return Infinity;
  return Math.max(0, size - pinned - (own && !needsSurge(workload) ? 1 : 0));
}

/** The fewest. A pod that follows a partner can count on one that needs none: that one is judged on its own. */
export function leastOf({ subject, moment }: Scene, group: Group): number {
  const arrives = ({ shape, state }: Cohort): boolean => state === 'new' && !shape.affinity;
  const isFollowed = subject.shape.affinity && moment === 'in the end' && group.cohorts.length > 0;
  const unplaced = isFollowed && group.cohorts.every(arrives) ? 0 : group.unplaced;
  return group.workload.asleepSince === undefined ? Math.max(0, group.size - group.pinned - unplaced) : 0;
}

/** The most that the loose pods of each group can add up to beside the subject. */
export function totalOf(scene: Scene, groups: Map<Group, Occupant[]>, measure: (shape: Shape) => number): number {
  return sum([...groups], ([group, members]) => {
    const greatest = largest(members, ({ shape }) => measure(shape));
    const all = sum(members, (member) => countOf(scene, member) * measure(member.shape));
    return greatest === 0 ? 0 : Math.min(all, mostOf(scene, group) * greatest);
  });
}

export const byGroup = (occupants: Occupant[]): Map<Group, Occupant[]> => groupBy(occupants, ({ group }) => group);

export const isOwnPartner = ({ affinity, marks }: Shape): boolean =>
  affinity !== undefined && marks.includes(affinity.mark);
