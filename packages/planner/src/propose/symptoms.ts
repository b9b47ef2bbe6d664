// The kernel's findings, sorted by what the planner can do about them.
import type { Failure, Reason, Rule, Trigger, Unknown } from '@planproof/kernel';

export type Finding = Failure | Unknown;
type Test = (finding: Finding) => boolean;

export const causeOf = (finding: Finding): Reason | Trigger => ('reason' in finding ? finding.reason : finding.trigger);

const isOneOf =
  (causes: (Reason | Trigger)[]): Test =>
  (finding) =>
    causes.includes(causeOf(finding));

/** A floor above one pod is the policy's `minReady`, which no downtime lifts. */
export const isBelowMinReady: Test = (finding) =>
  'reason' in finding &&
  (finding.reason === 'below-min-ready' || (finding.reason === 'floor-blocks' && finding.needed !== undefined));
export const isOutage: Test = (finding) =>
  isOneOf(['no-ready-pod', 'floor-blocks'])(finding) && !isBelowMinReady(finding);
export const isDataLoss: Test = isOneOf(['empty-dir', 'node-data', 'claim-deleted']);
export const isTooFewPods: Test = isOneOf([
  'no-ready-pod',
  'floor-blocks',
  'below-minimum',
  'below-min-ready',
  'budget-blocks',
  'admission-webhook',
  'webhook-down',
]);
export const isNoPlace: Test = isOneOf(['no-room', 'no-node', 'preempts', 'moving-affinity']);
export const isNoQuota: Test = isOneOf(['quota-exceeded']);
/** A drain cannot evict such a pod, but its controller can replace it. */
export const isUnevictable: Test = isOneOf(['budgets-overlap', 'budget-has-no-scale', 'eviction-webhook']);

const FIXED_RULES: Rule[] = ['input', 'scope', 'protected', 'request'];
const hasFixedCause = isOneOf([
  'bare-pod',
  'node-not-ready',
  'pod-stuck',
  'pod-returns',
  'scale-to-zero',
  'from-differs',
  'digest-required',
  'paused',
  'on-delete',
  'partition',
  'autoscaler',
  'gitops',
  'operator',
  'unknown-owner',
  'other-scheduler',
  'resource-claims',
]);

/** No other order of steps would mend it. */
export const isFixed: Test = (finding) =>
  hasFixedCause(finding) || ('rule' in finding && FIXED_RULES.includes(finding.rule));

/** The workloads that a finding is about: for a budget, its members. */
export const subjectsOf = (finding: Finding): string[] =>
  finding.object.startsWith('budget/') && 'related' in finding ? (finding.related ?? []) : [finding.object];
