import type { Model } from './model.js';
import { remove } from './removal.js';
import { canPreempt, feasibleNodes } from './scheduler.js';
import {
  type Breach,
  controllerOf,
  has,
  inPhase,
  type Move,
  move,
  type Pod,
  type State,
  swapPod,
  withController,
} from './state.js';
import type { Node } from './world.js';

/** Adds what the scheduler or a kubelet may do with one pod. */
export function addPodMoves(model: Model, state: State, pod: Pod, moves: Move[]): void {
  const hasKubelet = pod.node && !has(state.dead, pod.node);
  switch (pod.phase) {
    case 'pending':
    case 'stranded': {
      const nodes = feasibleNodes(model, state, pod);
      for (const node of nodes) moves.push(bind(model, state, pod, node));
      if (nodes.length === 0 && canPreempt(model, state, pod))
        moves.push(move('preempt for', pod, state, { rule: 'capacity', object: pod.workload.object }));
      return;
    }
    case 'starting':
      if (hasKubelet && !volumeIsElsewhere(state, pod))
        moves.push(move('start', pod, swapPod(state, pod, inPhase(pod, 'ready')), lateStart(model, state, pod)));
      return;
    case 'doomed':
      moves.push(remove(model, state, 'delete', pod));
      return;
    case 'terminating':
    case 'leaving':
      if (hasKubelet) moves.push(move('finish terminating', pod, swapPod(state, pod, undefined)));
      return;
  }
}

export function bind(model: Model, state: State, pod: Pod, node: Node): Move {
  const { workload, ordinal } = pod;
  const startsAtOnce = model.shortcuts[workload.index]?.startsAtOnce && !model.slowPods && !has(state.dead, node);
  const bound = inPhase(pod, pod.phase === 'stranded' ? 'sick' : startsAtOnce ? 'ready' : 'starting', node);
  let next = swapPod(state, pod, bound);

  const { boundAt } = controllerOf(state, workload);
  const { part } = workload;
  if (part.kind === 'StatefulSet' && part.volumes && ordinal >= part.on.length && boundAt[ordinal] === undefined)
    next = withController(next, workload, { boundAt: Object.assign([...boundAt], { [ordinal]: node.index }) });

  const action = model.script[state.at];
  if (action?.act === 'drain' && action.node === node)
    return move('place', bound, next, { rule: 'progress', object: workload.object });
  return move('place', bound, next, bound.phase === 'ready' ? lateStart(model, state, pod) : undefined);
}

const lateStart = (model: Model, state: State, pod: Pod): Breach | undefined =>
  state.at === model.script.length ? { rule: 'settled', object: pod.workload.object } : undefined;

/** The scheduler ignores ReadWriteOnce; the attach/detach controller does not (pkg/controller/volume/attachdetach). */
function volumeIsElsewhere(state: State, { workload: { volume }, node }: Pod): boolean {
  if (!volume || (volume.accessMode ?? 'ReadWriteOnce') !== 'ReadWriteOnce') return false;
  return state.pods.some(
    (other) => other.workload.volume === volume && other.node && other.node !== node && other.phase !== 'starting',
  );
}
