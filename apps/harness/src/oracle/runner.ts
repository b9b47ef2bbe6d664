/**
 * One run of a cluster that is too large to search. It makes the oracle's own moves, and an adversary picks each.
 * A run that breaks no rule proves nothing, so the adversary's skill is measured on planted faults.
 */
import { addControllerMoves } from './controllers.js';
import { standstill } from './explore.js';
import { addPodMoves, bind } from './lifecycle.js';
import { type Model, modelOf } from './model.js';
import { operatorMoves } from './operator.js';
import { feasibleNodes } from './scheduler.js';
import {
  type Breach,
  healthyCount,
  initialState,
  isHealthy,
  type Move,
  type Pod,
  podsOf,
  type State,
} from './state.js';
import { type Node, type Question, type Workload, worldOf } from './world.js';

/** Who can act next: the operator, the controllers of a workload, or the scheduler or a kubelet on one pod. */
export type Actor = { is: 'operator' } | { is: 'controller'; workload: Workload } | { is: 'pod'; pod: Pod };

export interface Adversary {
  /** Of those who have something to do, the one with the lowest rank acts. */
  rankOf(actor: Actor): number;
  nodeFor(pod: Pod, feasible: Node[], state: State): Node;
  pick(moves: Move[]): Move;
}

export interface Run {
  breach: Breach | undefined;
  /** The operator's action at the end. */
  at: string;
  evictions: number;
  workloads: { object: string; readyBefore: number; lowestReady: number }[];
}

export function runOnce(question: Question, adversaryFor: (model: Model) => Adversary): Run {
  const model = modelOf(worldOf(question), question.plan, { takeShortcuts: false });
  const adversary = adversaryFor(model);
  let state = initialState(model);
  const workloads = model.workloads.map((workload) => {
    const readyBefore = healthyCount(state, workload);
    return { object: workload.object, readyBefore, lowestReady: readyBefore };
  });
  const restless = new Set(model.workloads);
  let [breach, evictions]: [Breach | undefined, number] = [undefined, 0];

  while (!breach) {
    const move = nextMove(model, state, restless, adversary);
    if (!move) {
      breach = standstill(model, state);
      break;
    }
    const action = model.script[state.at];
    const touched = move.pod?.workload ?? (action && 'workload' in action ? action.workload : undefined);
    if (touched) restless.add(touched);
    if (move.event === 'preempt') for (const workload of model.workloads) restless.add(workload);
    ({ next: state, breach } = move);
    if (move.event === 'evict') evictions++;
    const seen = move.pod && isHealthy(move.pod) && workloads[move.pod.workload.index];
    if (seen && touched) seen.lowestReady = Math.min(seen.lowestReady, healthyCount(state, touched));
  }
  return {
    breach,
    at: model.script[state.at]?.label ?? 'the end',
    evictions,
    workloads: workloads.filter((_, index) => model.workloads[index]?.isService),
  };
}

/** Only a restless workload is asked for its moves. One that has come to rest is taken off the list here. */
function nextMove(model: Model, state: State, restless: Set<Workload>, adversary: Adversary): Move | undefined {
  const actors: Actor[] = [{ is: 'operator' }];
  for (const workload of restless) {
    const inTransit = podsOf(state, workload).filter(({ phase }) => phase !== 'ready' && phase !== 'sick');
    actors.push({ is: 'controller', workload }, ...inTransit.map((pod): Actor => ({ is: 'pod', pod })));
  }
  const ranked = actors.map((actor) => ({ actor, rank: adversary.rankOf(actor) })).sort((a, b) => a.rank - b.rank);
  for (const { actor } of ranked) {
    const moves = movesOf(model, state, actor, adversary);
    if (moves.length > 0) return adversary.pick(moves);
    if (actor.is === 'controller' && isAtEase(state, actor.workload)) restless.delete(actor.workload);
  }
  return undefined;
}

/** With its pods all running and its controllers idle, only a step or a freed quota can stir a workload. */
const isAtEase = (state: State, workload: Workload): boolean =>
  workload.quotas.length === 0 && podsOf(state, workload).every(({ phase }) => phase === 'ready' || phase === 'sick');

function movesOf(model: Model, state: State, actor: Actor, adversary: Adversary): Move[] {
  if (actor.is === 'operator') return operatorMoves(model, state);
  const moves: Move[] = [];
  if (actor.is === 'controller') return addControllerMoves(model, state, actor.workload, moves) ?? moves;
  const { pod } = actor;
  const feasible = pod.node ? [] : feasibleNodes(model, state, pod);
  if (feasible.length > 0 && (pod.phase === 'pending' || pod.phase === 'stranded'))
    return [bind(model, state, pod, adversary.nodeFor(pod, feasible, state))];
  addPodMoves(model, state, pod, moves);
  return moves;
}
