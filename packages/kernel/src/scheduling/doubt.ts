// Whether a new pod finds a node in any order of scheduling. Each proof is sound and none is complete: cheap ones first.
import { at, groupBy } from '../collections.js';
import type { Refusal } from '../formats/verdict.js';
import { needsSurge } from '../state/motion.js';
import { timesFitting } from '../state/whereabouts.js';
import { type Attempt, createAttempt, type Question } from './attempt.js';
import { hasNodeInBulk } from './bulk.js';
import { contendersFor, hasNodeAgainstAll, hasNodeByCounting } from './counting.js';
import { fitsEmptyNode } from './empty-node.js';
import { type Binding, filtersFor, type Objection } from './filters.js';
import { findBlockingPlacement } from './search.js';

/** No proof holds. */
export interface Doubt {
  readonly attempt: Attempt;
  /** A placement of the other pods that leaves no node, if the search was small enough to find one. */
  readonly blocking: readonly Binding[] | undefined;
}

export function findDoubt(question: Question): Doubt | undefined {
  const { state, subject, moment } = question;
  const isNew = subject.state === 'new';
  if (isNew && (fitsEmptyNode(state, subject.shape, moment) || hasNodeInBulk(state, subject))) return undefined;

  const attempt = createAttempt(question);
  const roomy = attempt.open.filter((node) => timesFitting(subject.shape.requests, node.free) > 0);
  if (isNew && hasNodeAgainstAll(attempt, roomy)) return undefined;
  if (state.loose.all.size > state.effort.mostToCount) return { attempt, blocking: undefined };
  const contenders = contendersFor(attempt, roomy);
  if (hasNodeByCounting(attempt, roomy, contenders)) return undefined;

  const blocking = findBlockingPlacement(attempt, roomy, contenders);
  return blocking === 'none' ? undefined : { attempt, blocking: blocking === 'too many' ? undefined : blocking };
}

/** Why the nodes refuse the pod, counted as in the scheduler's own event. */
export function refusalsOf({ attempt, blocking }: Doubt): Refusal[] {
  const { state, subject, open, conflicts, spreads } = attempt;
  const { group, shape } = subject;
  const heldBySurge = needsSurge(group.workload) ? group.pods.map((pod) => ({ pods: pod, node: pod.node })) : [];
  const objectionOf = filtersFor(attempt, blocking ?? heldBySurge);
  // A node that is free in this placement can be taken in another.
  const conflict = conflicts.find(({ loose }) => loose.length > 0);
  const canBeTaken: Objection = { cause: conflict?.cause ?? (spreads.length > 0 ? 'spread' : 'resource') };
  const objections = open.map((node) => objectionOf(node) ?? canBeTaken);
  const byCause = groupBy(objections, ({ cause, name }) => `${cause} ${name}`);

  const pool = at(state.snapshot.pools, shape.pool);
  const cordoned: Refusal = { cause: 'cordoned', nodes: pool.nodes.length - open.length };
  const byFilters = [...byCause.values()].map((alike) => ({ ...at(alike, 0), nodes: alike.length }));
  return [...pool.refusals, cordoned, ...byFilters].filter((refusal) => refusal.nodes > 0);
}
