// Within one approach, each finding gives its workload the next move, until none is left.
import { getOrAdd, mayHaveDowntime, nameOf, type WorkloadFacts } from '@planproof/kernel';
import type { Obstacle } from '../proposal.js';
import { type Attempt, downtimeOf, type Prover, type Trial } from './attempt.js';
import { lossByDrains, lossByMove } from './data-loss.js';
import { isLone, type Move, optionsOf } from './moves.js';
import type { Recipe } from './steps.js';
import {
  causeOf,
  type Finding,
  isDataLoss,
  isFixed,
  isNoPlace,
  isNoQuota,
  isOutage,
  isTooFewPods,
  isUnevictable,
  subjectsOf,
} from './symptoms.js';
import { mayAdd, type Task } from './task.js';

export interface Outcome extends Attempt {
  /** For each workload whose live moves were tried, why there are no more. */
  obstacles: Map<WorkloadFacts, Obstacle[]>;
}

type Blame = [WorkloadFacts, Finding];

/** More workloads than this with no room are a lack of room, which no order of moves will mend. */
const MOST_MOVED_FOR_ROOM = 3;

/** Two for the nodes that come back, and one for those that do not. */
const MOST_WAVES_FOR_RESTARTS = 3;

export class Refinement {
  private readonly trial: Trial;
  private readonly obstacles = new Map<WorkloadFacts, Obstacle[]>();
  private readonly untried = new Map<WorkloadFacts, Move[]>();

  /** `endangered` are the workloads that a drain is sure to take down, unless they move first. */
  constructor(
    private readonly task: Task,
    private readonly prover: Prover,
    recipe: Omit<Recipe, 'moves' | 'deletesData'>,
    endangered: WorkloadFacts[],
  ) {
    const losesData = lossByDrains(task);
    const deletesData = [...losesData.values()].some(({ reason }) => reason === 'empty-dir');
    this.trial = { ...recipe, deletesData, losesData, moves: new Map(), down: new Set(), deleted: new Set() };
    for (const workload of endangered) if (!this.nextMove(workload)) this.letGoDown(workload);
  }

  /** Yields each attempt whose findings no further move of their own workloads would mend. */
  *outcomes(): Generator<Outcome> {
    const { task, trial, prover } = this;
    while (true) {
      const tried = prover.attempt(trial);
      // A wave of many nodes that is short of room needs fewer nodes, and no other moves.
      const isTooWide = task.wave !== undefined && task.sites.length > 1 && tried.findings.some(isNoPlace);
      const blamed = isTooWide ? [] : tried.findings.flatMap((finding) => this.blame(finding));
      const urgent = blamed.filter(([one, it]) => trial.moves.has(one) || isTooFewPods(it) || isUnevictable(it));
      // This goes on when the checks are spent, so that the last findings are true blockers.
      if (this.acceptLosses(tried.findings) || this.respond(urgent)) continue;
      yield { ...tried, obstacles: new Map(this.obstacles) };
      if (prover.isSpent || !this.makeRoom(blamed.filter(([, it]) => isNoPlace(it) || isNoQuota(it)))) return;
    }
  }

  /** For a budget, one member at a time. */
  private blame(finding: Finding): Blame[] {
    if (finding.inRollback || isFixed(finding)) return [];
    const rank = (workload: WorkloadFacts): number =>
      this.trial.moves.has(workload) ? 0 : this.movesLeft(workload).length > 0 ? 1 : 2;
    return subjectsOf(finding)
      .flatMap((object) => this.task.workloads.get(object) ?? [])
      .sort((a, b) => rank(a) - rank(b))
      .slice(0, isUnevictable(finding) ? Infinity : 1)
      .map((workload) => [workload, finding]);
  }

  /** Returns whether the trial has changed, as do the methods below. */
  private respond(blamed: Blame[]): boolean {
    const firstOfEach = new Map(blamed.toReversed());
    const isDown = new Set(blamed.filter(([, finding]) => isOutage(finding)).map(([workload]) => workload));
    const changed = [...firstOfEach].filter(
      ([workload, finding]) => this.nextMove(workload, finding) || (isDown.has(workload) && this.letGoDown(workload)),
    );
    return changed.length > 0;
  }

  /** A pod that moves before the others has the first choice of room. Failing that, spare pods give up theirs. */
  private makeRoom(crowded: Blame[]): boolean {
    const [first] = crowded;
    if (!first || crowded.length > MOST_MOVED_FOR_ROOM) return false;
    const padded = [...this.trial.moves].filter(([, move]) => typeof move === 'number');
    return (
      this.nextMove(...first) ||
      (padded.length <= MOST_MOVED_FOR_ROOM && padded.some(([workload]) => this.nextMove(workload, first[1])))
    );
  }

  private movesLeft(workload: WorkloadFacts): Move[] {
    return getOrAdd(this.untried, workload, () => {
      const { live, obstacles } = optionsOf(this.task, workload);
      this.obstacles.set(workload, obstacles);
      // In an upgrade a restart starts one pod, and a temporary replica two. Over many waves it comes again with each.
      const waves = this.trial.route.waves.length;
      const restartsFirst = isLone(workload) && (this.task.wave || waves > 1) && waves <= MOST_WAVES_FOR_RESTARTS;
      return restartsFirst ? live.toSorted((a, b) => Number(b === 'restart') - Number(a === 'restart')) : live;
    });
  }

  /** After its last move a workload is left to the drain again. */
  private nextMove(workload: WorkloadFacts, finding?: Finding): boolean {
    const { moves } = this.trial;
    const current = moves.get(workload);
    const left = this.movesLeft(workload);
    // More replicas mend only a lack of pods, and fewer only a lack of room.
    const lacksRoom = finding !== undefined && (isNoPlace(finding) || isNoQuota(finding));
    const sparesMayHelp = !finding || isTooFewPods(finding) || current === 'restart';
    const mayHelp = (move: Move): boolean => (move === 'shrink' ? lacksRoom : move === 'restart' || sparesMayHelp);
    const next = left.find(mayHelp);
    if (current === undefined && next === undefined) return false;
    const isStillWorthTrying = (move: Move): boolean =>
      move !== next && (sparesMayHelp || current === undefined || typeof move !== 'number');
    this.untried.set(workload, left.filter(isStillWorthTrying));
    if (next === undefined) moves.delete(workload);
    else moves.set(workload, next);
    const loss = next === undefined ? undefined : lossByMove(this.task, workload);
    if (loss && !this.trial.losesData.has(workload)) this.trial.losesData.set(workload, loss);
    if (current !== undefined && finding) this.noteObstacle(workload, finding);
    return true;
  }

  private noteObstacle(workload: WorkloadFacts, finding: Finding): void {
    const crashes = causeOf(finding) === 'crash-loop' && 'crash-loop';
    const obstacle = isNoPlace(finding) ? 'no-place' : isNoQuota(finding) ? 'no-quota' : crashes;
    if (obstacle) this.obstacles.set(workload, [...new Set(this.obstacles.get(workload)).add(obstacle)]);
  }

  private letGoDown(workload: WorkloadFacts): boolean {
    const { down } = this.trial;
    const goalCanAccept =
      workload.kind !== 'replicaset' && mayHaveDowntime(this.task.policy, [downtimeOf(workload)], workload.object);
    if (!goalCanAccept || down.has(workload)) return false;
    down.add(workload);
    return true;
  }

  /** Supposes the loss of data, and accepts that of the pods that the request gives up. */
  private acceptLosses(findings: Finding[]): boolean {
    const { trial, task } = this;
    const accepted = (): number => trial.deleted.size + trial.losesData.size + Number(trial.deletesData);
    const before = accepted();
    for (const finding of findings) {
      const pod = nameOf(finding.object);
      const isOrphan = 'rule' in finding && finding.rule === 'no-orphans' && finding.object.startsWith('pod/');
      if (isOrphan && mayAdd(task, { pod, field: 'deleted', to: true })) trial.deleted.add(pod);
      const owner = task.workloads.get(finding.object);
      if (owner && 'rule' in finding && isDataLoss(finding) && !trial.losesData.has(owner))
        trial.losesData.set(owner, finding);
      trial.deletesData ||= causeOf(finding) === 'empty-dir';
    }
    return accepted() > before;
  }
}
