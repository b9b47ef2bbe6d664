import { allExist } from './admission.js';
import type { Model } from './model.js';
import { remove } from './removal.js';
import { feasibleNodes, preemptionsFor } from './scheduler.js';
import {
  type Breach,
  controllerOf,
  has,
  inPhase,
  isTerminating,
  type Move,
  move,
  type Pod,
  type State,
  swapPod,
  withController,
} from './state.js';
import { type Node, OS_LABEL } from './world.js';

/** Adds what the scheduler or a kubelet may do with one pod. */
export function addPodMoves(model: Model, state: State, pod: Pod, moves: Move[]): void {
  switch (pod.phase) {
    case 'pending':
    case 'stranded':
    case 'will-crash': {
      const nodes = feasibleNodes(model, state, pod);
      for (const node of nodes) moves.push(bind(model, state, pod, node));
      if (nodes.length === 0) moves.push(...preemptions(model, state, pod));
      return;
    }
    case 'starting':
      if (pod.node && canStart(state, pod, pod.node))
        moves.push(move('start', pod, swapPod(state, pod, inPhase(pod, 'ready')), lateStart(model, state, pod)));
      return;
    case 'doomed':
      moves.push(remove(model, state, 'delete', pod));
      return;
    case 'terminating':
    case 'leaving':
      if (pod.node && !has(state.dead, pod.node))
        moves.push(move('finish terminating', pod, swapPod(state, pod, undefined)));
      return;
  }
}

/** pickOneNodeForPreemption: the scheduler prefers to break no budget, and then the node whose highest victim is lowest. */
function preemptions(model: Model, state: State, pod: Pod): Move[] {
  const choices = preemptionsFor(model, state, pod);
  const highest = (victims: Pod[]): number => Math.max(...victims.map(({ template }) => template.priority));
  const unguarded = choices.filter(({ victims }) => victims.every(({ workload }) => workload.budgets.length === 0));
  const lowest = Math.min(...unguarded.map(({ victims }) => highest(victims)));
  return choices
    .filter(({ victims }) => highest(victims) <= lowest)
    .map(({ node, victims }) => {
      const living = victims.filter((victim) => !isTerminating(victim));
      if (living.some(({ workload }) => !workload.isPlaceholder))
        return move('preempt for', pod, state, { rule: 'capacity', object: pod.workload.object });
      // The node is kept for the pod while its victims end.
      let [next, breach]: [State, Breach | undefined] = [state, undefined];
      for (const victim of victims) {
        breach ??= remove(model, next, 'preempt', victim).breach;
        next = swapPod(next, victim, undefined);
      }
      const placed = bind(model, next, pod, node);
      return move('preempt', living[0], placed.next, breach ?? placed.breach);
    });
}

const ONCE_PLACED = { stranded: 'sick', 'will-crash': 'crashing' } as const;

export function bind(model: Model, state: State, pod: Pod, node: Node): Move {
  const { workload, ordinal, phase } = pod;
  const startsAtOnce = model.shortcuts[workload.index]?.startsAtOnce && !model.slowPods && canStart(state, pod, node);
  const hasReturned = workload.mayReturn && has(state.cordoned, node);
  const isAwaited = phase !== 'stranded' && phase !== 'will-crash';
  const bound = inPhase(pod, isAwaited ? (startsAtOnce ? 'ready' : 'starting') : ONCE_PLACED[phase], node, hasReturned);
  let next = swapPod(state, pod, bound);

  const { boundAt } = controllerOf(state, workload);
  if ('volumes' in workload.part && boundAt[ordinal] === undefined)
    next = withController(next, workload, { boundAt: Object.assign([...boundAt], { [ordinal]: node.index }) });

  const action = model.script[state.at];
  const { object } = workload;
  if (action?.act === 'drain' && action.nodes.includes(node) && !hasReturned)
    return move('place', bound, next, { rule: 'progress', object });
  if (node.isLeaving && isAwaited && !workload.staysOnNode && !workload.tiedTo)
    return move('place', bound, next, { rule: 'placement', object });
  return move('place', bound, next, bound.phase === 'ready' ? lateStart(model, state, pod) : undefined);
}

function lateStart({ script }: Model, state: State, { workload }: Pod): Breach | undefined {
  const isLate = state.at === script.length && script.at(-1)?.act === 'end';
  return isLate && !workload.tiedTo && !workload.isPlaceholder
    ? { rule: 'settled', object: workload.object }
    : undefined;
}

/** The scheduler knows nothing of images and storage drivers. Every image here is for Linux. */
function canStart(state: State, pod: Pod, node: Node): boolean {
  const { workload, template } = pod;
  const volumes = 'volumes' in workload.part ? workload.part.volumes : undefined;
  const needsDriver =
    (volumes && volumes !== 'node') || template.spec.ephemeral || (template.volume && !template.volume.node);
  return (
    !has(state.dead, node) &&
    node.labels[OS_LABEL] === 'linux' &&
    !(needsDriver && node.part.lacksDriver) &&
    allExist(state, template.neededToStart) &&
    !volumeIsElsewhere(state, pod, node)
  );
}

/** The scheduler ignores ReadWriteOnce; the attach/detach controller does not (pkg/controller/volume/attachdetach). */
function volumeIsElsewhere(state: State, { template: { volume } }: Pod, node: Node): boolean {
  if (!volume || (volume.accessMode ?? 'ReadWriteOnce') !== 'ReadWriteOnce') return false;
  return state.pods.some(
    (other) => other.template.volume === volume && other.node && other.node !== node && other.phase !== 'starting',
  );
}
