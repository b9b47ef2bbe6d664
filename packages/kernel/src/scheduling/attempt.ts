// One new pod that looks for a node, and all that can be in its way.
import { groupBy, largest, sum } from '../collections.js';
import { type Conflict, NO_DOMAIN, type Shape, type Spread } from '../formats/snapshot.js';
import { spend } from '../state/effort.js';
import { podsWithMarks, poolAt } from '../state/lookup.js';
import { needsSurge } from '../state/motion.js';
import type { Cohort, Group, Node, Pods, State } from '../state/state.js';
import { domainOf, isCordoned } from '../state/whereabouts.js';

/**
 * `in the end`: nothing else can move, so terminating pods are gone. A pod with no node then stays Pending.
 * `at once`: any moment before that. A pod with no node then may preempt.
 */
export type Moment = 'in the end' | 'at once';

export interface Question {
  readonly state: State;
  /** The pod is one of these. */
  readonly subject: Cohort;
  readonly moment: Moment;
}

export interface Attempt extends Question {
  /** The nodes of its pool that take new pods. */
  readonly open: readonly Node[];
  readonly conflicts: readonly (Term & Pick<Conflict, 'cause'>)[];
  readonly spreads: readonly SpreadTerm[];
  readonly affinities: readonly Term[];
}

/** The pods that one constraint counts, in the domains of its topology key. */
export interface Term {
  readonly topology: number;
  readonly marks: readonly number[];
  readonly pinnedByDomain: ReadonlyMap<number, number>;
  readonly loose: readonly Pods[];
}

/** The nodes and domains that a spread constraint counts: plugins/podtopologyspread/filtering.go. */
export interface EligibleDomains {
  readonly counted: ReadonlySet<Node>;
  readonly domains: readonly number[];
  /** False with fewer domains than `minDomains`: the lowest count is then taken as 0. */
  readonly hasMinimum: boolean;
}

export interface SpreadTerm extends Term, EligibleDomains {
  /** A domain refuses the pod once it holds this many more than the lowest. */
  readonly limit: number;
}

export function createAttempt(question: Question): Attempt {
  const { state, subject } = question;
  const { conflicts, spreads, affinity, marks } = subject.shape;
  const open = openNodes(state, subject.shape);
  spend(state, 10 * open.length * (1 + spreads.length));
  return {
    ...question,
    open,
    conflicts: conflicts.map((one) => ({ ...termOf(question, one.topology, one.marks), cause: one.cause })),
    affinities: affinity?.topologies.map((topology) => termOf(question, topology, [affinity.mark])) ?? [],
    spreads: spreads.map((spread) => {
      const eligible = eligibleDomains(state, spread);
      const limit = spread.maxSkew + (marks.includes(spread.mark) ? 0 : 1);
      return { ...termOf(question, spread.topology, [spread.mark], eligible.counted), ...eligible, limit };
    }),
  };
}

function termOf(question: Question, topology: number, marks: number[], counted?: ReadonlySet<Node>): Term {
  const selected = podsWithMarks(question.state, marks);
  const pinnedByDomain = new Map<number, number>();
  for (const { pinned, node } of selected) {
    if (!pinned || (counted && !counted.has(node))) continue;
    const domain = domainOf(question.state, topology, node);
    if (domain !== NO_DOMAIN) pinnedByDomain.set(domain, (pinnedByDomain.get(domain) ?? 0) + 1);
  }
  const loose = selected.filter((pods) => !pods.pinned && countOf(question, pods) > 0);
  return { topology, marks, pinnedByDomain, loose };
}

export function openNodes(state: State, { pool, toleratesCordon }: Shape): Node[] {
  return poolAt(state, pool).nodes.filter((node) => toleratesCordon || !isCordoned(node));
}

export function eligibleDomains(state: State, spread: Spread): EligibleDomains {
  const nodes = poolAt(state, spread.counted).nodes.filter((node) => !(spread.skipsCordoned && isCordoned(node)));
  const domains = [...new Set(nodes.map((node) => domainOf(state, spread.topology, node)))];
  return { counted: new Set(nodes), domains, hasMinimum: domains.length >= spread.minDomains };
}

/** The most of these loose pods that there are beside the subject. */
export function countOf({ subject, moment }: Question, pods: Pods): number {
  if (pods.state === 'terminating' && moment === 'in the end') return 0;
  return pods === subject ? pods.count - 1 : pods.count;
}

/** The most loose pods that a group has on nodes, beside the subject. */
export function mostOf({ subject, moment }: Question, group: Group): number {
  const { workload, size, pinned } = group;
  // A StatefulSet makes a pod only when the one of that name is gone. Other controllers do not wait.
  const waitsForOld = workload.facts.kind === 'statefulset' && size > 0;
  if (moment === 'at once' && !waitsForOld) return Infinity;
  const holdsSubject = group === subject.group && !needsSurge(workload);
  return Math.max(0, size - pinned - (holdsSubject ? 1 : 0));
}

/** The fewest. A pod with affinity can count on the arrival of one that has none, which is judged on its own. */
export function fewestOf({ subject, moment }: Question, group: Group): number {
  if (group.workload.summarisedAt !== undefined) return 0;
  // The pods of a rollout that wait for it can hold the very quota that it needs.
  const mayBeHeldBack = ({ charges }: Shape): boolean =>
    subject.group.workload.change === 'rollout' &&
    charges.some(({ quota }) => subject.shape.charges.some((own) => own.quota === quota));
  const arrives = ({ shape, state }: Cohort): boolean => state === 'new' && !shape.affinity && !mayBeHeldBack(shape);
  const isAwaited = subject.shape.affinity && moment === 'in the end' && group.cohorts.length > 0;
  const unplaced = isAwaited && group.cohorts.every(arrives) ? 0 : group.unplaced;
  return Math.max(0, group.size - group.pinned - unplaced);
}

export const byGroup = (all: readonly Pods[]): Pods[][] => [...groupBy(all, ({ group }) => group).values()];

/** The most that these loose pods, a list for each group, can add up to beside the subject. */
export function totalOf(question: Question, groups: readonly Pods[][], measure: (shape: Shape) => number): number {
  return sum(groups, (members) => {
    const greatest = largest(members, ({ shape }) => measure(shape));
    const group = members[0]?.group;
    if (!group || greatest === 0) return 0;
    const all = sum(members, (pods) => countOf(question, pods) * measure(pods.shape));
    return Math.min(all, mostOf(question, group) * greatest);
  });
}

export const matchesOwnAffinity = ({ affinity, marks }: Shape): boolean =>
  affinity !== undefined && marks.includes(affinity.mark);
