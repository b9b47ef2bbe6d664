import type { Criteria, Request } from '@planproof/contract';
import type { EvidenceLog, LogView } from '@planproof/evidence';
import type { Scope } from '@planproof/runner/workspace';
import type { BaseData } from './base/base.js';
import type { Pins } from './baseline/pins.js';
import type { Surroundings } from './baseline/surroundings.js';
import type { Finding } from './findings.js';
import type { CheckReport, Outcome, RunResult } from './results.js';

// What a task writes into the evidence log, by record type. docs/task-formats.md describes each.

/** The criteria, and all that their checks rest on. */
export interface Seal {
  criteria: Criteria;
  pins: Pins;
  surroundings: Surroundings;
}

export interface Approval {
  by?: string;
  statement?: string;
  signature?: string;
}

/** `request`: an activation or an amendment. Its plans are empty until a seal follows. */
export interface RequestData extends Seal {
  request: Request;
  /** The request's file, if it is in the workspace. */
  source: string | undefined;
  scope: Scope;
  /** The workspace's fingerprint at activation. */
  startDigest: string;
  passedAtStart: { check: string; passed: boolean }[];
  /** Absent in a task from a release that kept no base. Its tests stay pinned, byte for byte. */
  base?: BaseData | undefined;
  amendment?: Approval & { accepted: Finding[] };
}

/** Kept in the signed head, so that deleting the log does not free a task from its approvers. */
export interface RequestMemo {
  task: string;
  approvers: string[];
  /** The request's digest. */
  digest: string;
}

/** `step-passed` and `step-failed`. What a check printed can hold secrets, and is not stored. */
export interface StepData {
  plan: string;
  step: number;
  outcome: Outcome;
  checks: ({ id: string } & Pick<CheckReport, 'check' | 'outcome' | 'cause' | 'found' | 'failedTests'>)[];
  /** The digest of the workspace that `run` ran it on. */
  workspace?: string;
}

export interface AuditData {
  result: RunResult['result'];
  stateId: string;
  workspace: string;
  findings: Finding[];
  steps: StepData[];
}

export interface BlockedData {
  why: string;
  stateId: string;
}

export interface CloseData {
  task: string;
  abandoned?: Approval;
  /** A new task took its place when its passing audit no longer matched the workspace. */
  stale?: boolean;
}

export const isOpen = (view: Pick<LogView, 'seqOf'>): boolean => view.seqOf('request') > view.seqOf('close');

/** Whether a task was open when the log was last whole. It throws if the signed head is damaged too. */
export const wasOpen = (log: EvidenceLog): boolean => isOpen({ seqOf: (type) => log.remembered(type).seq });

/** Whether the latest audit had passed when the log was last whole. */
export function hadPassed(log: EvidenceLog): boolean {
  const { seq, memo } = log.remembered<RunResult['result']>('audit');
  return memo === 'Passed' && ['request', 'step-failed'].every((type) => log.remembered(type).seq < seq);
}

/** The latest record of a type, if it is later than the latest activation or amendment. */
export const sinceRequest = <Data>(view: LogView, type: string): Data | undefined =>
  view.seqOf(type) > view.seqOf('request') ? view.latest<Data>(type)?.data : undefined;
