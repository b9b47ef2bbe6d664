import {
  EvidenceError,
  EvidenceLog,
  type EvidenceRecord,
  findWorkspace,
  type LogView,
  RESTARTED,
} from '@planproof/evidence';
import type { TaskContext } from './context.js';
import { type Finding, isFromRuns, Refusal } from './findings.js';
import type { AuditData, BlockedData, CloseData, RequestData, RequestMemo, Seal, StepData } from './records.js';
import type { Outcome, TaskEvent } from './results.js';

export const stepKey = (plan: string, step: number): string => `${plan}:${step}`;

/** The latest task of a workspace, as the whole of its checked evidence tells it. */
export class Task {
  /** The activation or the latest amendment, with the latest seal laid over it. */
  terms: RequestData | undefined;
  approvers: string[] = [];
  isOpen = false;
  requestSeq = 0;
  requestTime = 0;
  /** The last record that changed the terms or ended the task. */
  termsSeq = 0;
  events: TaskEvent[] = [];
  readonly outcomes = new Map<string, Outcome>();
  readonly failedRuns = new Map<string, number>();
  readonly failedChecks = new Map<string, number>();
  /** By the digest of a workspace: the checks that have failed on it. */
  readonly failedOn = new Map<string, Set<string>>();
  /** The workspaces for which the comparison with the base has found a fault, under these terms. */
  readonly doubtedOn = new Set<string>();
  /** The latest audit under these terms. */
  lastAudit: AuditData | undefined;

  constructor(
    readonly workspace: string,
    readonly env: TaskContext['env'],
  ) {}

  /** Throws an EvidenceError if any record is bad. */
  static read({ cwd, env }: TaskContext): Task {
    const task = new Task(findWorkspace(cwd), env);
    new EvidenceLog(task.workspace, { env }).verify((record) => task.#apply(record));
    return task;
  }

  /** The terms of the open task; a Refusal if there is none. */
  get open(): RequestData {
    if (!this.isOpen || !this.terms) throw new Refusal([{ code: 'no-task' }]);
    return this.terms;
  }

  /** Appends, unless another process changed the terms since they were read. */
  append(type: string, data: object, memo?: RequestMemo | string): number {
    const { rotateBytes } = (data as Partial<Seal>).criteria?.config ?? this.terms?.criteria.config ?? {};
    const guard = (view: LogView): void => {
      const termsSeq = Math.max(...['request', 'seal', 'close'].map(view.seqOf));
      if (termsSeq !== this.termsSeq) throw new Refusal([{ code: 'task-replaced' }]);
    };
    const record = new EvidenceLog(this.workspace, { env: this.env, rotateBytes }).append({ type, data, memo }, guard);
    this.#apply(record);
    return record.seq;
  }

  #apply({ type, data, memo, seq, at }: EvidenceRecord): void {
    switch (type) {
      case 'request':
        this.#begin(data as RequestData, at);
        this.approvers = (memo as RequestMemo).approvers;
        this.requestSeq = this.termsSeq = seq;
        this.requestTime = Date.parse(at);
        break;
      case 'seal':
        this.terms = { ...(this.terms as RequestData), ...(data as Seal) };
        this.termsSeq = seq;
        break;
      case 'step-passed':
      case 'step-failed':
        this.#count(data as StepData);
        break;
      case 'audit':
        this.#noteAudit(data as AuditData);
        break;
      case 'blocked':
        this.events.push({ kind: 'blocked', at, text: (data as BlockedData).why });
        break;
      case 'close': {
        const { task, abandoned, stale } = data as CloseData;
        this.events.push({
          kind: abandoned ? 'abandoned' : stale ? 'replaced' : 'closed',
          at,
          by: abandoned?.by,
          text: task,
        });
        this.isOpen = false;
        this.termsSeq = seq;
        break;
      }
      case RESTARTED:
        this.events.push({ kind: 'log-restarted', at, text: (data as { why: string }).why });
    }
  }

  #begin(terms: RequestData, at: string): void {
    if (terms.amendment) {
      this.events.push({ kind: 'amended', at, by: terms.amendment.by, accepted: terms.amendment.accepted });
    } else {
      // A task that says so if the one before it, or the log before it, did not end cleanly.
      if (this.terms)
        this.events = this.events.slice(-1).filter(({ kind }) => kind === 'abandoned' || kind === 'replaced');
      this.failedChecks.clear();
      this.failedOn.clear();
      const failed = terms.passedAtStart.filter(({ passed }) => !passed).map(({ check }) => check);
      this.failedOn.set(terms.startDigest, new Set(failed));
    }
    this.outcomes.clear();
    this.doubtedOn.clear();
    this.lastAudit = undefined;
    this.failedRuns.clear();
    this.terms = terms;
    this.isOpen = true;
  }

  #noteAudit(audit: AuditData): void {
    const { steps, workspace, findings } = audit;
    for (const step of steps) this.#count({ ...step, workspace });
    if (findings.some(isFromRuns)) this.doubtedOn.add(workspace);
    this.lastAudit = audit;
  }

  #count({ plan, step, outcome, checks, workspace = '' }: StepData): void {
    const bump = (counts: Map<string, number>, key: string): unknown => counts.set(key, (counts.get(key) ?? 0) + 1);
    if (outcome !== 'not-run') this.outcomes.set(stepKey(plan, step), outcome);
    if (outcome === 'failed') bump(this.failedRuns, stepKey(plan, step));
    for (const { id, check } of checks.filter((it) => it.outcome === 'failed')) {
      bump(this.failedChecks, id);
      this.failedOn.set(workspace, (this.failedOn.get(workspace) ?? new Set<string>()).add(check));
    }
  }
}

/** The findings behind a Refusal or broken evidence. Any other error is thrown on. */
export function findingsOf(error: unknown): Finding[] {
  if (error instanceof Refusal) return error.findings;
  if (error instanceof EvidenceError) return [{ code: 'evidence-broken', name: error.code, subject: error.message }];
  throw error;
}
