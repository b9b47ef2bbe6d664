import type { CheckOf } from '@planproof/contract';
import type { TestResult } from './tests/report.js';
import type { Environment } from './workspace/git.js';

/** Why a check did not pass. The comment says what `found` holds. */
export const CHECK_CAUSES = [
  'exit-code', // the code
  'signal', // its name
  'timeout', // the limit in seconds
  'output-limit', // the limit in bytes
  'output-mismatch', // the pattern
  'tests-failed', // how many
  'report-cut',
  'ended-early', // the file that called process.exit
  'not-started', // the system's message
  'left-process', // its name
  'no-sandbox', // bubblewrap's message
  'no-file', // the path
  'outside-workspace', // the path
  'unreadable', // the reader's message
  'no-match',
  'schema-mismatch', // the first difference
  'cluster-differs', // the goals that it does not show
  'no-cluster', // the reader's message
] as const;
export type CheckCause = (typeof CHECK_CAUSES)[number];

/** A Node script that `process.exit(0)` ended, and the file that called it. */
export interface EarlyExit {
  script: string;
  from: string;
}

export interface CheckResult {
  outcome: 'passed' | 'failed' | 'unknown';
  cause?: CheckCause;
  found?: string | number | undefined;
  /** The end of what a failed command printed. */
  output?: string;
  /** Each test by name, if the command started a runner that gives names. */
  tests?: TestResult[] | undefined;
  /** Some runner did not get to the end of its report. */
  isCut?: boolean | undefined;
}

export const PASSED: CheckResult = { outcome: 'passed' };

export const failed = (cause: CheckCause, found?: string | number): CheckResult => ({
  outcome: 'failed',
  cause,
  found,
});

/** Returns the goals that the live cluster does not show, in words. It throws if it cannot read the cluster. */
export type ClusterProbe = (goal: CheckOf<'cluster'>['goal']) => Promise<string[]>;

export interface RunContext {
  /** An absolute path with no links in it. */
  workspace: string;
  env: Environment;
  /** No variable that holds this text reaches a check. */
  secret?: string | undefined;
  /** Run commands under bubblewrap, with these files and folders hidden. */
  isolate?: { hide: string[] } | undefined;
  cluster?: ClusterProbe | undefined;
  /** The workspace is a copy of this folder. */
  copyOf?: string | undefined;
  /** Says whether such an exit cut a test short. */
  isEarly?: ((exit: EarlyExit) => boolean) | undefined;
}
