import { healthyUnder, minimumOf } from './admission.js';
import type { Model } from './model.js';
import {
  type Breach,
  controllerOf,
  has,
  healthyCount,
  inPhase,
  isHealthy,
  type Move,
  move,
  type Pod,
  type State,
  swapPod,
} from './state.js';

/** Deletes or evicts a pod. Every loss of a healthy pod passes through here. */
export function remove(model: Model, state: State, event: string, pod: Pod): Move {
  const lingers = pod.node && (has(state.dead, pod.node) || !model.shortcuts[pod.workload.index]?.endsAtOnce);
  const next = swapPod(state, pod, lingers ? inPhase(pod, 'terminating') : undefined);
  return move(event, pod, next, isHealthy(pod) ? shortfall(next, pod) : undefined);
}

function shortfall(state: State, { workload }: Pod): Breach | undefined {
  for (const budget of workload.budgets)
    if (healthyUnder(budget, state) < minimumOf(budget, state)) return { rule: 'budget', object: budget.object };
  if (!workload.isService || healthyCount(state, workload) > 0) return undefined;
  const excused = controllerOf(state, workload).replicas === 0 ? workload.mayScaleToZero : workload.mayHaveDowntime;
  return excused ? undefined : { rule: 'never-zero', object: workload.object };
}
