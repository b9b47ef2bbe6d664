import type { Rule } from '@planproof/kernel';
import { replicasOf } from '@planproof/testkit';
import { budgetsOf, lacksScale, minimumOf, podsUnder } from './budgets.js';
import { lostEndpoint } from './endpoints.js';
import type { Model } from './model.js';
import { canLeaveItsNode } from './scheduler.js';
import {
  type Breach,
  controllerOf,
  crashes,
  has,
  inPhase,
  isDeleted,
  isHealthy,
  isOutOfService,
  type Move,
  move,
  type Pod,
  podsOf,
  type State,
  staysHealthy,
  swapPod,
  withController,
} from './state.js';
import type { Workload } from './world.js';

/** Deletes, evicts or preempts a pod. Every loss of a healthy pod, and of its data, passes through here. */
export function remove(model: Model, state: State, event: string, pod: Pod): Move {
  const { workload, node, ordinal } = pod;
  const lingers = node && (has(state.dead, node) || !model.shortcuts[workload.index]?.endsAtOnce);
  let next = swapPod(state, pod, lingers ? inPhase(pod, 'terminating') : undefined);
  const { replicas, revision, boundAt, crashers } = controllerOf(state, workload);
  // Once a scale-down has removed the odd pod that crashed, nothing says that another will.
  const isOdd = crashes(pod) && workload.crashing.length < workload.part.on.length;
  if (isOdd && event === 'delete' && pod.revision === revision && workload.part.kind !== 'StatefulSet')
    next = withController(next, workload, { crashers: crashers - 1 });
  if (workload.part.kind === 'StatefulSet' && workload.part.deletesClaims && ordinal >= replicas)
    next = withController(next, workload, { boundAt: Object.assign([...boundAt], { [ordinal]: undefined }) });
  const breach = isHealthy(pod) ? (shortfall(next, pod) ?? lostEndpoint(model, next, workload)) : undefined;
  return move(event, pod, next, breach ?? lostData(model, state, event, pod));
}

/** Counts the pods that no step can take a workload below. Those of a node that is being removed do not count. */
export const steadyCount = (state: State, workload: Workload): number =>
  podsOf(state, workload).filter(staysHealthy).length;

export function minReadyOf(state: State, workload: Workload): number {
  if (workload.minReady !== 'majority') return workload.minReady;
  const { replicas } = controllerOf(state, workload);
  return Math.floor((workload.isAutoscaled ? replicas : Math.max(replicasOf(workload.part), replicas)) / 2) + 1;
}

export function shortfall(state: State, pod: Pod): Breach | undefined {
  const { workload } = pod;
  const breach = (rule: Rule, object = workload.object): Breach => ({ rule, object });
  // To take a pod that was going anyway costs nothing that was going to stay.
  const counts = pod.node?.isLeaving ? isHealthy : staysHealthy;
  const left = podsOf(state, workload).filter(counts).length;
  if (!isDeleted(state, workload)) {
    for (const budget of budgetsOf(state, pod)) {
      const isShort = podsUnder(budget, state).filter(counts).length < minimumOf(budget, state);
      const isIgnored = budget.isHandedOver || (workload.staysOnNode && lacksScale(budget));
      if (isShort && !isIgnored) return breach('budget', budget.object);
    }
    if (left < minReadyOf(state, workload)) return breach('budget');
  }
  const mustServe = workload.isService || (workload.part.kind === 'DaemonSet' && workload.write);
  return mustServe && left === 0 && !isOutOfService(state, workload) ? breach('never-zero') : undefined;
}

/** A scale-down gives up the pod, and its data with it. Any other removal is meant to bring the pod back. */
function lostData(model: Model, state: State, event: string, pod: Pod): Breach | undefined {
  const { workload, template, revision, ordinal, node } = pod;
  const { hostPath, ephemeral } = template.spec;
  if (!node || workload.mayLoseData || !(hostPath || ephemeral)) return undefined;
  const controller = controllerOf(state, workload);
  const isScaleDown = event === 'delete' && (revision === controller.revision || ordinal >= controller.replicas);
  const isLost = !isScaleDown && (ephemeral || canLeaveItsNode(model, state, pod));
  return isLost ? { rule: 'local-data', object: workload.object } : undefined;
}
