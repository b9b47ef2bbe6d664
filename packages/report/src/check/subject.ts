import type { Plan, Verdict } from '@planproof/kernel';
import type { Remedies } from '@planproof/planner/remedies';
import type { ClusterName, ScriptFacts } from '@planproof/translate';

export interface ScratchVolume {
  /** The workload. */
  object: string;
  volume: string;
}

/** A verdict, and what it is about. */
export interface CheckSubject {
  verdict: Verdict;
  plan: Plan;
  /** Where the policy came from; null for the defaults. If it is left out, the report gives only the digest. */
  policyFile?: string | null | undefined;
  cluster?: ClusterName | undefined;
  /** The changes that were tried and that work, for each failure. */
  remedies?: Remedies | undefined;
  /** The volumes of the workloads in the verdict that the policy takes for scratch. */
  scratch?: ScratchVolume[] | undefined;
  /** The cluster was read live, so a kind that is absent has no objects. A dump may only have left it out. */
  isLive?: boolean | undefined;
  /** The file or the task of the request, if the kernel had one. */
  requestName?: string | undefined;
  /** For a plan that was read from a script: the line of each step, in order. */
  script?: (Pick<ScriptFacts, 'lines'> & Partial<ScriptFacts>) | undefined;
}
