import type { RequestedGoal } from './formats/goal.js';
import { type Plan, planSchema } from './formats/plan.js';
import { type PolicyInput, policySchema } from './formats/policy.js';
import type { Snapshot } from './formats/snapshot.js';
import type { Verdict } from './formats/verdict.js';
import { createWorld } from './model/create.js';
import { type World, withinWorkLimit } from './model/state.js';
import { outcomeOf, verdictOf } from './outcome.js';
import { checkFrame, checkFroms, checkGoalNames, checkRestored } from './rules/frame.js';
import { checkRequest } from './rules/request.js';
import { simulate } from './simulate.js';
import { worstDrainsOf } from './steps/sleep.js';
import { checkSettled } from './steps/wait.js';

export interface CheckInput {
  snapshot: Snapshot;
  plan: Plan;
  policy?: PolicyInput | undefined;
  request?: RequestedGoal | undefined;
}

export interface CheckOptions {
  /** Beyond this many loose pods and cohorts, those that can are summed up: steps/sleep.ts. */
  awakeLimit?: number;
}

/** Proves that a plan breaks no rule in any run that Kubernetes allows, or says why it cannot. */
export function check(input: CheckInput, options: CheckOptions = {}): Verdict {
  const { snapshot, request } = input;
  const { world, plan } = prepare(input, options);
  const { findings, policy, planObject } = world;
  if (plan.snapshot !== undefined && plan.snapshot !== snapshot.digest)
    findings.fail('snapshot-differs', planObject, { needed: plan.snapshot, found: snapshot.digest });
  if (policy.limits.requireRollback && !plan.rollback) findings.fail('rollback-required', planObject);
  if (request) checkRequest(findings, plan.goal, request);
  checkFroms(world, [...plan.goal, ...(request?.goal ?? [])]);

  withinWorkLimit(world, () => {
    simulate(world, plan.steps);
    checkSettled(world);
    checkFrame(world, plan);
    checkGoalNames(world, plan.goal);
  });
  const outcome = outcomeOf(world, plan);
  withinWorkLimit(world, () => {
    if (!plan.rollback) return;
    findings.place = { inRollback: true };
    simulate(world, plan.rollback);
    checkSettled(world);
    checkRestored(world, plan);
  });
  return verdictOf(world, plan, outcome, request);
}

/**
 * Proves only `plan.steps.slice(from, to)`, from a snapshot of the cluster at rest before them. It is for a plan
 * under way that `check` has proved, so the goal, the request and the rollback are not judged again.
 */
export function checkSteps(input: CheckInput, from: number, to = Infinity): Verdict {
  const { world, plan } = prepare(input, {});
  world.now = from;
  world.findings.place = { step: from };
  withinWorkLimit(world, () => {
    simulate(world, plan.steps.slice(from, to));
    if (to >= plan.steps.length) checkSettled(world);
  });
  return verdictOf(world, plan, outcomeOf(world, plan));
}

function prepare(input: CheckInput, { awakeLimit = 200 }: CheckOptions): { world: World; plan: Plan } {
  // A caller's types prove nothing, and a step that is not understood must never pass.
  const [plan, policy] = [planSchema.parse(input.plan), policySchema.parse(input.policy ?? {})];
  const [worstDrains, planObject] = [worstDrainsOf(plan.steps), `plan/${plan.metadata.name}`];
  const world = createWorld({ snapshot: input.snapshot, policy, awakeLimit, worstDrains, planObject }, plan);
  world.findings.assume('no-node-fails');
  world.findings.assume('no-other-change');
  return { world, plan };
}
