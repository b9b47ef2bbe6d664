import { accepted } from './accepted.js';
import { admission } from './admission.js';
import { assertions } from './assertions.js';
import { assumptions } from './assumptions.js';
import { budget } from './budget.js';
import { cautions } from './cautions.js';
import { cordonFirst } from './cordon-first.js';
import { daemonPlacement } from './daemon-placement.js';
import { deletions } from './deletions.js';
import { endpoints } from './endpoints.js';
import { frame } from './frame.js';
import { input } from './input.js';
import { limits } from './limits.js';
import { localData } from './local-data.js';
import { minReady } from './min-ready.js';
import { neverZero } from './never-zero.js';
import { noOrphans } from './no-orphans.js';
import { oneChangeAtATime } from './one-change-at-a-time.js';
import { owners } from './owners.js';
import { placement } from './placement.js';
import { preemption } from './preemption.js';
import { evictionAllowed } from './progress/eviction-allowed.js';
import { orderedReady } from './progress/ordered-ready.js';
import { podsLeave } from './progress/pods-leave.js';
import { podsStart } from './progress/pods-start.js';
import { rolloutEnds } from './progress/rollout-ends.js';
import { standby } from './progress/standby.js';
import { quota } from './quota.js';
import { references } from './references.js';
import { request } from './request.js';
import { rollback } from './rollback.js';
import type { Rule } from './rule.js';
import { scope } from './scope.js';
import { settled } from './settled.js';
import { tiedPods } from './tied-pods.js';
import { unfitNodes } from './unfit-nodes.js';
import { unmodelled } from './unmodelled.js';
import { volumes } from './volumes.js';
import { webhooks } from './webhooks.js';

/** The order decides only which of two failures of one rule and object a verdict shows. */
export const RULES: readonly Rule[] = [
  input,
  scope,
  limits,
  request,
  frame,
  rollback,
  assertions,
  accepted,
  deletions,
  cordonFirst,
  noOrphans,
  localData,
  neverZero,
  budget,
  minReady,
  endpoints,
  references,
  admission,
  quota,
  volumes,
  unfitNodes,
  placement,
  tiedPods,
  daemonPlacement,
  preemption,
  evictionAllowed,
  standby,
  podsLeave,
  podsStart,
  rolloutEnds,
  orderedReady,
  settled,
  // These never refute.
  unmodelled,
  owners,
  oneChangeAtATime,
  webhooks,
  assumptions,
  cautions,
];
