// An entry of its own, for hooks and for `check`: it runs no check, loads no schema, and reads a few records only.
import type { Request } from '@planproof/contract';
import { type Environment, EvidenceError, EvidenceLog, findWorkspace, type LogView, sha256 } from '@planproof/evidence';
import { fingerprint } from '@planproof/runner/fingerprint';
import { type AuditData, type BlockedData, isOpen, type RequestData, sinceRequest, wasOpen } from './records.js';
import { criteriaFilesDigest, stateIdOf } from './state-id.js';

export type Gate =
  | { state: 'no-task'; workspace: string }
  | {
      /** `complete`: the latest audit passed, on exactly this workspace. `blocked`: the agent said why it stops here. */
      state: 'unchanged' | 'incomplete' | 'blocked' | 'complete' | 'untrusted';
      workspace: string;
      task: string | undefined;
      /** Changes whenever a file of the workspace, a plan or the request does. */
      stateId: string;
      why: string;
      /** The latest audit passed, on this state of the workspace or on an earlier one. */
      hasPassed: boolean;
      /** The latest audit, if it was of exactly this workspace and did not pass. */
      refusal?: AuditData | undefined;
    };

/** Undefined if no task is open. Damage to the log is an error unless the signed head shows that none was. */
function withOpenTask<T>(log: EvidenceLog, use: (view: LogView, data: RequestData) => T): T | undefined {
  try {
    const view = log.read();
    return isOpen(view) ? use(view, view.latest('request')?.data as RequestData) : undefined;
  } catch (error) {
    if (error instanceof EvidenceError && error.code !== 'log-foreign' && !wasOpen(log)) return undefined;
    throw error;
  }
}

export function completionGate(cwd: string, env: Environment = process.env): Gate {
  const workspace = findWorkspace(cwd);
  try {
    const log = new EvidenceLog(workspace, { env });
    return withOpenTask(log, (view, data) => judge(workspace, view, data)) ?? { state: 'no-task', workspace };
  } catch (error) {
    if (!(error instanceof EvidenceError)) throw error;
    const why = `the evidence cannot be trusted: ${error.message}`;
    return { state: 'untrusted', workspace, task: undefined, stateId: sha256(why), why, hasPassed: false };
  }
}

function judge(workspace: string, view: LogView, { request, scope, startDigest }: RequestData): Gate {
  const { digest } = fingerprint(workspace, scope);
  const stateId = stateIdOf(digest, criteriaFilesDigest(workspace), view.seqOf('request'));
  const audit = sinceRequest<AuditData>(view, 'audit');
  const blocked = sinceRequest<BlockedData>(view, 'blocked');
  const hasPassed = audit?.result === 'Passed' && view.seqOf('step-failed') < view.seqOf('audit');
  const refusal = audit?.stateId === stateId && audit.result !== 'Passed' ? audit : undefined;
  const facts = { workspace, task: request.task, stateId, hasPassed, refusal };

  if (hasPassed && audit.stateId === stateId) return { ...facts, state: 'complete', why: 'the audit passed' };
  if (blocked?.stateId === stateId) return { ...facts, state: 'blocked', why: blocked.why };
  if (digest === startDigest) return { ...facts, state: 'unchanged', why: 'no file has changed since the task began' };
  const why = !audit
    ? 'no audit has run'
    : audit.stateId !== stateId
      ? 'the workspace has changed since the last audit'
      : audit.result === 'Passed'
        ? 'a step has failed since the last audit'
        : `the last audit gave ${audit.result}`;
  return { ...facts, state: 'incomplete', why };
}

export interface ActiveRequest {
  request: Request;
  /** Appends to the task's evidence. */
  record(type: string, data: object): void;
}

/** The request of the open task around `cwd`, as it was sealed. With no task, this needs no key and writes nothing. */
export function activeRequest(cwd: string, env: Environment = process.env): ActiveRequest | undefined {
  const workspace = findWorkspace(cwd);
  return withOpenTask(new EvidenceLog(workspace, { env }), (_, { request, criteria }) => ({
    request,
    record(type, data) {
      new EvidenceLog(workspace, { env, rotateBytes: criteria.config.rotateBytes }).append({ type, data });
    },
  }));
}
