import { admits } from './admission.js';
import { syncDeployment } from './deployment.js';
import type { Model } from './model.js';
import { remove } from './removal.js';
import {
  controllerOf,
  FIRST_REVISION,
  inPhase,
  isActive,
  type Move,
  move,
  type Phase,
  type Pod,
  podOf,
  podsOf,
  type State,
  swapPod,
  withController,
} from './state.js';
import { revisionFor, syncStatefulSet } from './statefulset.js';
import type { Workload } from './world.js';

/** Adds what a workload's controllers may do next. Returns the moves that come before all others, if there are any. */
export function addControllerMoves(model: Model, state: State, workload: Workload, moves: Move[]): Move[] | undefined {
  const { part } = workload;
  if (part.kind === 'Pod' || part.kind === 'DaemonSet') return undefined;
  const controller = controllerOf(state, workload);
  const pods = podsOf(state, workload);
  const wanted: Pod[] = [];

  if (part.kind === 'StatefulSet') {
    const sync = syncStatefulSet(part, controller, pods);
    for (const ordinal of sync.create)
      wanted.push(podOf(workload, revisionFor(part, controller, ordinal), ordinal, undefined, 'pending'));
    for (const pod of sync.remove) moves.push(deletion(model, state, pod));
  } else {
    for (let revision = FIRST_REVISION; revision < controller.sizes.length; revision++) {
      const active = pods.filter((pod) => pod.revision === revision && isActive(pod));
      const surplus = active.length - (controller.sizes[revision] ?? 0);
      // The delay between a smaller ReplicaSet and its deletions is the `doomed` phase.
      if (surplus > 0) return firstToGo(active).map((pod) => deletion(model, state, pod));
      if (surplus < 0) wanted.push(podOf(workload, revision, 0, undefined, 'pending'));
    }
    const sizes = part.kind === 'Deployment' && syncDeployment(part, controller, pods);
    if (sizes) {
      const next = withController(state, workload, { sizes, sizedFor: controller.replicas });
      moves.push(move('resize', pods[0], next));
    }
  }

  if (wanted.length === 0 || !admits(state, workload)) return undefined;
  const creations = wanted.map((pod) => move('create', pod, swapPod(state, undefined, pod)));
  if (state.at >= (model.shortcuts[workload.index]?.createdAtOnceFrom ?? Infinity)) return creations.slice(0, 1);
  moves.push(...creations);
  return undefined;
}

/** Controllers and evictions read each other's work late, so during a drain both can spend the same slack. */
function deletion(model: Model, state: State, pod: Pod): Move {
  const isRacing = pod.phase === 'ready' && model.script[state.at]?.act === 'drain';
  return isRacing
    ? move('choose to delete', pod, swapPod(state, pod, inPhase(pod, 'doomed')))
    : remove(model, state, 'delete', pod);
}

const DELETION_ORDER: Phase[][] = [['pending', 'stranded'], ['starting', 'sick'], ['ready']];

/** ActivePodsWithRanks in pkg/controller/controller_utils.go. Its later tie-breaks are not promised, so any pod may lose. */
function firstToGo(pods: Pod[]): Pod[] {
  const phases = DELETION_ORDER.find((group) => pods.some(({ phase }) => group.includes(phase)));
  return pods.filter((pod, index) => phases?.includes(pod.phase) && pod.code !== pods[index - 1]?.code);
}

/** Whether all that the plan asked of a workload has happened. */
export function isSettled(state: State, workload: Workload): boolean {
  const { replicas, revision, sizes } = controllerOf(state, workload);
  let count = 0;
  for (const pod of podsOf(state, workload)) {
    if (pod.phase === 'leaving') continue;
    if (pod.phase !== 'ready' && pod.phase !== 'sick' && pod.phase !== 'stranded') return false;
    if (revision !== FIRST_REVISION && pod.revision !== revision) return false;
    if (workload.part.kind === 'StatefulSet' && pod.ordinal >= replicas) return false;
    count++;
  }
  if (count !== replicas) return false;
  // An old ReplicaSet that has no pod but still wants one would start it after the wait.
  return (
    workload.part.kind !== 'Deployment' || sizes.every((size, index) => size === (index === revision ? replicas : 0))
  );
}
