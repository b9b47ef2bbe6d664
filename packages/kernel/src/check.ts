import { digestOf } from './digest.js';
import { explain } from './explanation/certain.js';
import type { RequestedGoal } from './formats/goal.js';
import { type Plan, planSchema, type Step } from './formats/plan.js';
import type { PolicyInput } from './formats/policy.js';
import type { Snapshot } from './formats/snapshot.js';
import type { Verdict } from './formats/verdict.js';
import { RULES } from './rules/all.js';
import type { Place, PlacedStep } from './rules/rule.js';
import { acceptedIn, createGivens, type Givens } from './state/givens.js';
import type { SnapshotIndex } from './state/snapshot-index.js';
import { stop } from './steps/wait.js';
import { type Outcome, outcomeOf } from './verdict/outcome.js';
import { provePreempting } from './verdict/placeholders.js';
import { Simulation, type SimulationOptions } from './verdict/simulation.js';

export interface CheckInput {
  snapshot: Snapshot;
  plan: Plan;
  policy?: PolicyInput | undefined;
  request?: RequestedGoal | undefined;
}

export interface CheckOptions extends SimulationOptions {
  /** From `indexSnapshot`, to save its cost in each of many checks. The snapshot must not have changed since. */
  index?: SnapshotIndex | undefined;
}

/** Proves that a plan breaks no rule in any run that Kubernetes allows, or says why it cannot. */
export function check(input: CheckInput, options: CheckOptions = {}): Verdict {
  const { plan, givens } = parse(input, options);
  return provePreempting(givens, plan.steps, (assumed) => provePlan(assumed, plan, input.request, options));
}

function provePlan(
  givens: Givens,
  plan: Plan,
  request: RequestedGoal | undefined,
  options: SimulationOptions,
): Verdict {
  const { steps, rollback } = plan;
  const simulation = new Simulation(givens, steps, options);
  const { state, record } = simulation;

  const written = [...placed(steps, 0), ...placed(rollback ?? [], 0, { inRollback: true })];
  for (const rule of RULES) record.add(rule.steps?.(written, givens) ?? []);
  for (const rule of RULES) record.add(rule.plan?.(plan, givens, request) ?? []);

  simulation.runSteps(steps);
  simulation.run(stop(state));
  simulation.run([{ kind: 'completes', plan }]);
  const outcome = outcomeOf(simulation, steps);

  if (rollback) {
    state.clock.rollbackAfter = state.clock.now;
    record.place = { inRollback: true };
    simulation.runSteps(rollback);
    simulation.run(stop(state));
  }
  return verdictOf(simulation, outcome, written, digestsOf(givens, plan, request));
}

/**
 * Proves only `plan.steps.slice(from, to)`, from a snapshot of the cluster at rest before them. It is for a plan
 * under way that `check` has proved, so the goal, the request and the rollback are not judged again.
 */
export function checkSteps(input: CheckInput, from: number, to = Infinity): Verdict {
  const { plan, givens } = parse(input, {});
  return provePreempting(givens, plan.steps, (assumed) => proveSteps(assumed, plan, from, to));
}

function proveSteps(givens: Givens, plan: Plan, from: number, to: number): Verdict {
  const steps = plan.steps.slice(from, to);
  const simulation = new Simulation(givens, plan.steps);
  Object.assign(simulation.state.clock, { now: from, startedAt: from });

  const written = placed(steps, from);
  for (const rule of RULES) simulation.record.add(rule.steps?.(written, givens) ?? []);
  simulation.runSteps(steps);
  if (to >= plan.steps.length) simulation.run(stop(simulation.state));
  return verdictOf(simulation, outcomeOf(simulation, plan.steps), written, digestsOf(givens, plan));
}

/** A step that is not understood must never pass. */
function parse(input: CheckInput, { index }: CheckOptions): { plan: Plan; givens: Givens } {
  const plan = planSchema.parse(input.plan);
  return { plan, givens: createGivens(input, `plan/${plan.metadata.name}`, acceptedIn(plan.goal), index) };
}

function placed(steps: readonly Step[], after: number, place: Place = {}): PlacedStep[] {
  return steps.map((step, index) => ({ step, place: { step: after + index + 1, ...place } }));
}

function digestsOf({ snapshot, policy }: Givens, plan: Plan, request?: RequestedGoal): Verdict['digests'] {
  const asked = request && { request: digestOf({ goal: request.goal, mayAlso: request.mayAlso ?? [] }) };
  return { snapshot: snapshot.digest, plan: digestOf(plan), policy: digestOf(policy), ...asked };
}

function verdictOf(
  { state, record }: Simulation,
  outcome: Outcome,
  steps: readonly PlacedStep[],
  digests: Verdict['digests'],
): Verdict {
  const { result, breaches, unknowns, assumptions } = record.list();
  const failures = explain(breaches, { index: state.index, steps, unknowns });
  return { result, failures, unknowns, ...outcome, assumptions, absentKinds: state.snapshot.absentKinds, digests };
}
