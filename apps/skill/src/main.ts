import { homedir } from 'node:os';
import { relative } from 'node:path';
import { parseArgs } from 'node:util';
import { HOSTS, type Host, type Scope } from '@planproof/hosts';
import { InputError, printable, suggest } from '@planproof/input';
import { install, uninstall } from './install.js';

const USAGE = `planproof-skill install|uninstall [--host HOST]… [--user] [--tasks-only]

Installs the Agent Skill, the hooks and the MCP entry, or takes them out again.

  --host HOST   ${HOSTS.join(', ')}. Default: all
  --user        For all your projects. Default: the project in this folder
  --tasks-only  Only what audits tasks: no tools for clusters, and no guard on the shell

Any other arguments go to planproof itself.`;

const NEXT_STEPS: Partial<Record<Host, string>> = {
  'claude-code': 'Claude Code: start a new session, and approve the planproof MCP server if it asks.',
  codex:
    'Codex skips new hooks until you trust them: open /hooks. It reads project settings only in a trusted project.',
  opencode: 'OpenCode gets the skill and the MCP server, but no hooks.',
};

const OPTIONS = {
  host: { type: 'string', multiple: true },
  user: { type: 'boolean' },
  'tasks-only': { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

export const isInstallerCall = ([first]: string[]): boolean =>
  first === undefined || ['install', 'uninstall', '--help', '-h', '--host', '--user', '--tasks-only'].includes(first);

function hostNamed(name: string): Host {
  const host = HOSTS.find((known) => known === name.trim().toLowerCase());
  if (host === undefined) throw new InputError({ cause: `there is no host "${name}"`, fix: suggest(name, [...HOSTS]) });
  return host;
}

function run(args: string[], cwd: string, env: Scope['env']): string[] {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const action = positionals.join(' ');
  if (values.help || args.length === 0) return [USAGE];
  if (action !== 'install' && action !== 'uninstall') {
    throw new InputError({ cause: 'say install or uninstall, and name a host with --host', fix: USAGE });
  }
  const hosts = [...new Set(values.host?.flatMap((list) => list.split(',')).map(hostNamed) ?? HOSTS)];
  const home = env.HOME ?? homedir();
  // In the home folder, a project's settings files are the user's.
  const user = values.user === true || cwd === home;
  const scope = { root: user ? home : cwd, user, env, tasksOnly: values['tasks-only'] };
  const listed = (paths: string[]): string[] =>
    paths.map((path) => `  ${printable(user ? path : relative(cwd, path))}`);

  if (action === 'uninstall') {
    const changed = uninstall(hosts, scope);
    return changed.length > 0 ? ['Took planproof out of:', ...listed(changed)] : ['There was nothing to take out.'];
  }
  const written = install(hosts, scope);
  return [
    `Installed planproof${scope.tasksOnly ? ', for tasks only,' : ''} for ${hosts.join(', ')}:`,
    ...listed(written),
    ...hosts.flatMap((host) => NEXT_STEPS[host] ?? []),
  ];
}

/** Returns the exit code. */
export function runInstaller(
  args: string[],
  cwd: string,
  env: Scope['env'],
  out: Pick<Console, 'log' | 'error'>,
): number {
  try {
    out.log(run(args, cwd, env).join('\n'));
    return 0;
  } catch (error) {
    // An error with a code is a bad flag or a file that cannot be written; its message names it.
    const isUnusable = error instanceof InputError || (error instanceof Error && 'code' in error);
    out.error(isUnusable ? `planproof: ${error.message}` : error);
    return isUnusable ? 64 : 70;
  }
}
