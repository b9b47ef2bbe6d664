import { type StepOf, waitsForAll } from '../formats/plan.js';
import { comeToRest, isAtRest, movingCohorts, recordReady } from '../state/motion.js';
import type { Cohort, State, Workload } from '../state/state.js';
import type { Effects } from './effects.js';

export function awaitedBy({ motion }: State, step: StepOf<'wait'>, named: readonly Workload[]): Workload[] {
  if (waitsForAll(step)) return [...new Set([...motion.workloads, ...motion.returning])];
  return named.filter((one) => motion.workloads.has(one));
}

export function* wait(state: State, step: StepOf<'wait'>, named: readonly Workload[]): Effects {
  const { clock, motion } = state;
  const wasAtRest = isAtRest(state);
  const awaited = awaitedBy(state, step, named);
  yield* awaitPods(state, awaited);
  for (const workload of awaited) {
    comeToRest(state, workload, clock.now);
    recordReady(workload, clock.now + 1);
  }
  if (!waitsForAll(step) && !isAtRest(state)) return;

  clock.restedAt = clock.now;
  if (wasAtRest) return;
  for (const cohorts of state.classes.values()) cohorts.until = Math.min(cohorts.until, clock.now);
  motion.emptyNodes.clear();
  motion.vacated = undefined;
}

/** Pods that nothing waits for must still find a node. */
export function* stop(state: State): Effects {
  yield { kind: 'stops' };
  yield* awaitPods(state, [...state.motion.workloads]);
}

/** To wait for a pod is to wait for all that it needs. */
export function* awaitPods(state: State, awaited: readonly Workload[]): Effects {
  if (awaited.length === 0) return;
  const hasAffinity = awaited.flatMap(movingCohorts).some(({ shape }) => shape.affinity);
  const needed = [...state.motion.workloads].filter(
    (other) => hasAffinity || other.newDaemons || holdsQuota(other) || barsPods(other),
  );
  const workloads = [...new Set([...awaited, ...needed])];
  const cohorts = workloads.flatMap(movingCohorts).filter((cohort) => isWanted(cohort) && isModelled(cohort));
  yield { kind: 'awaits', workloads, cohorts };
}

/** Other pods have a finding from when they were made, and where they land decides nothing. */
export const isModelled = ({ shape, group }: Cohort): boolean =>
  !group.workload.unknown && !shape.unknown && !shape.refused;

const isWanted = ({ group }: Cohort): boolean => group.size > group.pinned;

/** Quotas are judged as if each rollout had ended, so one whose surge pods are charged must be able to. */
const holdsQuota = (workload: Workload): boolean =>
  workload.change === 'rollout' && movingCohorts(workload).some(({ shape }) => shape.charges.length > 0);

/** No pod is made while a webhook's backend is down: admission/plugin/webhook/validating/dispatcher.go. */
const barsPods = ({ facts, bounds }: Workload): boolean =>
  facts.webhook !== undefined && bounds.some(({ ready }) => ready === 0);
