// A long plan in rounds: each has one drain, with the steps that prepare it and those that follow from it.

import { nameOf, nodesOf, objectsOf, type Step } from '@planproof/kernel';
import { atMost } from '../folding.js';
import { fewNames } from '../language/names.js';
import { join, say } from '../language/say.js';
import type { Room, Text } from '../model.js';
import { ROUNDS, RUNS } from '../templates/plan.js';
import { keyword } from './phrases.js';

const MAX_RUNS = 14;

/** Steps in a row, and the number of the first. */
export interface Round {
  first: number;
  steps: Step[];
}

/** None, if the plan drains nothing. */
export function roundsOf(steps: Step[]): Round[] {
  const drains = steps.flatMap((step, index) => (step.op === 'drain' ? index : []));
  let start = 0;
  return drains.map((drain, number) => {
    const next = drains[number + 1];
    const nodes = nodesOf(steps[drain] as Step);
    const isOwn = (step: Step): boolean => nodesOf(step).some((node) => nodes.includes(node));
    // A later cordon prepares the next drain.
    const after = steps.slice(drain, next);
    const cordon = after.findIndex(({ op }) => op === 'cordon');
    const own = cordon < 0 ? after : after.slice(0, cordon);
    let end = next === undefined ? steps.length : drain + 1 + own.findLastIndex(isOwn);
    while (steps[end]?.op === 'wait') end++;
    const round = { first: start + 1, steps: steps.slice(start, end) };
    start = end;
    return round;
  });
}

/** Steps of one kind in a row. */
export function runsOf(steps: Step[]): Round[] {
  const runs: Round[] = [];
  for (const [index, step] of steps.entries()) {
    const last = runs.at(-1);
    if (last?.steps[0]?.op === step.op) last.steps.push(step);
    else runs.push({ first: index + 1, steps: [step] });
  }
  return runs;
}

/** One sentence for steps of one kind. */
export function runText(steps: Step[]): Text {
  const [step] = steps as [Step];
  if (step.op === 'wait') return say(RUNS.wait);
  const what = fewNames([...new Set(steps.flatMap(objectsOf).map(nameOf))]);
  if (step.op === 'scale' && steps.length === 1) return say(ROUNDS.scaleTo, { what, to: step.replicas });
  if (step.op === 'set-image' && steps.length === 1) return say(ROUNDS.imageTo, { what, to: step.image });
  if (step.op !== 'drain') return say(RUNS[step.op], { what });
  const pace = keyword(`pace: ${step.pace ?? 'none'}`);
  return say(RUNS.drain, { what, pace, deletes: step.deleteEmptyDirData === true });
}

export function roundText({ steps }: Round, room: Room): Text {
  const nodes = steps.flatMap((step) => (step.op === 'drain' ? nodesOf(step) : []));
  // The planner scales and restarts in batches. The waits between them would only repeat the sentence.
  const isBetweenBatches = (step: Step, index: number): boolean =>
    step.op === 'wait' && steps[index - 1]?.op === steps[index + 1]?.op;
  const runs = runsOf(steps.filter((step, index) => !isBetweenBatches(step, index)));
  const shown = runs.slice(0, atMost(MAX_RUNS, 3 * room.details));
  return join([
    say(nodes.length === 1 ? ROUNDS.node : ROUNDS.wave, { count: nodes.length, names: fewNames(nodes) }),
    ...shown.map((run) => runText(run.steps)),
    shown.length < runs.length ? say(ROUNDS.goesOn) : [],
  ]);
}
