import type { StepOf } from '@planproof/kernel';
import { DEFAULTS } from '@planproof/testkit';
import { allowsEviction } from './budgets.js';
import { isSettled } from './controllers.js';
import type { Model } from './model.js';
import { minReadyOf, remove, shortfall, steadyCount } from './removal.js';
import { breachOfScale } from './scaling.js';
import type { Action } from './script.js';
import {
  type Breach,
  controllerOf,
  has,
  inPhase,
  isHealthy,
  isTerminating,
  type Move,
  move,
  type Pod,
  podsOf,
  type State,
  staysHealthy,
  swapPod,
  withController,
  withNode,
} from './state.js';
import { writeMoves } from './sync.js';
import { type Node, nodeNamed, type Workload, workloadNamed } from './world.js';

/** What the person or the executor who runs the plan may do next. */
export function operatorMoves(model: Model, state: State): Move[] {
  const action = model.script[state.at];
  if (!action || (action.act !== 'drain' && model.workloads.some((workload) => isDueBack(state, workload)))) return [];
  if (action.act === 'wait' && !action.workloads.every((workload) => isSettled(model, state, workload))) return [];
  if (action.act === 'drain') {
    const pods = podsToDrain(state, action.nodes);
    if (pods.length > 0)
      return pods
        .filter((pod, index) => pod.code !== pods[index - 1]?.code && mayEvict(model, state, pod, action.step))
        .map((pod) => evict(model, state, pod));
  }
  const writes = action.act === 'sync' ? writeMoves(model, state) : [];
  if (writes.length > 0) return writes;
  const next = { ...perform(state, action), at: state.at + 1 };
  return [move(action.label, undefined, next, breachOf(model, state, action))];
}

/** Whether the plan waits for this pod, or is held up by something that a ready pod could change. */
export function isWaiting(model: Model, state: State, pod: Pod): boolean {
  const action = model.script[state.at];
  if (!action || (action.act === 'wait' && action.workloads.includes(pod.workload))) return true;
  if (action.act === 'drain' && podsToDrain(state, action.nodes).every(isTerminating)) return false;
  return operatorMoves(model, state).length === 0;
}

/** As a cordon is seen before the next step, so is an uncordon, by the operator that makes a pod for that node. */
const isDueBack = (state: State, workload: Workload): boolean =>
  !!workload.tiedTo && !has(state.cordoned, workload.tiedTo) && !podsOf(state, workload).some(({ node }) => node);

const podsOn = (state: State, nodes: Node[]): Pod[] =>
  state.pods.filter(({ node, workload }) => node && nodes.includes(node) && !workload.staysOnNode);

const podsToDrain = (state: State, nodes: Node[]): Pod[] => podsOn(state, nodes).filter((pod) => !pod.hasReturned);

function perform(state: State, action: Action): State {
  switch (action.act) {
    case 'cordon':
      return { ...state, cordoned: withNode(state.cordoned, action.node, true) };
    case 'uncordon':
      return { ...state, cordoned: withNode(state.cordoned, action.node, false) };
    case 'begin-drain':
      return podsOn(state, action.nodes)
        .filter(({ hasReturned }) => hasReturned)
        .reduce((next, pod) => swapPod(next, pod, inPhase(pod, pod.phase, pod.node, false)), state);
    case 'maintain':
      return { ...state, dead: action.nodes.reduce((dead, node) => withNode(dead, node, false), state.dead) };
    case 'scale':
      return withController(state, action.workload, { replicas: action.replicas });
    case 'roll': {
      const { revision, sizes } = controllerOf(state, action.workload);
      return withController(state, action.workload, {
        revision: revision + 1,
        sizes: [...sizes, 0],
        isMended: action.isMended,
      });
    }
    default:
      return state;
  }
}

function breachOf(model: Model, state: State, action: Action): Breach | undefined {
  const isCordoned = (node: Node): boolean => has(state.cordoned, node);
  switch (action.act) {
    case 'begin-drain':
    case 'maintain': {
      const unready = action.nodes.find(
        (node) => !isCordoned(node) || (action.act === 'maintain' && podsToDrain(state, [node]).length > 0),
      );
      if (unready) return { rule: 'cordon-first', object: unready.part.name };
      const pods = state.pods.filter((pod) => pod.node && action.nodes.includes(pod.node) && !isTerminating(pod));
      if (action.act === 'maintain') return breachOfMaintenance(state, pods);
      return breachOfDrain(
        model,
        state,
        pods.filter(({ workload }) => !workload.staysOnNode),
        action.step,
      );
    }
    case 'scale':
      return breachOfScale(state, action.workload, action.replicas);
    case 'assert':
      return observed(model, state, action) === action.assertion.equals
        ? undefined
        : { rule: 'assertions', object: action.label };
    case 'end': {
      const refilled = action.drained.find((node) => isCordoned(node) && podsToDrain(state, [node]).length > 0);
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
  return assertion.field === 'podsOnNode' ? podsOn(state, [node]).length : has(state.cordoned, node);
}

function breachOfDrain(model: Model, state: State, pods: Pod[], step: StepOf<'drain'>): Breach | undefined {
  const withData = pods.find(({ workload, template }) => template.spec.emptyDir && !workload.mayLoseData);
  if (withData && !step.deleteEmptyDirData) return { rule: 'local-data', object: withData.workload.object };
  // With no pace, the plan asks for every pod at once.
  if (step.pace === 'budgets' || step.pace === 'floors') return undefined;
  let rest = state;
  for (const pod of pods) {
    const { next, breach } = remove(model, rest, 'evict', pod);
    if (breach) return breach;
    rest = next;
  }
  return undefined;
}

/** Whatever is still on the nodes is down while they are maintained, and back afterwards. */
function breachOfMaintenance(state: State, pods: Pod[]): Breach | undefined {
  const during = pods.reduce((rest, pod) => swapPod(rest, pod, undefined), state);
  return pods
    .filter(isHealthy)
    .map((pod) => shortfall(during, pod))
    .find(Boolean);
}

function mayEvict(model: Model, state: State, pod: Pod, { pace }: StepOf<'drain'>): boolean {
  if (isTerminating(pod) || !allowsEviction(model, state, pod)) return false;
  const { workload } = pod;
  if (pace !== 'floors' || !isHealthy(pod)) return true;
  const floor = Math.max(minReadyOf(state, workload), Number(workload.isService && !workload.mayHaveDowntime));
  return steadyCount(state, workload) - Number(staysHealthy(pod)) >= floor;
}

function evict(model: Model, state: State, pod: Pod): Move {
  const { workload } = pod;
  const { next, breach } = remove(model, state, 'evict', pod);
  if (workload.isService || workload.isRecreated) return move('evict', pod, next, breach);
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
