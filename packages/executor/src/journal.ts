import type { Motion } from '@planproof/cluster';
import { type EvidenceLog, RESTARTED } from '@planproof/evidence';
import type { Plan, Step } from '@planproof/kernel';
import type { Subject, Terms } from './approval.js';
import type { Fields, Value } from './fields.js';
import type { Census, Labels } from './maintenance/replacement.js';
import type { Owner } from './steps/ownership.js';
import type { StopCause } from './stop.js';

/** A change of one field. An eviction has the field `evicted`, and a maintenance `maintained`. */
export interface Write {
  /** Counts from 1. */
  step: number;
  object: string;
  field: string;
  from?: Value | undefined;
  to: Value;
  /** Of an evicted pod. */
  uid?: string;
  node?: string;
  /** Of a workload's field: its managers before the write. */
  owners?: Owner[] | undefined;
  /** Of a maintained node: the labels that a replacement must have. */
  like?: Labels | undefined;
  /** Of a maintenance that was started before. */
  isRetry?: boolean;
}

export interface Moving extends Motion {
  /** The nodes to which its evicted pods are tied. They come back after the uncordon. */
  tiedTo?: string[] | undefined;
}

/** `unknown`: no clear answer came, so the write may have been made. */
export interface Outcome extends Write {
  result: 'made' | 'not-made' | 'unknown';
  /** The HTTP status, or the exit code of the maintenance command. */
  status?: number | undefined;
  /** The executor died between its record of a maintenance and the start of the command. */
  isUntouched?: boolean;
}

export type Consent = { by: 'terminal' } | { by: 'signature'; signer: string; id: string; expiresAt: string };

interface Records {
  'apply-started': {
    name: string;
    subject: Subject;
    /** The digest of the snapshot on which the plan was proved. */
    snapshot: string;
    baseline: Record<string, Fields>;
    consent?: Consent | undefined;
    /** For a rollback: the run that it undoes, and the steps that do it. */
    undo?: { run: string; steps: Step[]; leavesCordoned?: string[] | undefined } | undefined;
    /** The nodes that the goal takes out of service, which need not come back from their maintenance. */
    retires?: string[] | undefined;
    /** For a run of an upgrade, whose plan is in no file. One that is no wave undoes a wave that stopped. */
    upgrade?: string | undefined;
    wave?: string[] | undefined;
    plan?: Plan | undefined;
  };
  'apply-resumed': { consent?: Consent | undefined };
  'apply-intent': { writes: Write[]; motions: Moving[]; census?: Census };
  /** `now` holds the fields that an object has after the write; a webhook can add to what was asked. */
  'apply-outcome': { outcomes: Outcome[]; now?: Record<string, Fields> };
  'apply-node-back': { node: string; now?: Fields; replacedBy?: string | undefined };
  /** Someone else has changed a workload, or deleted it. The run writes the `yielded` fields no more. */
  'apply-adopted': { object: string; now?: Fields | undefined; yielded: string[] };
  'apply-yielded': { object: string; field: string };
  'apply-step': { step: number; settled: string[] };
  'apply-ended': { stop?: { code: StopCause; message: string } | undefined };
}
export type Start = Records['apply-started'];
export type Entry = { [Type in keyof Records]: { type: Type; data: Records[Type] } }[keyof Records];

const keyOfWrite = ({ step, object, field, uid }: Write): string => `${step} ${object} ${field} ${uid}`;

/** What a run has done. The same records build it while the run goes on, and when it is read back to resume. */
export class Run {
  stepsDone = 0;
  finished = false;
  /** Why it last stopped, if it did so in good order. */
  stop: StopCause | undefined;
  consent: Consent | undefined;
  /** What the plan's targets must look like if nobody else has changed them. */
  readonly expected: Map<string, Fields>;
  /** What the plan set moving and has not awaited. */
  readonly moving = new Map<string, Moving>();
  /** What others have set since, as `OBJECT FIELD`, and the workloads that they have deleted. */
  readonly yielded = new Set<string>();
  readonly deleted = new Set<string>();
  /** The nodes that are back from their maintenance, or need not be. */
  readonly maintained = new Set<string>();
  /** For a node that its maintenance deleted, the one that joined in its place. */
  readonly replacements = new Map<string, string>();
  /** The nodes that there were when the maintenance under way began. */
  census: Census | undefined;
  #backInStep = new Set<string>();
  readonly #writes = new Map<string, Outcome>();
  #ofStep = new Map<string, Outcome>();

  constructor(
    readonly id: string,
    readonly start: Start,
  ) {
    this.expected = new Map(Object.entries(start.baseline));
    this.consent = start.consent;
  }

  /** Each write that was tried, with what is known of it, oldest first. */
  get writes(): Outcome[] {
    return [...this.#writes.values()];
  }

  /** The writes of the step that is under way. */
  get begun(): Outcome[] {
    return [...this.#ofStep.values()];
  }

  /** The maintenances that were started, and whose nodes are not back. */
  get maintenances(): Outcome[] {
    return this.begun.filter(
      ({ field, object, isUntouched }) => field === 'maintained' && !isUntouched && !this.#backInStep.has(object),
    );
  }

  take({ type, data }: Entry): void {
    switch (type) {
      case 'apply-resumed':
        this.consent = data.consent ?? this.consent;
        break;
      case 'apply-intent':
        for (const write of data.writes) this.#note({ ...write, result: 'unknown' });
        for (const motion of data.motions) this.moving.set(motion.workload, motion);
        this.census ??= data.census;
        break;
      case 'apply-node-back':
        this.#backInStep.add(`node/${data.node}`);
        this.maintained.add(data.node);
        if (data.now) this.expected.set(`node/${data.node}`, data.now);
        if (data.replacedBy) this.replacements.set(data.node, data.replacedBy);
        break;
      case 'apply-adopted':
        for (const field of data.yielded) this.yielded.add(`${data.object} ${field}`);
        if (data.now) this.expected.set(data.object, data.now);
        else this.deleted.add(data.object);
        break;
      case 'apply-outcome':
        for (const outcome of data.outcomes) this.#note(outcome);
        for (const [object, fields] of Object.entries(data.now ?? {})) this.expected.set(object, fields);
        break;
      case 'apply-yielded':
        this.yielded.add(`${data.object} ${data.field}`);
        break;
      case 'apply-step':
        this.stepsDone = data.step;
        this.#ofStep = new Map();
        this.#backInStep = new Set();
        this.census = undefined;
        for (const workload of data.settled) this.moving.delete(workload);
        break;
      case 'apply-ended':
        this.finished = !data.stop;
        this.stop = data.stop?.code;
        break;
    }
  }

  #note(outcome: Outcome): void {
    this.#writes.set(keyOfWrite(outcome), outcome);
    this.#ofStep.set(keyOfWrite(outcome), outcome);
  }
}

export function record(log: EvidenceLog, run: Run, entry: Entry): void {
  // What has happened belongs in the account of the run, even if the disk is too full for its record.
  if (entry.type === 'apply-outcome') run.take(entry);
  log.append({ type: entry.type, data: { run: run.id, ...entry.data } });
  if (entry.type !== 'apply-outcome') run.take(entry);
}

/** The record `upgrade-admitted`, which each start and each resume of an upgrade writes. */
export interface Admission {
  upgrade: string;
  nodes: string[];
  maintains: boolean;
  width: number;
  terms: Terms;
  subject: Subject;
  consent?: Consent | undefined;
}

export interface History {
  /** The last upgrade of the cluster, unless it is complete. */
  lastUpgrade?: Admission | undefined;
  /** The runs on one cluster, oldest first. */
  runs: Run[];
  usedApprovals: Set<string>;
  /** When this log took the place of a lost one, whose used approvals it does not know. */
  restartedAt?: string;
}

/** Reads the whole log, and throws if any record of it is not authentic. */
export function readHistory(log: EvidenceLog, cluster: string): History {
  const runs = new Map<string, Run>();
  const history: Omit<History, 'runs'> = { usedApprovals: new Set() };
  log.verify((found) => {
    if (found.type === RESTARTED) history.restartedAt = found.at;
    if (!/^(apply|upgrade)-/.test(found.type)) return;
    const entry = found as unknown as Entry;
    const admission = found.data as Admission;
    if (found.type === 'upgrade-admitted' && admission.subject.cluster === cluster) history.lastUpgrade = admission;
    if (found.type === 'upgrade-ended' && admission.upgrade === history.lastUpgrade?.upgrade)
      history.lastUpgrade = undefined;
    const { run, consent } = found.data as { run: string; consent?: Consent };
    if (consent?.by === 'signature') history.usedApprovals.add(consent.id);
    if (entry.type !== 'apply-started') runs.get(run)?.take(entry);
    else if (entry.data.subject.cluster === cluster) runs.set(run, new Run(run, entry.data));
  });
  return { ...history, runs: [...runs.values()] };
}
