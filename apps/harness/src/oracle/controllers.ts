import { admits } from './admission.js';
import { standbysOf } from './budgets.js';
import { syncDaemonSet } from './daemonset.js';
import { syncDeployment } from './deployment.js';
import { hasLanded } from './forms.js';
import type { Model } from './model.js';
import { remove } from './removal.js';
import { nodesOfDaemonSet } from './scheduler.js';
import {
  controllerOf,
  crashes,
  FIRST_REVISION,
  has,
  inPhase,
  isActive,
  isDeleted,
  type Move,
  move,
  type Phase,
  type Pod,
  partOf,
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
  const part = partOf(state, workload);
  const controller = controllerOf(state, workload);
  const pods = podsOf(state, workload);
  const wanted: Pod[] = [];
  const want = (revision: number, ordinal: number): void => {
    const phase = willCrash(state, workload, revision, ordinal) ? 'will-crash' : 'pending';
    wanted.push(podOf(workload, revision, ordinal, undefined, phase));
  };
  const drop = (gone: Pod[]): Move[] =>
    gone.filter((pod, index) => pod.code !== gone[index - 1]?.code).map((pod) => deletion(model, state, pod));
  if (controller.primary !== undefined) moves.push(...handovers(model, state, workload));

  if (isDeleted(state, workload)) moves.push(...drop(pods.filter(isActive)));
  else if (part.kind === 'StatefulSet') {
    const sync = syncStatefulSet(part, controller, pods);
    for (const ordinal of sync.create) want(revisionFor(part, controller, ordinal), ordinal);
    moves.push(...drop(sync.remove));
  } else if (part.kind === 'DaemonSet') {
    if (!hasLanded(state, workload.write)) return undefined;
    const sync = syncDaemonSet(part, controller.revision, nodesOfDaemonSet(model, state, workload), pods);
    for (const ordinal of sync.create) want(controller.revision, ordinal);
    moves.push(...drop(sync.remove));
  } else if (part.kind === 'Pod') {
    if (!workload.isRecreated || (workload.tiedTo && has(state.cordoned, workload.tiedTo))) return undefined;
    for (const ordinal of part.on.keys())
      if (!pods.some((pod) => pod.ordinal === ordinal)) want(FIRST_REVISION, ordinal);
  } else {
    for (let revision = FIRST_REVISION; revision < controller.sizes.length; revision++) {
      const active = pods.filter((pod) => pod.revision === revision && isActive(pod));
      const surplus = active.length - (controller.sizes[revision] ?? 0);
      // The delay between a smaller ReplicaSet and its deletions is the `doomed` phase.
      if (surplus > 0) return drop(firstToGo(active));
      if (surplus < 0) want(revision, 0);
    }
    const sizes = part.kind === 'Deployment' && syncDeployment(part, controller, pods);
    if (sizes) {
      const next = withController(state, workload, { sizes, sizedFor: controller.replicas });
      moves.push(move('resize', pods[0], next));
    }
  }

  const creations = wanted
    .filter(({ template }) => admits(state, workload, template))
    .map((pod) => move('create', pod, swapPod(state, undefined, pod)));
  const isUrgent = state.at >= (model.shortcuts[workload.index]?.createdAtOnceFrom ?? Infinity);
  if (isUrgent && creations.length > 0) return creations.slice(0, 1);
  moves.push(...creations);
  return undefined;
}

/** As many pods crash as did at first, or all of them if all did, until the template is another. */
function willCrash(state: State, workload: Workload, revision: number, ordinal: number): boolean {
  const { crashing, part } = workload;
  const { crashers, isMended } = controllerOf(state, workload);
  if (crashers === 0 || (revision > FIRST_REVISION && isMended)) return false;
  if (crashing.length === part.on.length) return true;
  if (part.kind !== 'Deployment' && part.kind !== 'ReplicaSet') return crashing.includes(ordinal);
  return podsOf(state, workload).filter((pod) => pod.revision === revision && crashes(pod)).length < crashers;
}

/** An operator moves the primary off a cordoned node, whether or not a drain follows. */
function handovers(model: Model, state: State, workload: Workload): Move[] {
  const primary = podsOf(state, workload).find(({ ordinal }) => ordinal === controllerOf(state, workload).primary);
  if (!primary || !workload.budgets.some(({ isHandedOver }) => isHandedOver)) return [];
  return standbysOf(model, state, primary).map((standby) =>
    move('promote', standby, withController(state, workload, { primary: standby.ordinal })),
  );
}

/** Controllers and evictions read each other's work late, so during a drain both can spend the same slack. */
function deletion(model: Model, state: State, pod: Pod): Move {
  const isRacing = pod.phase === 'ready' && model.script[state.at]?.act === 'drain';
  return isRacing
    ? move('choose to delete', pod, swapPod(state, pod, inPhase(pod, 'doomed')))
    : remove(model, state, 'delete', pod);
}

const DELETION_ORDER: Phase[][] = [['pending', 'stranded', 'will-crash'], ['starting', 'sick', 'crashing'], ['ready']];

/** ActivePodsWithRanks in pkg/controller/controller_utils.go. Its later tie-breaks are not promised, so any pod may lose. */
function firstToGo(pods: Pod[]): Pod[] {
  const phases = DELETION_ORDER.find((group) => pods.some(({ phase }) => group.includes(phase)));
  return pods.filter((pod) => phases?.includes(pod.phase));
}

/** No wait waits for a placeholder, nor for a pod that is made for a node while that node is cordoned. */
export const isAwaited = (state: State, { isPlaceholder, tiedTo }: Workload): boolean =>
  !isPlaceholder && !(tiedTo && has(state.cordoned, tiedTo));

/** A sync asks no more of such a workload than to take the template. */
export const awaitsDeletion = (state: State, workload: Workload): boolean =>
  hasLanded(state, workload.write) && 'onDelete' in partOf(state, workload);

/** Whether all that the change asked of a workload has happened. */
export function isSettled(model: Model, state: State, workload: Workload): boolean {
  if (!isAwaited(state, workload)) return true;
  const { part } = workload;
  const controller = controllerOf(state, workload);
  const { revision, sizes } = controller;
  const isWrittenDaemonSet = part.kind === 'DaemonSet' && controller.replicas > 0 && hasLanded(state, workload.write);
  const replicas = isWrittenDaemonSet ? nodesOfDaemonSet(model, state, workload).length : controller.replicas;
  const pods = podsOf(state, workload).filter(({ phase }) => phase !== 'leaving');
  const mustRoll = revision !== FIRST_REVISION && !awaitsDeletion(state, workload);
  for (const pod of pods) {
    if (!AT_REST.includes(pod.phase) || (mustRoll && pod.revision !== revision)) return false;
    if (part.kind === 'StatefulSet' && pod.ordinal >= replicas) return false;
  }
  // A wait skips only the replacements of the pods that crashed at first, whether or not they have been made.
  const running = pods.filter((pod) => !crashes(pod));
  const skipped = revision === FIRST_REVISION ? workload.crashing.slice(0, controller.crashers) : [];
  if (pods.length > replicas || running.length < replicas - skipped.length) return false;
  if (part.kind === 'StatefulSet' && running.length < replicas - skipped.filter((one) => one < replicas).length)
    return false;
  // An old ReplicaSet that has no pod but still wants one would start it after the wait.
  if (part.kind !== 'Deployment' || isDeleted(state, workload)) return true;
  return sizes.every((size, index) => size === (index === revision ? replicas : 0));
}

const AT_REST: Phase[] = ['ready', 'sick', 'stranded', 'crashing', 'will-crash'];
