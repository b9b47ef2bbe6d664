// Whether a workload's pods are endpoints of one form of a Service port.
import type { Shape } from '../formats/snapshot.js';
import { podsOf } from './pods.js';
import type { Workload } from './state.js';

const isEndpoint = ({ shape }: { shape: Shape }, form: number): boolean => shape.serves?.includes(form) === true;

/** In some run. A cohort has been ready, or can be by now. */
export function hasReadyEndpoint({ groups, newDaemons }: Workload, form: number): boolean {
  const mayBeReady = ({ state }: { state: string }): boolean =>
    state === 'ready' || state === 'new' || newDaemons !== undefined;
  return groups.flatMap(podsOf).some((pods) => mayBeReady(pods) && pods.count > 0 && isEndpoint(pods, form));
}

/** Once it is at rest. Only a rollout replaces the pods that are not Ready now. */
export const willServe = ({ groups, change, replicas, unready }: Workload, form: number): boolean =>
  (change === 'rollout' || replicas > unready) &&
  groups.some(
    (group) =>
      group.size > 0 &&
      ((isEndpoint(group.variant, form) && podsOf(group).some((pods) => isEndpoint(pods, form))) ||
        group.pods.some((pod) => pod.pinned && isEndpoint(pod, form))),
  );

/** Each pod that it has, or is getting. */
export const servesWholly = ({ groups, replicas }: Workload, form: number): boolean =>
  replicas > 0 && groups.flatMap(podsOf).every((pods) => isEndpoint(pods, form));

/** In every run, from now until it is at rest. An autoscaler can remove any one pod, so only its count says that. */
export function keepsEndpoint(workload: Workload, form: number): boolean {
  const { groups, bounds } = workload;
  if (servesWholly(workload, form) && bounds.every(({ ready }) => ready > 0)) return true;
  const staying = groups
    .flatMap(({ pods }) => pods)
    .filter(({ pinned, state, node }) => pinned && state === 'ready' && !node.facts.leaving);
  return bounds.length === 1 && staying.some((pod) => isEndpoint(pod, form));
}
