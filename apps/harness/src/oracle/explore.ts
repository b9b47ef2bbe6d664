import { findsAllItNeeds, fitsQuotas } from './admission.js';
import { addControllerMoves, isAwaited, isSettled } from './controllers.js';
import { addPodMoves } from './lifecycle.js';
import { type Model, modelOf, type Options } from './model.js';
import { isWaiting, operatorMoves } from './operator.js';
import { breachOnPaper } from './paper.js';
import type { Course } from './script.js';
import {
  type Breach,
  controllerOf,
  healthyCount,
  initialState,
  isHealthy,
  keyOf,
  type Move,
  type State,
  templateAt,
} from './state.js';
import { breachAfterSync } from './sync.js';
import { tellingsOf } from './tellings.js';
import { type Question, worldAtRest, worldOf } from './world.js';

export type Answer =
  | {
      found: 'safe';
      states: number;
      workloads: { object: string; readyBefore: number; lowestReady: number }[];
      movesPods: boolean;
    }
  | { found: 'unsafe'; states: number; breach: Breach; run: Move[] }
  | { found: 'too-large'; states: number };

interface Limits extends Options {
  maxStates?: number | undefined;
}

/** Tries every run, and stops at the first that breaks a rule. */
export function explore(question: Question, { maxStates = MAX_STATES, ...options }: Limits = {}): Answer {
  const world = worldOf(question);
  const onPaper = breachOnPaper(world, question);
  if (onPaper) return { found: 'unsafe', states: 0, breach: onPaper, run: [] };

  const start = initialState(world);
  const workloads = world.workloads.map((workload) => {
    const readyBefore = healthyCount(start, workload);
    return { object: workload.object, readyBefore, lowestReady: readyBefore };
  });
  const moved = new Set<string>();
  const watch = ({ event, pod, next }: Move): void => {
    if (pod && (event === 'evict' || event === 'delete' || event === 'create')) moved.add(pod.workload.name);
    const seen = pod && isHealthy(pod) && workloads[pod.workload.index];
    if (seen) seen.lowestReady = Math.min(seen.lowestReady, healthyCount(next, pod.workload));
  };

  let states = 0;
  for (const { counts, ...course } of tellingsOf(question, (name) => moved.has(name))) {
    const model = modelOf(world, course, options);
    const isWanted = (breach: Breach | undefined, state: State): boolean => !!breach && counts(breach, state);
    const { ending, ...searched } = search(
      model,
      start,
      maxStates - states,
      isWanted,
      states === 0 ? watch : undefined,
    );
    states += searched.states;
    if (ending?.breach) return { found: 'unsafe', states, breach: ending.breach, run: ending.run };
    if (states > maxStates) return { found: 'too-large', states };
  }
  return {
    found: 'safe',
    states,
    workloads: workloads.filter((_, index) => world.workloads[index]?.isService),
    movesPods: moved.size > 0,
  };
}

/** Looks for one run of the plan, and then of its rollback, that ends with no rule broken. */
export function cleanRun(
  question: Question,
  { maxStates = MAX_STATES, ...options }: Limits = {},
): Move[] | 'none' | 'too-large' {
  const world = worldOf(question);
  if (breachOnPaper(world, question)) return 'none';
  const find = (course: Course): Move[] | 'none' | 'too-large' => {
    const { states, ending } = search(
      modelOf(world, course, options),
      initialState(world),
      maxStates,
      (breach) => !breach,
    );
    return ending?.run ?? (states > maxStates ? 'too-large' : 'none');
  };
  const { steps, rollback } = question.plan;
  const run = find({ steps });
  return rollback && Array.isArray(run) ? find({ steps, rollback }) : run;
}

/** Whether nothing would be created, deleted or preempted with no plan at all. The oracle starts only from such a cluster. */
export function isAtRest(parts: Question['parts']): boolean {
  const model = modelOf(worldAtRest(parts), { steps: [] }, { takeShortcuts: false });
  const start = initialState(model);
  const later = { ...start, pods: start.pods.filter(({ phase }) => phase !== 'leaving') };
  const moves = [...movesFrom(model, start), ...movesFrom(model, later)];
  return moves.every(({ event }) => ['place', 'finish terminating', 'the plan ends'].includes(event));
}

export const MAX_STATES = 20_000;

interface Ending {
  run: Move[];
  breach: Breach | undefined;
}

/** Depth first, to the first ending that is wanted. */
export function search(
  model: Model,
  start: State,
  maxStates: number,
  isWanted: (breach: Breach | undefined, state: State) => boolean,
  onMove?: (move: Move) => void,
): { states: number; ending: Ending | undefined } {
  const seen = new Set<string>();
  const run: Move[] = [];
  const end = (breach: Breach | undefined, state: State): Ending | undefined =>
    isWanted(breach, state) ? { run, breach } : undefined;
  const visit = (state: State): Ending | undefined => {
    if (seen.size > maxStates || seen.size === seen.add(keyOf(state)).size) return undefined;
    const moves = movesFrom(model, state);
    if (moves.length === 0) return end(standstill(model, state), state);
    for (const move of moves) {
      run.push(move);
      onMove?.(move);
      const ending = move.breach ? end(move.breach, state) : visit(move.next);
      if (ending) return ending;
      run.pop();
    }
    return undefined;
  };
  const ending = visit(start);
  return { states: seen.size, ending };
}

function movesFrom(model: Model, state: State): Move[] {
  const byControllers: Move[] = [];
  for (const workload of model.workloads) {
    const urgent = addControllerMoves(model, state, workload, byControllers);
    if (urgent) return urgent;
  }
  // The operator goes first, since a plan that runs ahead of the cluster is the likeliest to break a rule.
  const moves = operatorMoves(model, state);
  for (const move of byControllers) moves.push(move);
  let previous = -1;
  for (const pod of state.pods) {
    const isHeld = model.slowPods && pod.phase === 'starting' && !isWaiting(model, state, pod);
    if (pod.code !== previous && !isHeld) addPodMoves(model, state, pod, moves);
    previous = pod.code;
  }
  return moves;
}

/** Nothing can move any more: either all is done, or something is stuck for ever. */
export function standstill(model: Model, state: State): Breach | undefined {
  const unplaced = state.pods.find(
    ({ phase, workload }) => (phase === 'pending' || phase === 'starting') && isAwaited(state, workload),
  );
  const stuck = unplaced?.workload ?? model.workloads.find((workload) => !isSettled(model, state, workload));
  if (stuck) {
    const { revision, replicas } = controllerOf(state, stuck);
    const template = unplaced?.template ?? templateAt(stuck, revision);
    const { object } = stuck;
    if (!findsAllItNeeds(state, template)) return { rule: 'references', object };
    if (unplaced) return { rule: 'placement', object };
    return { rule: replicas > 0 && !fitsQuotas(state, stuck, template) ? 'quota' : 'progress', object };
  }
  const action = model.script[state.at];
  if (action) return { rule: 'progress', object: action.label };
  return model.writes.length > 0 ? breachAfterSync(model, state) : undefined;
}

export function describeRun(run: Move[]): string[] {
  return run.map(({ event, pod, next }) => {
    if (!pod) return event;
    const { workload, ordinal, revision, node, phase } = pod;
    if (event === 'resize') return `resize ${workload.app} to ${controllerOf(next, workload).sizes.slice(1).join('+')}`;
    const name =
      workload.part.kind === 'StatefulSet' || workload.isRecreated ? `${workload.app}-${ordinal}` : workload.app;
    return `${event} ${name}.r${revision}${node ? `@${node.part.name}` : ''}${phase === 'pending' ? '' : ` (${phase})`}`;
  });
}
