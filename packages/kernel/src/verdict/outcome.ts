// What a plan does to each workload, and who must approve it.
import { largest, smallest } from '../collections.js';
import { settingKey } from '../formats/goal.js';
import { nameOf } from '../formats/names.js';
import type { Step } from '../formats/plan.js';
import { approvalReasons } from '../formats/policy.js';
import type { Verdict, WorkloadOutcome } from '../formats/verdict.js';
import { matchesAny } from '../globs.js';
import { changesOf, firstValue, type Value } from '../rules/settings.js';
import { keptByBudget } from '../state/budgets.js';
import { floorAt, hasScale, isHandedOver } from '../state/givens.js';
import { readyInSnapshot } from '../state/snapshot-index.js';
import type { State, Workload } from '../state/state.js';
import type { Simulation } from './simulation.js';

export type Outcome = Pick<Verdict, 'workloads' | 'harms' | 'approval'>;

/** Take it before the rollback runs. */
export function outcomeOf(simulation: Simulation, steps: readonly Step[]): Outcome {
  const { state } = simulation;
  const inSnapshotOrder = [...state.loaded.workloads].sort(([a], [b]) => a - b).map(([, workload]) => workload);
  const disturbed = inSnapshotOrder.filter(({ timeline }) => timeline !== undefined);
  const harms = simulation.record.listHarms();
  const acceptsHarm = state.accepted.size > 0 || harms.some(({ acceptedBy }) => acceptedBy === 'step');
  return {
    workloads: disturbed.flatMap((workload) => workloadOutcome(simulation, workload) ?? []),
    ...(harms.length > 0 && { harms }),
    approval: [...approvalFor(state, steps, disturbed), ...(acceptsHarm ? (['harm'] as const) : [])],
  };
}

function workloadOutcome({ state, record }: Simulation, workload: Workload): WorkloadOutcome | undefined {
  const { facts, budgets, bounds, replicas } = workload;
  const losesData = record.volumesLostBy(facts.object);
  const serves = hasScale(facts) || facts.rollout || facts.kind === 'other';
  if (!serves && losesData.length === 0 && budgets.length === 0) return undefined;
  const timeline = [...(workload.timeline ?? [])];
  const readyBefore = readyInSnapshot(facts);
  const lowestReady = Math.min(
    readyBefore,
    smallest(timeline, ({ ready }) => ready),
  );
  const byBudget = largest(
    budgets.filter((one) => !isHandedOver(state, one.facts)),
    (budget) => smallest(bounds, (bound) => keptByBudget(budget, workload, bound)),
  );
  const floor = Math.max(byBudget, replicas > 0 ? floorAt(state, facts, replicas) : 0);
  return { object: facts.object, readyBefore, lowestReady, floor, timeline, losesData };
}

function approvalFor(state: State, steps: readonly Step[], disturbed: readonly Workload[]): Verdict['approval'] {
  const { policy } = state;
  const has = (op: Step['op']): boolean => steps.some((step) => step.op === op);
  const applies = {
    always: true,
    drain: has('drain') || has('maintain'),
    critical: disturbed.some(({ facts }) => matchesAny(policy.criticalWorkloads, nameOf(facts.object))),
    'scale-down': scalesDown(state, steps),
    image: has('set-image'),
  };
  return approvalReasons.filter((reason) => policy.approvalRequiredFor.includes(reason) && applies[reason]);
}

function scalesDown({ index }: State, steps: readonly Step[]): boolean {
  const counts = new Map<string, Value>();
  for (const change of steps.filter(({ op }) => op === 'scale').flatMap(changesOf)) {
    const before = counts.get(settingKey(change)) ?? firstValue(index, change) ?? 0;
    if (change.to < before) return true;
    counts.set(settingKey(change), change.to);
  }
  return false;
}
