import { randomUUID } from 'node:crypto';
import type { Mirror, PodIndex } from '@planproof/cluster';
import { InputError } from '@planproof/input';
import { check, type Plan, type Verdict } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
import { differences, type Subject, subjectOf } from './approval.js';
import { userAgentOf } from './audit-log.js';
import { obtainConsent } from './consent.js';
import { baselineOf, targetIn } from './fields.js';
import { type Consent, type History, Run, readHistory, record, type Start } from './journal.js';
import type { Lease } from './lease.js';
import type { ApplyOptions } from './options.js';
import { Proof } from './proof.js';
import { Session } from './session.js';
import { adoptIfMade } from './steps/patch.js';
import { Stop } from './stop.js';
import { undoPlan, undoSteps } from './undo.js';

/** Everything that comes before the first write: the Lease is free, the steps are Proved, and someone consents. */
export class Gate {
  verdict: Verdict | undefined;
  /** Set as soon as there is a run to tell of: a new one that was admitted, or an earlier one that is taken up. */
  session: Session | undefined;
  readonly #mirror: Mirror;
  readonly #subject: Subject;
  readonly #history: History;

  /** Make it after `lease.requireFree()`, so that no other executor adds to the history that it reads. */
  constructor(
    private readonly options: ApplyOptions,
    private readonly pods: PodIndex,
    private readonly lease: Lease,
    clusterId: string,
  ) {
    this.#mirror = pods.mirror;
    this.#subject = subjectOf(options, clusterId);
    this.#history = readHistory(options.log, this.#subject.plan);
  }

  /** Returns with the Lease taken and the run in the log. */
  async admit(): Promise<Session> {
    const { action = 'apply', plan, policy, request } = this.options;
    if (action === 'apply') {
      const snapshot = toSnapshot(this.#mirror.all());
      this.options.onSnapshot?.(snapshot);
      return this.#start(plan, check({ snapshot, plan, policy, request }));
    }
    const last = this.#lastRun();
    if (last.start.undo || action === 'resume') return this.#resume(last);

    const steps = undoSteps(this.#mirror, last, plan);
    if (steps.length === 0) {
      throw new InputError({ cause: 'there is nothing to roll back: no cordon, count or image is as that run set it' });
    }
    const undo = undoPlan(plan, steps);
    const { verdict } = new Proof(this.pods, this.#newRun(undo, ''), undo, policy, steps.length);
    return this.#start(undo, verdict, last);
  }

  async #start(plan: Plan, verdict: Verdict, undone?: Run): Promise<Session> {
    // The baseline is that of the proof, so a change while the person reads is seen as someone else's.
    const run = this.#newRun(plan, verdict.digests.snapshot, undone && { run: undone.id, steps: plan.steps });
    const session = new Session(this.options, this.pods, this.lease, run, plan);
    run.consent = await this.#pass(session, verdict, undone?.finished ? undefined : undone?.consent);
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
    const plan = undo ? undoPlan(this.options.plan, undo.steps) : this.options.plan;
    const session = new Session(this.options, this.pods, this.lease, run, plan);
    this.session = session;
    // A node that is under maintenance may be absent or new.
    session.changing = run.begun.find(({ field }) => field === 'maintained')?.object;
    const { verdict } = await session.prove();
    const consent = await this.#pass(session, verdict, run.consent);
    session.record({ type: 'apply-resumed', data: { consent } });
    return session;
  }

  async #pass({ run, plan }: Session, verdict: Verdict, earlier: Consent | undefined): Promise<Consent | undefined> {
    const { options, lease } = this;
    this.verdict = verdict;
    options.onVerdict?.(verdict, plan, run.stepsDone);
    if (verdict.result !== 'Proved') throw new Stop('not-proved', `The plan is ${verdict.result} on the live cluster.`);
    const maintains = plan.steps.slice(run.stepsDone).some(({ op }) => op === 'maintain');
    if (maintains && options.maintain === undefined && !options.person) {
      const fix = 'Give the command with --maintain, or run apply at a terminal.';
      throw new InputError({ cause: 'the plan has a maintain step, and there is nobody to do the work', fix });
    }
    const consent = await obtainConsent(options, {
      subject: this.#subject,
      verdict,
      history: this.#history,
      lease,
      earlier,
    });
    if (options.signal?.aborted) throw new Stop('interrupted', 'The run was interrupted.');
    options.cluster.userAgent = userAgentOf(run.id);
    await lease.take(consent?.by === 'signature' && consent !== earlier ? consent : undefined);
    return consent;
  }

  #newRun({ metadata, steps }: Plan, snapshot: string, undo?: Start['undo']): Run {
    const baseline = baselineOf(this.#mirror, steps);
    return new Run(randomUUID(), { name: metadata.name, subject: this.#subject, snapshot, baseline, undo });
  }

  /** The plan's last run on this cluster, with any write settled whose answer did not reach the log. */
  #lastRun(): Run {
    const { log } = this.options;
    const run = this.#history.runs.findLast(({ start }) => start.subject.cluster === this.#subject.cluster);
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
