import { join } from 'node:path';
import { DIALECTS, type Dialect, type HookHost } from '../dialects.js';
import { folderOf, type Host, launcherArguments, MARK, type Scope } from './places.js';

/** One thing that we put into a settings file. */
export interface Entry {
  /** Absolute. Where a host accepts several names, the first that exists is used, else the first. */
  files: [string, ...string[]];
  /** The keys that lead to the list or object which holds the entry. */
  path: string[];
  /** Its key in that object. Without one, it is an item of a list. */
  key?: string;
  value: object;
  /** Top-level settings that the host demands of the file. */
  header?: Record<string, unknown>;
  /** This install does not want it, and takes out one that an earlier install made. */
  isLeftOut?: boolean | undefined;
}

type HookKind = keyof Dialect['events'];

const HOOK_SECONDS: Record<HookKind, number> = { start: 60, shell: 20, stop: 120 };
/** An audit runs a project's whole test suite, and most hosts give a tool a minute or a few. */
const TOOL_SECONDS = 1800;

/**
 * Codex and Copilot give an MCP server hardly any variable but those that its entry names (openai/codex,
 * rmcp-client/src/utils.rs). These say which cluster and which evidence are meant, or are compared by an audit.
 */
const FORWARDED = [
  ...['KUBECONFIG', 'HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy', 'NO_PROXY', 'no_proxy'],
  ...['PLANPROOF_HOME', 'XDG_STATE_HOME', 'PLANPROOF_HMAC_KEY', 'PLANPROOF_HMAC_KEY_FILE'],
  ...['NODE_OPTIONS', 'PYTHONPATH', 'GOFLAGS', 'LD_LIBRARY_PATH'],
];

/** The tools of each host that run a command. */
const SHELL_TOOLS: Partial<Record<HookHost, string>> = {
  'claude-code': 'Bash|PowerShell|Monitor',
  codex: 'Bash',
  gemini: 'run_shell_command',
  copilot: 'bash|powershell',
};

const shellWord = (word: string): string => (/^[\w./-]+$/.test(word) ? word : `"${word.replace(/["$`]/g, '\\$&')}"`);

function hookEntry(host: HookHost, kind: HookKind, scope: Scope): Entry {
  const event = DIALECTS[host].events[kind];
  const command = ['node', ...launcherArguments(host, scope), 'hook', host, event].map(shellWord).join(' ');
  const seconds = HOOK_SECONDS[kind];
  const matching = kind === 'shell' ? { matcher: SHELL_TOOLS[host] } : {};
  const group = (more: object): object => ({ ...matching, hooks: [{ type: 'command', command, ...more }] });
  const inFile = (folder: string, file: string): Pick<Entry, 'files' | 'path'> => ({
    files: [join(folderOf(host, folder, scope), file)],
    path: ['hooks', event],
  });
  switch (host) {
    case 'claude-code':
      return { ...inFile('.claude', 'settings.json'), value: group({ timeout: seconds }) };
    case 'codex':
      return { ...inFile('.codex', 'hooks.json'), value: group({ timeout: seconds }) };
    case 'gemini':
      // With no name, Gemini shows the whole command in each of its messages.
      return {
        ...inFile('.gemini', 'settings.json'),
        value: group({ name: `planproof-${kind}`, timeout: seconds * 1000 }),
      };
    case 'cursor':
      return { ...inFile('.cursor', 'hooks.json'), header: { version: 1 }, value: { command, timeout: seconds } };
    case 'copilot':
      return {
        ...inFile(scope.user ? '.copilot' : '.github', 'hooks/planproof.json'),
        header: { version: 1 },
        value: {
          type: 'command',
          ...matching,
          bash: command,
          powershell: command,
          ...(scope.user ? {} : { cwd: '.' }),
          timeoutSec: seconds,
        },
      };
  }
}

function mcpEntry(host: Host, scope: Scope): Entry {
  const { root, user, env } = scope;
  const serve = scope.tasksOnly ? ['mcp', '--tasks-only'] : ['mcp'];
  const value = { command: 'node', args: [...launcherArguments(host, scope), ...serve] };
  const server = (file: string, more: object = {}, path = ['mcpServers']): Entry => ({
    files: [file],
    path,
    key: 'planproof',
    value: { ...value, ...more },
  });
  switch (host) {
    case 'claude-code':
      return server(user ? join(env.CLAUDE_CONFIG_DIR || root, '.claude.json') : join(root, '.mcp.json'));
    case 'codex':
      return server(
        join(folderOf(host, '.codex', scope), 'config.toml'),
        { env_vars: FORWARDED, tool_timeout_sec: TOOL_SECONDS },
        ['mcp_servers'],
      );
    case 'gemini':
      return server(join(root, '.gemini', 'settings.json'), { timeout: TOOL_SECONDS * 1000 });
    case 'cursor':
      return server(
        join(root, '.cursor', 'mcp.json'),
        user ? {} : { args: [`\${workspaceFolder}/.agents/${MARK}`, ...serve] },
      );
    case 'copilot': {
      const file = user
        ? join(folderOf(host, '.copilot', scope), 'mcp-config.json')
        : join(root, '.github', 'mcp.json');
      const forwarded = Object.fromEntries(FORWARDED.map((name) => [name, `\${${name}:-}`]));
      return server(file, { type: 'local', tools: ['*'], env: forwarded, timeout: TOOL_SECONDS * 1000 });
    }
    case 'opencode': {
      const folder = user ? join(env.XDG_CONFIG_HOME || join(root, '.config'), 'opencode') : root;
      return {
        files: [join(folder, 'opencode.json'), join(folder, 'opencode.jsonc')],
        path: ['mcp'],
        key: 'planproof',
        value: { type: 'local', command: ['node', ...value.args] },
      };
    }
  }
}

/** All that a host's settings need: its hooks, where it has any, and the MCP server. */
export function entriesOf(host: Host, scope: Scope): Entry[] {
  const kinds: HookKind[] = ['start', 'shell', 'stop'];
  const hooks =
    host === 'opencode'
      ? []
      : kinds.map((kind) => ({ ...hookEntry(host, kind, scope), isLeftOut: scope.tasksOnly && kind === 'shell' }));
  return [...hooks, mcpEntry(host, scope)];
}
