import type { Cluster } from '@planproof/cluster';
import type { EvidenceLog } from '@planproof/evidence';
import type { Plan, Snapshot, Step, Verdict } from '@planproof/kernel';
import type { Action, Approval, Change } from './approval.js';

/** Someone at a terminal. */
export interface Person {
  /** Asked after `onVerdict`. */
  approves(): Promise<boolean>;
  /** Whether the person has finished the work on an empty node. */
  maintains(node: string): Promise<boolean>;
}

export interface Progress {
  /** Counts from 1. */
  number: number;
  steps: number;
  step: Step;
  waitingFor: string | undefined;
  /** What the plan has set moving: its ready pods now, and the fewest that the kernel predicts. */
  workloads: { object: string; ready: number; floor: number }[];
}

/** What `apply` and `upgrade` share. */
export interface Settings extends Pick<Change, 'policy' | 'maintain'> {
  cluster: Cluster;
  log: EvidenceLog;
  /** Starts though an earlier run has not ended, and leaves what that one changed as it is. */
  abandon?: boolean | undefined;
  approval?: Approval | undefined;
  person?: Person | undefined;
  /** What to make of a maintenance command that failed or whose end the log does not show. */
  maintenance?: 'done' | 'again' | undefined;
  /** Where the maintenance command runs, and where its output goes: whole lines, each under its node's name. */
  shell?: { cwd: string; env: Record<string, string | undefined>; output: (text: Buffer) => void } | undefined;
  /** The API servers' audit logs, in JSON lines. */
  auditLogs?: string[] | undefined;
  leaseNamespace?: string | undefined;
  /** How long the coming steps may stay unproved, or the goal unmet, before the run stops. */
  graceSeconds?: number | undefined;
  /** How long a node may take to come back, and pods to get ready where the plan's wait gives no time. */
  timeoutSeconds?: number | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

export interface ApplyOptions extends Settings, Change {
  action?: Exclude<Action, 'upgrade'> | undefined;
  /** The cluster as the proof of a new run sees it. Called before `onVerdict`. */
  onSnapshot?: ((snapshot: Snapshot) => void) | undefined;
  /** The verdict that decides whether the run starts, and the plan that it is about: for a rollback, a derived one. */
  onVerdict?: ((verdict: Verdict, plan: Plan, stepsDone: number) => void) | undefined;
}

export const DEFAULT_GRACE_SECONDS = 30;
