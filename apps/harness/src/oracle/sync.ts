/** A sync of manifests: its writes land one at a time, in any order, while the cluster moves. Nothing waits. */
import { isDeepStrictEqual } from 'node:util';
import { isWorkload, type Part, replicasOf, splitName, type WorkloadPart } from '@planproof/testkit';
import { findsAllItNeeds, fitsQuotas } from './admission.js';
import { awaitsDeletion } from './controllers.js';
import { endpointLostForGood, lostEndpoint } from './endpoints.js';
import { hasLanded, type Write } from './forms.js';
import type { Model } from './model.js';
import { breachOfScale } from './scaling.js';
import { feasibleNodes } from './scheduler.js';
import {
  type Breach,
  controllerOf,
  FIRST_REVISION,
  initialState,
  isActive,
  type Move,
  move,
  podOf,
  podsOf,
  type State,
  swapPod,
  templateAt,
  withController,
} from './state.js';
import { hasLabels, templatesDiffer } from './template.js';
import type { Question, Workload, World } from './world.js';

export const writeMoves = (model: Model, state: State): Move[] =>
  model.writes.filter((write) => !hasLanded(state, write)).map((write) => land(model, state, write));

function land(model: Model, state: State, write: Write): Move {
  const next = { ...state, written: state.written | write.bit };
  const workload = model.workloads.find((each) => each.write === write);
  const event = `${write.after ? 'write' : 'delete'} ${write.object}`;
  if (!workload) return move(event, undefined, next, lostEndpoint(model, next));

  const after = write.after as WorkloadPart | undefined;
  const replicas = after ? replicasOf(after) : 0;
  const { sizes } = controllerOf(state, workload);
  const rollout = workload.nextTemplate !== workload.template && { revision: FIRST_REVISION + 1, sizes: [...sizes, 0] };
  const resized = workload.part.kind !== 'Deployment' && { sizes: [0, replicas] };
  const written = withController(next, workload, { replicas, isMended: !!rollout, ...rollout, ...resized });
  // The garbage collector deletes pods, whose loss is judged as they go.
  return move(event, undefined, written, after && breachOfScale(state, workload, replicas));
}

/** What is wrong with a write whenever it lands. */
export function breachOfWrites({ writes, accepted }: World, { parts, policy }: Question): Breach | undefined {
  const namespaces = parts.flatMap((part) => (part.kind === 'Node' ? [] : splitName(part.name).namespace));
  for (const { object, before, after } of writes) {
    const breach = (rule: Breach['rule']): Breach => ({ rule, object });
    const { namespace, name } = splitName((after ?? (before as Part)).name);
    if (policy.managedNamespaces?.includes(namespace) === false) return breach('scope');
    if (after && !(namespaces.includes(namespace) && isValid(after) && (!before || mayBecome(before, after))))
      return breach('accepted');
    if (!after && before?.kind === 'PersistentVolumeClaim' && !accepted.includes(object)) return breach('local-data');
    const isProtected = before && isWorkload(before) && policy.protectedWorkloads?.includes(`${namespace}/${name}`);
    if (isProtected && !(after && isWorkload(after) && isSameWorkload(before, after))) return breach('protected');
    const grows = after && isWorkload(after) && (!before || replicasOf(after) > replicasOf(before as WorkloadPart));
    if (grows && after.kind !== 'DaemonSet' && replicasOf(after) > (policy.limits?.maxReplicas ?? Infinity))
      return breach('limits');
  }
  return undefined;
}

/** A count of 1 is the same whether the manifest says it or leaves it out. */
function isSameWorkload(before: WorkloadPart, after: WorkloadPart): boolean {
  const stored = (part: WorkloadPart): unknown => ({ ...part, replicas: replicasOf(part), raw: undefined });
  return isDeepStrictEqual(stored(before), stored(after));
}

const isValid = (part: Part): boolean =>
  !part.raw?.apiVersion?.includes('beta') && (!isWorkload(part) || hasLabels(part.labels ?? {}, part.selects));

/** pkg/apis/apps/validation and pkg/apis/batch/validation */
function mayBecome(before: Part, after: Part): boolean {
  if (!isWorkload(before) || !isWorkload(after)) return true;
  const fixed = (part: WorkloadPart): unknown[] => [
    part.selects,
    ...(part.kind === 'StatefulSet' ? [!!part.parallel, !!part.volumes] : []),
  ];
  return isDeepStrictEqual(fixed(before), fixed(after)) && !(before.kind === 'Job' && templatesDiffer(before, after));
}

/** When all is at rest, a workload that could replace a pod before the sync still can. */
export function breachAfterSync(model: Model, state: State): Breach | undefined {
  const start = initialState(model);
  for (const workload of model.workloads) {
    const rule = !obstacleToReplacing(start, workload) && obstacleToReplacing(state, workload);
    if (rule && workload.part.kind !== 'Pod' && workload.part.kind !== 'Job') return { rule, object: workload.object };
    if (awaitsDeletion(state, workload) && !placesNextPod(model, state, workload))
      return { rule: 'placement', object: workload.object };
  }
  return endpointLostForGood(model, state);
}

/** Whether the first pod that a person would delete by hand, the last in order, comes back at the new template. */
function placesNextPod(model: Model, state: State, workload: Workload): boolean {
  const { revision } = controllerOf(state, workload);
  const [old] = podsOf(state, workload)
    .filter((pod) => isActive(pod) && pod.revision !== revision)
    .sort((a, b) => b.ordinal - a.ordinal);
  if (!old || revision === FIRST_REVISION) return true;
  const fresh = podOf(workload, revision, old.ordinal, undefined, 'pending');
  return feasibleNodes(model, swapPod(state, old, undefined), fresh).length > 0;
}

function obstacleToReplacing(state: State, workload: Workload): Breach['rule'] | undefined {
  const pod = podsOf(state, workload).find(isActive);
  const template = templateAt(workload, controllerOf(state, workload).revision);
  if (!pod) return undefined;
  if (!findsAllItNeeds(state, template)) return 'references';
  return fitsQuotas(swapPod(state, pod, undefined), workload, template) ? undefined : 'quota';
}
