// In a long plan each drain can meet each pod that moved before, so to follow them all is quadratic.
// A summarised workload is not followed. Three facts stand in for that:
//
// 1. Its availability was judged once, against the worst that the plan's drains can do between two waits for all.
//    Each such wait brings it back to rest, so no later stretch is worse.
// 2. Its cohorts count as being on any node that was open in the span of their class.
// 3. After each step, one bulk proof finds a node for each class that is in motion.
//
// When one of these may fail, the workload is followed again, from the state that the worst drain would have left.
import { getOrAdd } from '../collections.js';
import type { Step } from '../formats/plan.js';
import { type FindingsRecord, judge } from '../rules/record.js';
import { bulkProofFor, holds } from '../scheduling/bulk.js';
import { fitsEmptyNode } from '../scheduling/empty-node.js';
import { spend } from '../state/effort.js';
import { podsOn, podsWithMarks } from '../state/lookup.js';
import { comeToRest, isAtRest, isMoving, movingCohorts, recordReady, setMoving } from '../state/motion.js';
import { cohortsOf, podsOf, unpin } from '../state/pods.js';
import type { Cohort, CohortClass, Node, Pods, State, Workload } from '../state/state.js';
import { classesOn } from '../state/whereabouts.js';
import { marksOf } from '../steps/change.js';
import { createPods, growCohort } from '../steps/create.js';
import type { Effect, EffectData, Effects } from '../steps/effects.js';
import { awaitPods, isModelled } from '../steps/wait.js';
import { isPinnedAndReady, movesFreely, recovers, withBudgetMates } from './premises.js';
import { sufferWorstDrain, type WorstDrain, worstDrainOf } from './worst-drain.js';

export class Summary {
  private readonly worst: WorstDrain;
  /** The workloads that have moved or come to rest since the last trials. */
  private readonly candidates = new Set<Workload>();
  private readonly nextTrialAt = new Map<Workload, number>();

  /** It begins once more than `threshold` pods and cohorts are loose. */
  constructor(
    private readonly state: State,
    private readonly record: FindingsRecord,
    steps: readonly Step[],
    private readonly threshold: number,
  ) {
    this.worst = worstDrainOf(steps);
  }

  /** Does its part of an effect before the rules read it. They judge what it does, as they do a step. */
  *keepUp(effect: Effect): Effects {
    if (effect.kind === 'begins') yield* this.prepareFor(effect);
    else if (effect.kind === 'drains') yield* this.evictFrom(effect.nodes);
    else if (effect.kind === 'schedules') yield* this.proveClasses(effect.inDrain);
    else if (effect.kind === 'stops' && !isAtRest(this.state)) yield* this.followAll(this.state.classes.values());
    else if (effect.kind === 'evicts') for (const { workload } of effect.evictions) this.candidates.add(workload);
    else if (effect.kind === 'awaits') for (const workload of effect.workloads) this.candidates.add(workload);
  }

  private *prepareFor({ step, nodes, workloads }: EffectData['begins']): Effects {
    const { state } = this;
    if (step.op === 'drain') {
      if (state.loose.all.size > this.threshold) this.tryCandidates();
      // The trial knew only of pods that are pinned and ready, and of cohorts.
      const untried = nodes.flatMap((node) => podsOn(state, node).filter((pod) => !isPinnedAndReady(pod)));
      for (const { group } of untried) yield* this.follow(group.workload);
    }
    for (const workload of workloads) {
      yield* this.follow(workload);
      if (step.op === 'wait' || state.classes.size === 0) continue;
      // A change upsets the counts that the trials and proofs of these rest on.
      for (const { group } of [...podsWithMarks(state, marksOf(workload))]) yield* this.follow(group.workload);
    }
  }

  private tryCandidates(): void {
    const { now } = this.state.clock;
    for (const workload of this.candidates) {
      const isDue = workload.summarisedAt === undefined && (this.nextTrialAt.get(workload) ?? 0) <= now;
      if (!isDue || cohortsOf(workload).length === 0) continue;
      const mates = withBudgetMates(workload);
      const exposed = mates.flatMap(({ groups }) => groups.flatMap(podsOf)).filter((pods) => this.isExposed(pods));
      // The larger it is, the less often a failed trial is worth another.
      for (const mate of mates) this.nextTrialAt.set(mate, now + exposed.length);
      const meetsPremises =
        mates.every((mate) => recovers(this.state, mate, this.worst)) &&
        exposed.every((pods) => movesFreely(this.state, pods, this.worst));
      if (meetsPremises) this.summariseIfSafe(mates, exposed);
    }
    this.candidates.clear();
  }

  private isExposed(pods: Pods): boolean {
    return !pods.node || (isPinnedAndReady(pods) && this.worst.nodes.has(pods.node.facts.name));
  }

  /** Fact 1. The trial may repeat a finding that is on record, but add none. */
  private summariseIfSafe(mates: readonly Workload[], exposed: readonly Pods[]): void {
    const { state, record } = this;
    const saved = mates.map((mate) => ({ mate, bounds: mate.bounds, pinnedReady: mate.pinnedReady }));
    for (const { group, pinned } of exposed) if (pinned) group.workload.pinnedReady--;
    const findings = [];
    for (const effect of sufferWorstDrain(state, this.worst, exposed)) findings.push(...judge(effect, state, record));

    // The report must not show an outage of a workload that no drain is known to reach.
    const showsFalseOutage = !exposed.some(({ pinned }) => pinned) && mates.some(goesDownAnew);
    if (!showsFalseOutage && !findings.some((finding) => record.isNews(finding))) {
      record.add(findings);
      for (const { group } of exposed) setMoving(state, group.workload);
      for (const mate of mates) {
        for (const cohort of cohortsOf(mate)) this.classify(cohort);
        mate.summarisedAt = state.clock.now;
        state.motion.workloads.delete(mate);
        recordReady(mate, state.clock.now);
      }
    }
    for (const { mate, bounds, pinnedReady } of saved) Object.assign(mate, { bounds, pinnedReady });
  }

  /** Fact 2. */
  private classify(cohort: Cohort): void {
    cohort.class ??= this.classOf(cohort);
    cohort.class.members.add(cohort.group.workload);
    cohort.class.since = Math.min(cohort.class.since, cohort.since);
    cohort.class.until = Math.max(cohort.class.until, cohort.until);
    this.state.loose.followed.delete(cohort);
  }

  private classOf(cohort: Cohort): CohortClass {
    const proof = bulkProofFor(this.state, cohort);
    const needsProof = isModelled(cohort) && !this.record.lacksNode(cohort.group.workload.facts.object);
    return getOrAdd(this.state.classes, `${proof.key} ${needsProof}`, () => {
      return { members: new Set<Workload>(), since: Infinity, until: 0, proof, needsProof };
    });
  }

  /** All that a drain does to summarised workloads. */
  private *evictFrom(nodes: readonly Node[]): Effects {
    const { state } = this;
    for (const node of nodes) {
      for (const cohorts of classesOn(state, node)) cohorts.until = Infinity;
      for (const pod of podsOn(state, node)) {
        if (pod.group.workload.summarisedAt === undefined) continue;
        unpin(state, pod);
        const { group, variant } = pod;
        // The rules need to see only the first pod of a cohort.
        if (!group.cohorts.some((cohort) => cohort.variant === variant))
          yield* createPods(state, group, variant, 0, 'replacements');
        this.classify(growCohort(state, group, variant, 1, 'replacements'));
      }
    }
  }

  /** Fact 3. A quota needs no proof until one is overdrawn. */
  private *proveClasses(inDrain: boolean): Effects {
    const { state } = this;
    for (const cohorts of state.classes.values()) {
      if (!isMoving(cohorts)) continue;
      const { needsProof, proof } = cohorts;
      const hasNodes = !needsProof || fitsEmptyNode(state, proof.shape, 'in the end') || holds(state, proof);
      if (hasNodes && !state.motion.hasOverdrawnQuota) continue;
      const awaited = yield* this.followAll([cohorts]);
      if (inDrain) yield* awaitPods(state, awaited);
    }
  }

  private *followAll(classes: Iterable<CohortClass>): Effects<Workload[]> {
    const awaited: Workload[] = [];
    for (const { members } of classes) for (const member of members) awaited.push(...(yield* this.follow(member)));
    return awaited;
  }

  /** Catches up on the steps that were not followed. Returns the workloads that their drains may have waited for. */
  private *follow(workload: Workload): Effects<Workload[]> {
    const { state } = this;
    const { summarisedAt } = workload;
    if (summarisedAt === undefined) return [];
    const mates = withBudgetMates(workload);
    spend(state, 20 * mates.length ** 2);
    for (const mate of mates) {
      mate.summarisedAt = undefined;
      this.nextTrialAt.delete(mate);
      this.candidates.add(mate);
      for (const cohort of cohortsOf(mate)) cohort.class?.members.delete(mate);
      if (state.clock.restedAt >= summarisedAt) comeToRest(state, mate, state.clock.restedAt);
    }
    for (const cohort of mates.flatMap(cohortsOf)) {
      cohort.until = Math.max(cohort.until, cohort.class?.until ?? 0);
      cohort.class = undefined;
      state.loose.followed.add(cohort);
      if (cohort.until === Infinity) cohort.group.unplaced += cohort.count;
    }
    const moving = mates.flatMap(movingCohorts);
    for (const { group } of moving) setMoving(state, group.workload);
    return yield* sufferWorstDrain(state, this.worst, moving);
  }
}

function goesDownAnew({ bounds, timeline = [] }: Workload): boolean {
  return bounds.some(({ ready }) => ready === 0) && !timeline.some(({ ready }) => ready === 0);
}
