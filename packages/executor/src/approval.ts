import { randomUUID } from 'node:crypto';
import { type Cluster, ClusterError, describeRefusal, type ObjectOf, pathOf } from '@planproof/cluster';
import { canonicalJson, sshSign, sshVerify } from '@planproof/evidence';
import { API_VERSION, digestOf, goalSchema, type Plan, type Policy, type RequestedGoal } from '@planproof/kernel';
import { CONSENT, tell } from '@planproof/report/messages';
import * as z from 'zod';
import { Stop } from './stop.js';

const SIGNATURE_NAMESPACE = 'planproof-approval';

const subjectSchema = z.strictObject({
  plan: z.string(),
  policy: z.string(),
  request: z.string().optional(),
  /** The command can hold a token, so only its digest is kept. Older approvals and logs have its text, in `maintain`. */
  maintainDigest: z.string().optional(),
  maintain: z.string().optional(),
  /** The UID of the namespace kube-system, which lasts as long as the cluster. */
  cluster: z.string(),
});
/** All that decides what a run does, and where. */
export type Subject = z.output<typeof subjectSchema>;

const actionSchema = z.enum(['apply', 'resume', 'rollback', 'upgrade']);
export type Action = z.output<typeof actionSchema>;

const termsSchema = z.strictObject({
  nodes: z.array(z.string()),
  /** The most nodes in a wave. */
  parallel: z.int().min(1),
  retire: z.boolean(),
  /** The harm that a wave may do. */
  accepted: goalSchema,
});
/** What an upgrade is approved for, in place of a plan. */
export type Terms = z.output<typeof termsSchema>;

export const approvalSchema = z.strictObject({
  apiVersion: z.literal(API_VERSION),
  kind: z.literal('Approval'),
  statement: z.strictObject({
    id: z.uuid(),
    action: actionSchema,
    subject: subjectSchema,
    upgrade: termsSchema.optional(),
    issuedAt: z.iso.datetime(),
    expiresAt: z.iso.datetime(),
  }),
  /** SSHSIG over the statement's canonical JSON. */
  signature: z.string(),
});
export type Approval = z.output<typeof approvalSchema>;

export interface Change {
  plan: Plan;
  policy: Policy;
  request?: RequestedGoal | undefined;
  /** The shell command for `maintain` steps. */
  maintain?: string | undefined;
}

const digestOfCommand = (command: string | undefined): string | undefined =>
  command === undefined ? undefined : digestOf({ command });

export const subjectOf = ({ plan, policy, request, maintain }: Change, cluster: string): Subject => ({
  plan: digestOf(plan),
  policy: digestOf(policy),
  request: request && digestOf({ goal: request.goal, mayAlso: request.mayAlso }),
  maintainDigest: digestOfCommand(maintain),
  cluster,
});

export const subjectOfUpgrade = (
  terms: Terms,
  { policy, maintain }: Pick<Change, 'policy' | 'maintain'>,
  cluster: string,
): Subject => ({ plan: digestOf(terms), policy: digestOf(policy), maintainDigest: digestOfCommand(maintain), cluster });

export async function clusterIdOf(cluster: Cluster): Promise<string> {
  const answer = await cluster.get<ObjectOf<'Namespace'>>(pathOf('Namespace', { name: 'kube-system' }));
  if (answer.ok) return answer.body.metadata.uid;
  throw new ClusterError({
    cause: `cannot read the namespace kube-system, which identifies the cluster: ${describeRefusal(answer)}`,
    fix: 'Use credentials that may get it. `planproof rbac` prints such roles.',
  });
}

const PARTS = {
  plan: 'plan',
  policy: 'policy',
  request: 'request',
  maintainDigest: '--maintain command',
  cluster: 'cluster',
};

/** The parts in which two subjects differ, in words; empty if there are none. */
export function differences(...subjects: [Subject, Subject]): string {
  const [one, other] = subjects.map((it) => ({ maintainDigest: digestOfCommand(it.maintain), ...it }));
  return (Object.keys(PARTS) as (keyof typeof PARTS)[])
    .filter((part) => one?.[part] !== other?.[part])
    .map((part) => PARTS[part])
    .join(' and ');
}

export interface ToSign {
  action: Action;
  subject: Subject;
  upgrade?: Terms | undefined;
}

export function signApproval(
  { action, subject, upgrade, keyFile, seconds }: ToSign & { keyFile: string; seconds: number },
  now = Date.now(),
): Approval {
  const statement = {
    id: randomUUID(),
    action,
    subject,
    ...(upgrade && { upgrade }),
    issuedAt: new Date(now).toISOString(),
    expiresAt: new Date(now + seconds * 1000).toISOString(),
  };
  const signature = sshSign({ message: canonicalJson(statement), namespace: SIGNATURE_NAMESPACE, keyFile });
  return { apiVersion: API_VERSION, kind: 'Approval', statement, signature };
}

/** Returns who signed. Whether the approval was used before is for the caller to check. */
export function verifyApproval(
  { statement, signature }: Approval,
  { action, subject, approvers }: { action: Action; subject: Subject; approvers: string[] },
  now = Date.now(),
): string {
  if (approvers.length === 0) {
    throw new Stop('approval-invalid', tell(CONSENT.noApprovers));
  }
  const message = canonicalJson(statement);
  const signer = sshVerify({ message, namespace: SIGNATURE_NAMESPACE, signature, allowedSigners: approvers });
  if (signer === undefined) {
    throw new Stop('approval-invalid', tell(CONSENT.badSignature));
  }
  const other = differences(statement.subject, subject);
  if (other) throw new Stop('approval-invalid', tell(CONSENT.otherSubject, { what: other }));
  if (statement.action !== action) {
    throw new Stop('approval-invalid', tell(CONSENT.otherAction, { found: statement.action, needed: action }));
  }
  if (Date.parse(statement.expiresAt) <= now) {
    throw new Stop('approval-expired', tell(CONSENT.expired, { time: statement.expiresAt }));
  }
  return signer;
}
