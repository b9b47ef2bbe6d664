import type { Request } from '@planproof/contract';
import { canonicalJson, sha256, sshSign, sshVerify } from '@planproof/evidence';
import { type Finding, Refusal } from '../findings.js';
import type { Approval } from '../records.js';
import type { FileDiff } from './diffs.js';

const SIGNATURE_NAMESPACE = 'planproof-request';

export interface RequestSummary extends Pick<Request, 'goal' | 'protect' | 'refactor' | 'knownFailures'> {
  requirements: { id: string; description: string; priority: string; checks: string[] }[];
}

/** What the person is asked to agree to. */
export interface Proposal {
  action: 'amend' | 'abandon';
  task: string;
  /** The request after an amendment, if it differs from the one before. */
  request?: RequestSummary | undefined;
  /** What would stop an audit now, and will no longer. */
  accepted: Finding[];
  /** How the tests and the test config differ from the sealed ones. */
  diffs?: FileDiff[] | undefined;
}

export interface Person {
  /** Present only at a terminal. */
  confirm?: ((proposal: Proposal) => Promise<boolean>) | undefined;
  /** An SSH key of one of the approvers. */
  keyFile?: string | undefined;
}

/** Refuses before any work is done if this caller could not approve. */
export function assertCanApprove({ confirm, keyFile }: Person, approvers: readonly string[]): void {
  if (approvers.length > 0 && keyFile === undefined) throw new Refusal([{ code: 'signature-needed' }]);
  if (approvers.length === 0 && !confirm) throw new Refusal([{ code: 'person-needed' }]);
}

export async function approve(
  person: Person,
  approvers: readonly string[],
  proposal: Proposal,
  workspace: string,
): Promise<Approval> {
  assertCanApprove(person, approvers);
  if (person.confirm && !(await person.confirm(proposal))) throw new Refusal([{ code: 'person-declined' }]);
  if (approvers.length === 0 || person.keyFile === undefined) return {};

  const { action, task } = proposal;
  const statement = canonicalJson({
    action,
    task,
    workspace,
    at: new Date(),
    proposal: sha256(canonicalJson(proposal)),
  });
  const message = { message: statement, namespace: SIGNATURE_NAMESPACE };
  const signature = sshSign({ ...message, keyFile: person.keyFile });
  const by = sshVerify({ ...message, signature, allowedSigners: approvers });
  if (by === undefined) throw new Refusal([{ code: 'signature-refused' }]);
  return { by, statement, signature };
}
