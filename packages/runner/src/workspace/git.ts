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
  // A `check` with no task open runs no git, and must not pay to load this.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { status, stdout } = spawnSync('git', ['-c', 'core.fsmonitor=false', '--no-replace-objects', ...args], {
    cwd,
    env: { ...rest, GIT_INDEX_FILE: index },
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
  });
  return status === 0 ? stdout : undefined;
}

export const splitPaths = (output: string | undefined): string[] => output?.split('\0').filter(Boolean) ?? [];
