import { randomUUID } from 'node:crypto';
import type { Mirror } from '@planproof/cluster';
import { InputError } from '@planproof/input';
import { check, type Plan, type Verdict } from '@planproof/kernel';
import { STOPS, tell } from '@planproof/report/messages';
import { differences, type Subject, subjectOf } from './approval.js';
import { userAgentOf } from './audit-log.js';
import { obtainConsent } from './consent.js';
import { baselineOf, retiredIn, targetIn } from './fields.js';
import { type Consent, type Outcome, Run, record, type Start } from './journal.js';
import { awaitCommands, collect, declareDone, stopFor, unrecorded } from './maintenance/endings.js';
import { awaitReturns } from './maintenance/return.js';
import type { ApplyOptions } from './options.js';
import { Proof } from './proof.js';
import { Session } from './session.js';
import type { Site } from './site.js';
import { snapshotOf } from './snapshot.js';
import { adoptIfMade } from './steps/patch.js';
import { Stop } from './stop.js';
import { type FieldChange, undoPlan, undoSteps } from './undo.js';
import { lastUndertaking, leftBy, openRunOf, requireNothingLeft } from './unfinished.js';

/** Everything that comes before the first write: the Lease is free, the steps are Proved, and someone consents. */
export class Gate {
  verdict: Verdict | undefined;
  /** Set as soon as there is a run to tell of: a new one that was admitted, or an earlier one that is taken up. */
  session: Session | undefined;
  /** Why a rollback cannot be whole, however well its steps go. */
  shortfall: Stop | undefined;
  readonly #mirror: Mirror;
  readonly #subject: Subject;

  constructor(
    private readonly options: ApplyOptions,
    private readonly site: Site,
  ) {
    this.#mirror = site.pods.mirror;
    this.#subject = subjectOf(options, site.clusterId);
  }

  /** What the admitted run leaves changed without having finished. */
  get left(): FieldChange[] {
    const run = this.session?.run;
    const earlier = this.site.history.runs.filter((other) => other !== run);
    return run ? leftBy(this.#mirror, lastUndertaking([...earlier, run])) : [];
  }

  /** Returns with the Lease taken and the run in the log. */
  async admit(): Promise<Session> {
    const { action = 'apply', plan, policy, request, abandon } = this.options;
    if (action === 'apply') {
      if (!abandon) requireNothingLeft(this.#mirror, this.site.history, this.site.lease);
      const snapshot = snapshotOf(this.#mirror);
      this.options.onSnapshot?.(snapshot);
      return this.#start(plan, check({ snapshot, plan, policy, request }));
    }
    const last = this.#lastRun();
    const { undo } = last.start;
    if (action === 'rollback' && last.finished && undo?.leavesCordoned?.length) {
      return this.#rollBack(this.site.history.runs.find(({ id }) => id === undo.run) ?? last);
    }
    return undo || action === 'resume' ? this.#resume(last) : this.#rollBack(last);
  }

  /** Pods must not land on a node that is half upgraded, so one whose maintenance did not end well keeps its cordon. */
  #rollBack(run: Run): Promise<Session> {
    const { options } = this;
    const { plan, policy } = options;
    const earlier = this.#sessionOf(run, plan);
    const running = collect(earlier, unrecorded(earlier)).map(({ write }) => write.object);
    const unfinished = (): Outcome[] => run.maintenances.filter(({ result }) => result !== 'made');
    if (options.maintenance === 'done') {
      declareDone(
        earlier,
        unfinished().filter(({ object }) => !running.includes(object)),
      );
    }
    earlier.close();
    const held = unfinished().map(({ object }) => object);
    if (held.length > 0) this.shortfall = stopFor(options, run, unfinished(), true);
    const steps = undoSteps(this.#mirror, run, plan, held);
    if (steps.length === 0) {
      const cause = 'there is nothing to roll back: no cordon, count or image is as that run set it';
      throw this.shortfall ?? new InputError({ cause });
    }
    const undo = undoPlan(plan, steps);
    const { verdict } = new Proof(this.site.pods, this.#newRun(undo, ''), undo, policy, steps.length);
    return this.#start(undo, verdict, { run, held });
  }

  async #start(plan: Plan, verdict: Verdict, undone?: { run: Run; held: string[] }): Promise<Session> {
    // The baseline is that of the proof, so a change while the person reads is seen as someone else's.
    const undo = undone && { run: undone.run.id, steps: plan.steps, leavesCordoned: undone.held };
    const run = this.#newRun(plan, verdict.digests.snapshot, undo);
    const session = this.#sessionOf(run, plan);
    run.consent = await this.#pass(session, verdict, undone?.run.finished ? undefined : undone?.run.consent);
    session.record({ type: 'apply-started', data: { ...run.start, consent: run.consent } });
    this.session = session;
    return session;
  }

  async #resume(run: Run): Promise<Session> {
    const { undo } = run.start;
    if (run.finished) {
      throw new InputError({
        cause: `the last ${undo ? 'rollback' : 'run'} of this plan is complete, so nothing remains to do`,
      });
    }
    if (undo?.leavesCordoned?.length) {
      this.shortfall = new Stop('maintenance-unknown', tell(STOPS.leavesCordoned, { nodes: undo.leavesCordoned }));
    }
    const plan = undo ? undoPlan(this.options.plan, undo.steps) : this.options.plan;
    const session = this.#sessionOf(run, plan);
    this.session = session;
    // The steps to come count on the nodes that were under maintenance.
    await awaitCommands(session, unrecorded(session));
    await awaitReturns(session);
    const { verdict } = await session.prove();
    const consent = await this.#pass(session, verdict, run.consent);
    session.record({ type: 'apply-resumed', data: { consent } });
    return session;
  }

  async #pass({ run, plan }: Session, verdict: Verdict, earlier: Consent | undefined): Promise<Consent | undefined> {
    const { options, site } = this;
    this.verdict = verdict;
    options.onVerdict?.(verdict, plan, run.stepsDone);
    if (verdict.result !== 'Proved') throw new Stop('not-proved', tell(STOPS.notProved, { result: verdict.result }));
    const maintains = plan.steps.slice(run.stepsDone).some(({ op }) => op === 'maintain');
    if (maintains && options.maintain === undefined && !options.person) {
      const fix = 'Give the command with --maintain, or run apply at a terminal.';
      throw new InputError({ cause: 'the plan has a maintain step, and there is nobody to do the work', fix });
    }
    const { action = 'apply' } = options;
    const isNeeded = verdict.approval.length > 0;
    const consent = await obtainConsent(options, { action, subject: this.#subject, site, isNeeded, earlier });
    if (options.signal?.aborted) throw new Stop('interrupted', tell(STOPS.interrupted, { isUpgrade: false }));
    options.cluster.userAgent = userAgentOf(run.id);
    await site.lease.take(
      consent?.by === 'signature' && consent !== earlier ? consent : undefined,
      openRunOf(options.log, run.id, run.start.name),
    );
    return consent;
  }

  #sessionOf(run: Run, plan: Plan): Session {
    return new Session(this.options, this.site.pods, this.site.lease, run, plan);
  }

  #newRun({ metadata, goal, steps }: Plan, snapshot: string, undo?: Start['undo']): Run {
    const baseline = baselineOf(this.#mirror, steps);
    return new Run(randomUUID(), {
      name: metadata.name,
      subject: this.#subject,
      snapshot,
      baseline,
      undo,
      retires: retiredIn(goal),
    });
  }

  /** The plan's last run on this cluster, with any write settled whose answer did not reach the log. */
  #lastRun(): Run {
    const { log } = this.options;
    const run = this.site.history.runs.findLast(
      ({ start }) => start.subject.plan === this.#subject.plan && !start.upgrade,
    );
    if (!run) {
      throw new InputError({
        cause: `the evidence log of ${log.workspace} holds no run of this plan on this cluster`,
        fix: 'Use the folder, the plan file and the context of that run.',
      });
    }
    const other = differences(run.start.subject, this.#subject);
    if (other)
      throw new InputError({ cause: `that run had another ${other}`, fix: 'Give the same options as you did then.' });
    const [write] = run.begun;
    const target = write?.from === undefined ? undefined : targetIn(this.#mirror, write.object);
    if (target) adoptIfMade({ run, record: (entry) => record(log, run, entry) }, target);
    return run;
  }
}
