// Whether an approval covers a wave. With the kernel's verdict, this is all that stands between a planner and the cluster.

import {
  acceptsHarm,
  type GoalEntry,
  type Harm,
  nodesOf,
  objectOf,
  type Plan,
  type Snapshot,
  type Step,
  type Verdict,
} from '@planproof/kernel';
import { EXCESS, tell } from '@planproof/report/messages';
import type { Terms } from '../approval.js';

export interface Offer {
  nodes: string[];
  plan: Plan;
}

export interface Allowance {
  terms: Terms;
  /** The nodes that may be in this wave, and how many of them. */
  candidates: string[];
  width: number;
  maintains: boolean;
}

/** The goal entry that accepts each harm which needs a person's word. */
const ACCEPTED_AS: Partial<Record<Harm['kind'], GoalEntry['field']>> = {
  downtime: 'downtime',
  'scaled-to-zero': 'downtime',
  'pod-lost': 'deleted',
  'claims-deleted': 'dataLoss',
  'data-lost': 'dataLoss',
};

const names = ({ accepted }: Terms, field: GoalEntry['field'], object: string): boolean =>
  accepted.some((entry) => entry.field === field && objectOf(entry) === object);

/** In words, what a wave would do that is not approved. The kernel's `frame` rule holds its steps to its goal. */
export function excessOf(offer: Offer, allowance: Allowance, snapshot: Snapshot): string | undefined {
  const { nodes, plan } = offer;
  const { terms, candidates, width, maintains } = allowance;
  if (nodes.length === 0 || nodes.length > width) return tell(EXCESS.width, { count: nodes.length, width });
  const stranger = nodes.find((node) => !candidates.includes(node));
  if (stranger) return tell(EXCESS.node, { object: `node/${stranger}` });

  const step = plan.steps.find((one) => !isAllowedStep(one, nodes, terms));
  if (step) return tell(EXCESS.step, { step: [step.op, ...nodesOf(step)].join(' ') });
  const worked = plan.steps.flatMap((one) => (one.op === 'maintain' ? nodesOf(one) : []));
  if (String(worked.toSorted()) !== String(maintains ? nodes.toSorted() : [])) {
    return tell(EXCESS.maintenance, { maintains });
  }
  const cordoned = new Set(snapshot.nodes.flatMap(({ name, unschedulable }) => (unschedulable ? name : [])));
  const endsCordoned = (node: string): boolean => cordoned.has(node) || (terms.retire && nodes.includes(node));
  const entry = plan.goal.find((one) => {
    if (one.field === 'unschedulable') return one.to !== endsCordoned(one.node);
    if (one.field === 'drained' || one.field === 'maintained') return !nodes.includes(one.node);
    return one.field !== 'restarted' && !(acceptsHarm(one) && names(terms, one.field, objectOf(one)));
  });
  if (entry) return tell(EXCESS.entry, { field: entry.field, object: objectOf(entry) });

  const has = (field: GoalEntry['field'], node: string): boolean =>
    plan.goal.some((one) => one.field === field && objectOf(one) === `node/${node}`);
  const short = nodes.find((node) => !has('drained', node) || (terms.retire && !has('unschedulable', node)));
  return short && tell(EXCESS.short, { object: `node/${short}`, retire: terms.retire });
}

function isAllowedStep(step: Step, wave: string[], terms: Terms): boolean {
  const allowed = step.op === 'drain' || step.op === 'maintain' ? wave : terms.nodes;
  return step.op !== 'set-image' && nodesOf(step).every((node) => allowed.includes(node));
}

/** A step can accept harm too, and a pod that comes to a node later can bring some. */
export function unapprovedHarmOf({ harms = [] }: Verdict, terms: Terms): string | undefined {
  const harm = harms.find(({ kind, object, acceptedBy }) => {
    const field = ACCEPTED_AS[kind];
    return field && acceptedBy !== 'policy' && acceptedBy !== 'goal' && !names(terms, field, object);
  });
  return harm && tell(EXCESS.harm, { kind: harm.kind, object: harm.object });
}
