/** Which new pods the API server lets through, and which of them a kubelet can run. */
import { type Form, isInForce, type Written } from './forms.js';
import { has, type Pod, type State } from './state.js';
import type { Template } from './template.js';
import type { Workload } from './world.js';

export const allExist = (moment: Written, needs: Form[][]): boolean =>
  needs.every((forms) => forms.some((form) => isInForce(moment, form)));

export const findsAllItNeeds = (moment: Written, { neededToExist, neededToStart }: Template): boolean =>
  allExist(moment, neededToExist) && allExist(moment, neededToStart);

export const admits = (state: State, workload: Workload, template: Template): boolean =>
  allExist(state, template.neededToExist) && fitsQuotas(state, workload, template);

/** pkg/quota/v1/evaluator/core/pods.go: a pod is charged until its grace period ends, and must request what is limited. */
export function fitsQuotas(state: State, { quotas, namespace }: Workload, template: Template): boolean {
  if (quotas.length === 0) return true;
  const isOverdue = (pod: Pod): boolean =>
    ['terminating', 'leaving'].includes(pod.phase) && !!pod.node && has(state.dead, pod.node);
  const others = state.pods.filter((pod) => pod.workload.namespace === namespace && !isOverdue(pod));
  const charged = [template, ...others.map((pod) => pod.template)];
  const within = (resource: 'cpu' | 'memory', hard: number | undefined): boolean =>
    hard === undefined ||
    (template.spec[resource] !== 0 && charged.reduce((sum, each) => sum + each[resource], 0) <= hard);
  return quotas
    .filter((quota) => isInForce(state, quota))
    .every(
      ({ part: { pods = Infinity, cpu, memory } }) =>
        charged.length <= pods && within('cpu', cpu) && within('memory', memory),
    );
}
