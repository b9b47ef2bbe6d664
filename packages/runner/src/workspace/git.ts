import { execaSync } from 'execa';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface GitCall {
  cwd: string;
  env: Environment;
  input?: string;
  /** An index file of our own, so that the user's is not touched. */
  index?: string;
}

/** What git printed, or undefined if it is missing or failed. */
export function git(args: string[], { cwd, env, input, index }: GitCall): string | undefined {
  // Inside a git hook, these point at the caller's repository and index.
  const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, ...rest } = env;
  const { failed, stdout } = execaSync('git', ['-c', 'core.fsmonitor=false', '--no-replace-objects', ...args], {
    cwd,
    env: { ...rest, ...(index && { GIT_INDEX_FILE: index }) },
    extendEnv: false,
    input: input ?? '',
    maxBuffer: 2 ** 29,
    reject: false,
  });
  return failed ? undefined : stdout;
}

export const splitPaths = (output: string | undefined): string[] => output?.split('\0').filter(Boolean) ?? [];
