import { join } from 'node:path';
import { HOOK_HOSTS } from '../dialects.js';

export const HOSTS = [...HOOK_HOSTS, 'opencode'] as const;
export type Host = (typeof HOSTS)[number];

/** A project's folder, or the user's home. */
export interface Scope {
  root: string;
  user: boolean;
  env: Record<string, string | undefined>;
  /** Leaves out the shell guard and the tools for clusters. */
  tasksOnly?: boolean | undefined;
}

/** It has no extension, so that no linter, formatter or type checker of the project takes it for the project's code. */
export const LAUNCHER = 'scripts/planproof';
/** Our entries are the ones that hold this text. */
export const MARK = `skills/planproof/${LAUNCHER}`;

const USER_FOLDERS: Partial<Record<Host, string>> = {
  'claude-code': 'CLAUDE_CONFIG_DIR',
  codex: 'CODEX_HOME',
  copilot: 'COPILOT_HOME',
};

export const folderOf = (host: Host, name: string, { root, user, env }: Scope): string =>
  (user && env[USER_FOLDERS[host] ?? '']) || join(root, name);

/** Claude Code reads its own folder; all the others read `.agents`. */
export const skillFolder = (host: Host, scope: Scope): string =>
  join(host === 'claude-code' ? folderOf(host, '.claude', scope) : join(scope.root, '.agents'), 'skills', 'planproof');

/** A script for `node -e` that runs the file in its first argument, from the first of these folders that has it. */
const runFirstOf = (folders: string): string =>
  `require(process.argv[1]=${folders}.map(d=>path.resolve(d,process.argv[1])).find(fs.existsSync))`;
/** The working directory, and each folder above it. */
const UPWARDS = 'module.paths.map(path.dirname)';

/**
 * The arguments with which Node starts the launcher. A project's settings are shared with other machines, so they hold
 * no absolute path, and a host starts us wherever its session is. So Node searches, which works in any shell or none.
 */
export function launcherArguments(host: Host, scope: Scope): string[] {
  if (scope.user) return [join(skillFolder(host, scope), LAUNCHER).replaceAll('\\', '/')];
  // Claude Code's hooks follow the agent out of the project. Other hosts run them too, without this variable.
  if (host === 'claude-code')
    return ['-e', runFirstOf(`[process.env.CLAUDE_PROJECT_DIR||'.',...${UPWARDS}]`), `.claude/${MARK}`];
  return ['-e', runFirstOf(UPWARDS), `.agents/${MARK}`];
}
