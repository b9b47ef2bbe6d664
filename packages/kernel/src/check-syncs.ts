import { at } from './collections.js';
import { digestOf } from './digest.js';
import { isCertain } from './explanation/of-syncs.js';
import { objectsOf, type Step, stepSchema } from './formats/plan.js';
import type { PolicyInput } from './formats/policy.js';
import type { Snapshot } from './formats/snapshot.js';
import type { SyncFacts, SyncStep } from './formats/sync.js';
import type { Verdict } from './formats/verdict.js';
import { RULES } from './rules/all.js';
import { fail, unknown } from './rules/rule.js';
import { createGivens } from './state/givens.js';
import { workloadNamed } from './state/lookup.js';
import { runStep } from './steps/run.js';
import { sync } from './steps/sync.js';
import { stop } from './steps/wait.js';
import { withPodsReplaced } from './verdict/on-delete.js';
import { outcomeOf } from './verdict/outcome.js';
import { Simulation } from './verdict/simulation.js';

export interface SyncInput {
  /** The two come from one run of the reader. */
  snapshot: Snapshot;
  syncs: readonly SyncFacts[];
  /** Each sync once and in order, among any other steps. */
  steps: readonly (Step | SyncStep)[];
  policy?: PolicyInput | undefined;
  /** The objects whose deletion, downtime or loss of data a person accepts. */
  accept?: readonly string[] | undefined;
}

/** As `check`, for steps among which are syncs. They have no goal, so the rules that read one do not apply. */
export function checkSyncs(input: SyncInput): Verdict {
  const verdict = simulate(input);
  return verdict.result === 'Refuted'
    ? verdict
    : withPodsReplaced(verdict, input.syncs, (syncs) => simulate({ ...input, syncs }));
}

function simulate(input: SyncInput): Verdict {
  const { snapshot, syncs, accept = [] } = input;
  const steps = input.steps.map((step) => (step.op === 'sync' ? step : stepSchema.parse(step)));
  const order = steps.flatMap((step) => (step.op === 'sync' ? step.sync : []));
  if (order.join() !== [...syncs.keys()].join()) throw new Error('each sync must be a step once, and in order');
  const placed = steps.flatMap((step, index) => (step.op === 'sync' ? [] : { step, place: { step: index + 1 } }));
  const others = placed.map(({ step }) => step);
  const accepted = new Set(
    accept.flatMap((object) => ['downtime', 'deleted', 'dataLoss'].map((harm) => `${harm} ${object}`)),
  );
  const givens = createGivens(input, 'plan/sync', accepted);
  // A summary rests on templates and budgets that stay as they are.
  const simulation = new Simulation(givens, others, { summariseAbove: Infinity });
  const { state, record } = simulation;

  for (const rule of RULES) record.add(rule.steps?.(placed, givens) ?? []);
  for (const [index, step] of steps.entries()) {
    simulation.tick();
    if (index === 0) simulation.run([{ kind: 'schedules', inDrain: false }]);
    if (step.op === 'sync') {
      if (others.some(({ op }) => op !== 'wait')) record.add(autoscaledIn(at(syncs, step.sync)));
      simulation.run(sync(state, step, at(syncs, step.sync)));
      continue;
    }
    const absent = objectsOf(step).filter((object) => workloadNamed(state, object)?.facts.absent);
    if (absent.length > 0) record.add(absent.map((object) => fail('missing-object', object)));
    else simulation.run(runStep(state, step));
  }
  simulation.run(stop(state));

  const { result, breaches, unknowns, assumptions } = record.list();
  const onlySync = steps.length === 1 ? syncs[0] : undefined;
  return {
    result,
    failures: breaches.map((breach) => ({ ...breach, certain: isCertain(breach, snapshot, onlySync) })),
    unknowns,
    ...outcomeOf(simulation, others),
    assumptions,
    absentKinds: snapshot.absentKinds,
    digests: { snapshot: snapshot.digest, plan: digestOf({ steps, syncs, accept }), policy: digestOf(givens.policy) },
  };
}

/** The pods that an autoscaler adds are followed for a drain only at the range and template of the snapshot. */
function autoscaledIn({ workloads }: SyncFacts): ReturnType<typeof unknown>[] {
  return workloads.flatMap(({ to: { object, autoscaler }, isWritten }) =>
    autoscaler && isWritten ? unknown(object, { trigger: 'autoscaler', name: autoscaler.name }) : [],
  );
}
