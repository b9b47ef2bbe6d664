// The loop: a step yields its effects, and the rules judge each in the state of that moment.
import type { Step } from '../formats/plan.js';
import { FindingsRecord, judge } from '../rules/record.js';
import { unknown } from '../rules/rule.js';
import { createState } from '../state/create.js';
import { WORK_LIMIT, WorkLimitReached } from '../state/effort.js';
import type { Givens } from '../state/givens.js';
import { stepAt } from '../state/motion.js';
import type { State } from '../state/state.js';
import { autoscale } from '../steps/autoscale.js';
import type { Effect, Effects } from '../steps/effects.js';
import { loosenLeavingNodes } from '../steps/leave.js';
import { runStep } from '../steps/run.js';
import { Summary } from '../summary/summary.js';

export interface SimulationOptions {
  /** Once more pods and cohorts than this are loose, workloads are summarised: summary/summary.ts. */
  summariseAbove?: number;
}

export class Simulation {
  readonly state: State;
  readonly record = new FindingsRecord();
  private readonly summary: Summary;
  private isCutShort = false;

  /** `steps` are those that will be run, but for a rollback, which may drain nothing. */
  constructor(givens: Givens, steps: readonly Step[], { summariseAbove = 200 }: SimulationOptions = {}) {
    this.state = createState(givens);
    this.summary = new Summary(this.state, this.record, steps, summariseAbove);
    autoscale(this.state, steps);
    loosenLeavingNodes(this.state, steps);
  }

  runSteps(steps: readonly Step[]): void {
    this.run(this.effectsOf(steps));
  }

  /** Past the work limit, the rest is not judged, and the verdict cannot be Proved. */
  run(effects: Iterable<Effect>): void {
    if (this.isCutShort) return;
    try {
      this.judgeAll(effects);
    } catch (error) {
      if (!(error instanceof WorkLimitReached)) throw error;
      this.isCutShort = true;
      this.record.add([unknown(this.state.planObject, { trigger: 'work-limit' })]);
    }
  }

  /** Moves the clock, and the place of findings, to the next step. */
  tick(): void {
    const { clock } = this.state;
    clock.now++;
    const step = stepAt(this.state, clock.now);
    this.record.place = clock.rollbackAfter === undefined ? { step } : { step, inRollback: true };
  }

  private *effectsOf(steps: readonly Step[]): Effects {
    for (const [index, step] of steps.entries()) {
      this.tick();
      // Pending pods can race for room before the first step gives them more.
      if (index === 0) yield { kind: 'schedules', inDrain: false };
      yield* runStep(this.state, step);
    }
  }

  private judgeAll(effects: Iterable<Effect>): void {
    const { state, record } = this;
    for (const effect of effects) {
      this.judgeAll(this.summary.keepUp(effect));
      record.add(judge(effect, state, record));
      // Once the plan is refuted, only the list of its failures can still change.
      if (record.isRefuted) state.effort.limit = WORK_LIMIT / 10;
    }
  }
}
