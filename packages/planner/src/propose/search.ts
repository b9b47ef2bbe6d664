// Tries approaches from the least disturbing on.
import { at, type GroupFacts, nodesOf, type WorkloadFacts } from '@planproof/kernel';
import { podsOf } from '../inventory.js';
import { type Attempt, checksAllowed, Prover, type Trial } from './attempt.js';
import { isLasting } from './blockers.js';
import { isLone, mustStayUp, optionsOf } from './moves.js';
import { type Outcome, Refinement } from './refine.js';
import { routesOf } from './routes.js';
import type { Approach } from './steps.js';
import { isFixed } from './symptoms.js';
import type { Task } from './task.js';

/** So many extra pods start at once, unless room is short. */
const BATCH = 10;

/** A cluster that allows this many checks is small enough to spend some on a plainer plan. */
const CHEAP_CHECKS = 100;

/** Some pod comes back only when its node does. */
function needsOwnNode({ snapshot, residents }: Task): boolean {
  const isTied = ({ tiedToNode, revisions }: GroupFacts): boolean =>
    tiedToNode === true || at(snapshot.pools, at(snapshot.shapes, at(revisions, 0)).pool).nodes.length === 1;
  return [...residents].some(({ groups }) => groups.some(isTied));
}

function* approachesOf(task: Task, restartsPods: boolean): Generator<Approach> {
  const { sites, changes, closed } = task;
  const orNot = (applies: boolean): boolean[] => (applies ? [false, true] : [false]);
  const timings = (['first cordon', 'end', 'start'] as const).slice(0, changes.size > 0 && sites.length > 0 ? 3 : 1);
  const routes = routesOf(task, restartsPods);
  const waits = orNot(sites.some(({ returns }) => returns));
  if (needsOwnNode(task)) waits.reverse();
  // To steer pods is not worth making them wait for their node.
  if (task.wave?.avoids.length) waits.splice(1);
  const batches = task.wave ? [Infinity, BATCH, 1] : [BATCH, 1];
  for (const isLastResort of [false, true])
    for (const waitsForReturn of waits)
      for (const batch of batches)
        for (const savesRoom of orNot(changes.size + closed.length > 0))
          for (const changesAt of timings)
            for (const route of routes.filter((one) => Boolean(one.isLastResort) === isLastResort))
              yield { route, changesAt, savesRoom, waitsForReturn, batch };
}

function endangeredBy(task: Task): WorkloadFacts[] {
  const drained = new Set(task.sites.map(({ index }) => index));
  const isHit = (one: WorkloadFacts): boolean =>
    podsOf(one).some(({ node, state }) => state === 'ready' && drained.has(node));
  return [...task.residents].filter(
    (one) => isLone(one) && isHit(one) && !task.changes.has(one) && mustStayUp(task, one),
  );
}

/** Fewer findings, and then fewer workloads down. A last resort's own failures would explain nothing. */
function isBetter({ findings, trial }: Attempt, best: Attempt | undefined): boolean {
  if (!best) return true;
  if (trial.route.isLastResort && !findings.every(isFixed)) return false;
  return (findings.length - best.findings.length || trial.down.size - best.trial.down.size) < 0;
}

function cannotImprove(task: Task, { findings, trial }: Attempt): boolean {
  const hasNoMove = (workload: WorkloadFacts): boolean =>
    isLone(workload) && optionsOf(task, workload).live.length === 0;
  return [...trial.down].every(hasNoMove) && findings.every((finding) => isLasting(task, finding));
}

/** Drops what the proof does not need. */
function simplify(prover: Prover, outcome: Outcome, endangered: WorkloadFacts[]): Outcome {
  let best: Attempt = outcome;
  const tryWith = (change: Partial<Trial>): void => {
    const tried = prover.attempt({ ...best.trial, ...change });
    if (tried.findings.length === 0) best = tried;
  };
  for (const workload of outcome.trial.moves.keys()) {
    if (!endangered.includes(workload))
      tryWith({ moves: new Map([...best.trial.moves].filter(([one]) => one !== workload)) });
  }
  // `budgets` is the pace of kubectl, so a person can follow such a plan by hand.
  tryWith({ pace: 'budgets' });
  return { ...outcome, ...best };
}

/** The nodes that an attempt drains before the one at which it first fails. */
function nodesPassed({ plan, findings }: Attempt): string[] {
  const failsAt = findings.reduce((first, { step = 0 }) => Math.min(first, step), Infinity);
  return plan.steps
    .slice(0, failsAt)
    .flatMap((step) => (step.op === 'drain' ? nodesOf(step) : []))
    .slice(0, -1);
}

export interface Searched {
  best: Outcome;
  /** The most nodes that any attempt got through. */
  furthest: string[];
}

export function search(task: Task): Searched {
  const prover = new Prover(task);
  const endangered = endangeredBy(task);
  const restartsPods = endangered.some((workload) => optionsOf(task, workload).live.includes('restart'));
  const pace = task.forKubectl ? 'budgets' : 'floors';

  let best: Outcome | undefined;
  let furthest: string[] = [];
  for (const approach of approachesOf(task, restartsPods)) {
    for (const outcome of new Refinement(task, prover, { ...approach, pace }, endangered).outcomes()) {
      const passed = nodesPassed(outcome);
      if (passed.length > furthest.length) furthest = passed;
      if (isBetter(outcome, best)) best = outcome;
    }
    // A wave that fails is tried with other nodes, and not in other ways.
    const isWide = task.wave !== undefined && task.sites.length > 1;
    if (best && (isWide || prover.isSpent || cannotImprove(task, best))) break;
  }
  if (!best) throw new Error('the planner tried no plan');
  const isWorthSimplifying = best.findings.length === 0 && !task.wave && checksAllowed(task) >= CHEAP_CHECKS;
  return { best: isWorthSimplifying ? simplify(prover, best, endangered) : best, furthest };
}
