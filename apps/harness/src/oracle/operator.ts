import type { StepOf } from '@planproof/kernel';
import { DEFAULTS } from '@planproof/testkit';
import { allowsEviction } from './admission.js';
import { isSettled } from './controllers.js';
import type { Model } from './model.js';
import { remove } from './removal.js';
import type { Action } from './script.js';
import {
  type Breach,
  controllerOf,
  has,
  healthyCount,
  isHealthy,
  isTerminating,
  type Move,
  move,
  type Pod,
  type State,
  withController,
  withNode,
} from './state.js';
import { type Node, nodeNamed, workloadNamed } from './world.js';

/** What the person or the executor who runs the plan may do next. */
export function operatorMoves(model: Model, state: State): Move[] {
  const action = model.script[state.at];
  if (!action) return [];
  if (action.act === 'wait' && !action.workloads.every((workload) => isSettled(state, workload))) return [];
  if (action.act === 'drain') {
    const pods = podsToDrain(state, action.node);
    if (pods.length > 0)
      return pods
        .filter((pod, index) => pod.code !== pods[index - 1]?.code && mayEvict(state, pod, action.step))
        .map((pod) => evict(model, state, pod));
  }
  const next = { ...perform(state, action), at: state.at + 1 };
  return [move(action.label, undefined, next, breachOf(model, state, action))];
}

/** Whether the plan waits for this pod, or is held up by something that a ready pod could change. */
export function isWaiting(model: Model, state: State, pod: Pod): boolean {
  const action = model.script[state.at];
  if (!action || (action.act === 'wait' && action.workloads.includes(pod.workload))) return true;
  if (action.act === 'drain' && podsToDrain(state, action.node).every(isTerminating)) return false;
  return operatorMoves(model, state).length === 0;
}

const podsToDrain = (state: State, node: Node): Pod[] =>
  state.pods.filter((pod) => pod.node === node && !pod.workload.staysOnNode);

function perform(state: State, action: Action): State {
  switch (action.act) {
    case 'cordon':
      return { ...state, cordoned: withNode(state.cordoned, action.node, true) };
    case 'uncordon':
      return { ...state, cordoned: withNode(state.cordoned, action.node, false) };
    case 'maintain':
      return { ...state, dead: withNode(state.dead, action.node, false) };
    case 'scale':
      return withController(state, action.workload, { replicas: action.replicas });
    case 'roll': {
      const { revision, sizes } = controllerOf(state, action.workload);
      return withController(state, action.workload, { revision: revision + 1, sizes: [...sizes, 0] });
    }
    default:
      return state;
  }
}

function breachOf(model: Model, state: State, action: Action): Breach | undefined {
  const isCordoned = (node: Node): boolean => has(state.cordoned, node);
  switch (action.act) {
    case 'begin-drain':
      if (!isCordoned(action.node)) return { rule: 'cordon-first', object: action.node.part.name };
      return breachOfDrain(model, state, action.node, action.step);
    case 'maintain':
      if (isCordoned(action.node) && podsToDrain(state, action.node).length === 0) return undefined;
      return { rule: 'cordon-first', object: action.node.part.name };
    case 'scale': {
      const isStopped = action.replicas === 0 && controllerOf(state, action.workload).replicas > 0;
      return isStopped && !action.workload.mayScaleToZero
        ? { rule: 'never-zero', object: action.workload.object }
        : undefined;
    }
    case 'assert':
      return observed(model, state, action) === action.assertion.equals
        ? undefined
        : { rule: 'assertions', object: action.label };
    case 'end': {
      const refilled = action.drained.find((node) => isCordoned(node) && podsToDrain(state, node).length > 0);
      return refilled && { rule: 'frame', object: refilled.part.name };
    }
    default:
      return undefined;
  }
}

function observed(model: Model, state: State, { assertion, image }: Action & { act: 'assert' }): unknown {
  if (assertion.field === 'image') return image;
  if (assertion.field === 'replicas') return controllerOf(state, workloadNamed(model, assertion)).replicas;
  const node = nodeNamed(model, assertion.node);
  return assertion.field === 'podsOnNode' ? podsToDrain(state, node).length : has(state.cordoned, node);
}

function breachOfDrain(model: Model, state: State, node: Node, step: StepOf<'drain'>): Breach | undefined {
  const pods = podsToDrain(state, node).filter((pod) => !isTerminating(pod));
  const withData = pods.find(({ workload }) => workload.part.emptyDir);
  if (withData && !step.deleteEmptyDirData) return { rule: 'local-data', object: withData.workload.object };
  if (step.pace === 'budgets' || step.pace === 'floors') return undefined;
  // With no pace, the plan asks for every pod at once.
  let rest = state;
  for (const pod of pods) {
    const { next, breach } = remove(model, rest, 'evict', pod);
    if (breach) return breach;
    rest = next;
  }
  return undefined;
}

function mayEvict(state: State, pod: Pod, { pace }: StepOf<'drain'>): boolean {
  if (isTerminating(pod) || !allowsEviction(state, pod)) return false;
  const { workload } = pod;
  const hasFloor = pace === 'floors' && isHealthy(pod) && workload.isService && !workload.mayHaveDowntime;
  return !hasFloor || healthyCount(state, workload) > 1;
}

function evict(model: Model, state: State, pod: Pod): Move {
  const { workload } = pod;
  const { next, breach } = remove(model, state, 'evict', pod);
  if (workload.isService) return move('evict', pod, next, breach);
  // pkg/controller/job: an evicted pod is a failed one, and the Job fails once they exceed backoffLimit.
  const { replicas, failures } = controllerOf(state, workload);
  if (workload.part.kind === 'Job' && failures < (workload.part.backoffLimit ?? DEFAULTS.backoffLimit))
    return move('evict', pod, withController(next, workload, { failures: failures + 1 }), breach);
  const orphaned: Breach | undefined = workload.mayBeDeleted
    ? undefined
    : { rule: 'no-orphans', object: workload.object };
  return move(
    'evict',
    pod,
    withController(next, workload, { replicas: replicas - 1, sizes: [0, replicas - 1] }),
    breach ?? orphaned,
  );
}
