import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { folder } from '../../cli/test/cli.js';
import { runInstaller } from '../src/main.js';

function installer(cwd, line, env = { HOME: folder() }) {
  let printed = '';
  const print = (text) => {
    printed += text;
  };
  return { code: runInstaller(line.split(' '), cwd, env, { log: print, error: print }), printed };
}

const read = (...path) => readFileSync(join(...path), 'utf8');
const readJson = (...path) => JSON.parse(read(...path));
const tree = (root) =>
  Object.fromEntries(
    readdirSync(root, { recursive: true })
      .filter((name) => !name.includes('node_modules/'))
      .map((name) => [name, statSync(join(root, name)).isFile() ? readFileSync(join(root, name), 'latin1') : null]),
  );

const ownHook = { matcher: 'Edit', hooks: [{ type: 'command', command: 'lint' }] };
const usedProject = {
  '.claude/settings.json': { permissions: { allow: ['Bash(ls)'] }, hooks: { PreToolUse: [ownHook], Stop: [] } },
  '.claude/skills/other/SKILL.md': 'other',
  '.mcp.json': '{"mcpServers":{"db":{"command":"db"}}}',
  '.gemini/settings.json': '\uFEFF{\r\n\t// mine\r\n\t"theme": "dark", // too\r\n}\r\n',
  '.cursor/hooks.json': '{}',
  '.cursor/mcp.json': '',
  '.codex/hooks.json': Buffer.from('\uFEFF{\r\n  "hooks": {}\r\n}', 'utf16le'),
  '.codex/config.toml': '# mine\nmodel = "x"\n[mcp_servers.db]\ncommand = "db"',
  'opencode.jsonc': '{\n  "model": "x" // mine\n}\n',
};

describe.each([
  ['an empty project', {}, ''],
  ['a project with settings', usedProject, ''],
  ['a home with settings', { ...usedProject, '.claude.json': { projects: {} } }, ' --user'],
])('%s', (_name, files, flag) => {
  it('is the same after a second install, and as it was after uninstall', () => {
    const root = folder(files);
    const run = (action) => (flag ? installer(folder(), action + flag, { HOME: root }) : installer(root, action)).code;
    const before = tree(root);
    expect(run('install')).toBe(0);
    const installed = tree(root);
    expect(Object.keys(installed)).toContain('.agents/skills/planproof/SKILL.md');
    expect(run('install')).toBe(0);
    expect(tree(root)).toEqual(installed);
    expect(run('uninstall')).toBe(0);
    expect(tree(root)).toEqual(before);
  });
});

it('keeps the settings that were there', () => {
  const root = folder(usedProject);
  installer(root, 'install');
  const { permissions, hooks } = readJson(root, '.claude/settings.json');
  expect(permissions).toEqual({ allow: ['Bash(ls)'] });
  expect(hooks.PreToolUse).toEqual([ownHook, expect.objectContaining({ matcher: 'Bash|PowerShell|Monitor' })]);
  expect(Object.keys(readJson(root, '.mcp.json').mcpServers)).toEqual(['db', 'planproof']);
  expect(readJson(root, '.cursor/hooks.json').version).toBe(1);
  expect(read(root, '.codex/config.toml')).toMatch(/^# mine[\s\S]*"db"\n\[mcp_servers\.planproof\]\ncommand = "node"/);
  expect(read(root, 'opencode.jsonc')).toContain('"model": "x", // mine\n  "mcp": {');
});

it('keeps what the user changed after the install', () => {
  const root = folder();
  installer(root, 'install --host claude-code,codex');
  const settings = readJson(root, '.claude/settings.json');
  settings.hooks.Stop[0].hooks.push({ command: 'notify' });
  writeFileSync(join(root, '.claude/settings.json'), JSON.stringify({ ...settings, model: 'x' }));
  const edited = `${read(root, '.codex/config.toml').replace('1800', '5')}[mcp_servers.planproof.env]\nA = "1"\n[tui]\nb = 2\n`;
  writeFileSync(join(root, '.codex/config.toml'), edited);
  writeFileSync(join(root, '.claude/skills/planproof/notes.md'), 'mine');

  expect(installer(root, 'uninstall').code).toBe(0);
  expect(readJson(root, '.claude/settings.json')).toEqual({
    hooks: { Stop: [{ hooks: [{ command: 'notify' }] }] },
    model: 'x',
  });
  expect(read(root, '.codex/config.toml').trim()).toBe('[tui]\nb = 2');
  expect(readdirSync(join(root, '.claude/skills/planproof'))).toEqual(['notes.md']);
});

it("leaves the user's own planproof server alone", () => {
  const own = { mcpServers: { planproof: { command: 'planproof', args: ['mcp'], env: { KUBECONFIG: 'reader' } } } };
  const root = folder({ '.mcp.json': own });
  for (const action of ['install', 'uninstall']) {
    installer(root, `${action} --host claude-code`);
    expect(readJson(root, '.mcp.json')).toEqual(own);
  }
});

it('renews what an earlier release installed, and keeps what the user added to it', () => {
  const launcher = 'skills/planproof/scripts/planproof.cjs';
  const hook = { type: 'command', command: `node "$CLAUDE_PROJECT_DIR/.claude/${launcher}" hook claude-code Stop` };
  const wrapped = { command: 'as-reader', args: ['node', `.agents/${launcher}`, 'mcp'] };
  const root = folder({
    [`.claude/${launcher}`]: '',
    '.claude/skills/planproof/installed.json': { 'claude-code': [] },
    '.claude/settings.json': { hooks: { Stop: [{ hooks: [hook, { command: 'notify' }] }] } },
    '.codex/config.toml': `[mcp_servers.planproof]\ncommand = "node"\nargs = [".agents/${launcher}", "mcp"]\ntool_timeout_sec = 5\n[mcp_servers.planproof.env]\nKUBECONFIG = "reader"\n`,
    '.cursor/mcp.json': { mcpServers: { planproof: wrapped } },
  });
  expect(installer(root, 'install').code).toBe(0);
  const installed = tree(root);
  expect(
    Object.keys(installed).join() + read(root, '.claude/settings.json') + read(root, '.codex/config.toml'),
  ).not.toContain('.cjs');
  expect(readJson(root, '.claude/settings.json').hooks.Stop).toMatchObject([
    { hooks: [{ command: 'notify' }] },
    { hooks: [{}] },
  ]);
  expect(parseToml(read(root, '.codex/config.toml')).mcp_servers).toMatchObject({
    planproof: { tool_timeout_sec: 5, env: { KUBECONFIG: 'reader' }, env_vars: expect.arrayContaining(['KUBECONFIG']) },
  });
  expect(readJson(root, '.cursor/mcp.json').mcpServers.planproof).toEqual(wrapped);
  installer(root, 'install');
  expect(tree(root)).toEqual(installed);
});

it('leaves no file behind of an entry that it has renewed', () => {
  const root = folder();
  installer(root, 'install --host codex');
  writeFileSync(join(root, '.codex/config.toml'), read(root, '.codex/config.toml').replace(/^env_vars.*\n/m, ''));
  installer(root, 'install --host codex');
  installer(root, 'uninstall');
  expect(readdirSync(root)).toEqual([]);
});

it('has Codex and Copilot pass on which cluster and which evidence are meant', () => {
  const root = folder();
  installer(root, 'install');
  const { planproof } = parseToml(read(root, '.codex/config.toml')).mcp_servers as Record<string, { env_vars }>;
  expect(planproof.env_vars).toEqual(expect.arrayContaining(['KUBECONFIG', 'PLANPROOF_HOME']));
  const { env } = readJson(root, '.github/mcp.json').mcpServers.planproof;
  for (const name of planproof.env_vars) expect(env[name]).toBe(`\${${name}:-}`);
});

it('installs nothing that a linter would take for code of the project', () => {
  const root = folder();
  installer(root, 'install');
  expect(Object.keys(tree(root)).filter((name) => /\.[cm]?[jt]sx?$/.test(name))).toEqual([]);
  expect(read(root, '.agents/skills/planproof/scripts/planproof')).not.toMatch(/^#!/);
});

it('keeps a shared skill until its last host is gone', () => {
  const root = folder();
  installer(root, 'install --host codex --host cursor');
  installer(root, 'uninstall --host codex');
  expect(readdirSync(root).sort()).toEqual(['.agents', '.cursor']);
  installer(root, 'uninstall --host cursor');
  expect(readdirSync(root)).toEqual([]);
});

it('writes through a link, and keeps the mode', () => {
  const root = folder({ 'dotfiles/mcp.json': '{}' });
  chmodSync(join(root, 'dotfiles/mcp.json'), 0o600);
  symlinkSync('dotfiles/mcp.json', join(root, '.mcp.json'));
  installer(root, 'install --host claude-code');
  expect(lstatSync(join(root, '.mcp.json')).isSymbolicLink()).toBe(true);
  expect(statSync(join(root, '.mcp.json')).mode & 0o777).toBe(0o600);
  expect(read(root, 'dotfiles/mcp.json')).toContain('planproof');
});

it.each([
  [{ '.gemini/settings.json': '{\n"a": 1\n"b": 2}' }, 'install', /settings\.json:3: this is not valid JSON/],
  [{ '.cursor/hooks.json': '{"hooks": {"stop": {}}}' }, 'install', /hooks\.json:1: `hooks.stop` must be an array/],
  [{ '.codex/config.toml': 'a = 1\nb =' }, 'install', /config\.toml:2: /],
  [{ '.mcp.json': Buffer.from('{"a": "\xe9"}', 'latin1') }, 'install', /not UTF-8/],
  [{ '.agents/skills/planproof/SKILL.md': 'mine' }, 'install', /did not put there/],
  [{}, 'install --host cursr', /Did you mean.*cursor/],
  [{}, 'install --globl', /--globl/],
])('changes nothing, and names the cause: %#', (files, line, message) => {
  const root = folder(files);
  const before = tree(root);
  expect(installer(root, line)).toEqual({ code: 64, printed: expect.stringMatching(message) });
  expect(tree(root)).toEqual(before);
});

async function toolsOf({ command, args }, cwd) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command, args, cwd, env: process.env }));
  const { tools } = await client.listTools();
  await client.close();
  return tools.map(({ name }) => name);
}

it('for tasks only, has no shell guard and nothing for clusters, and can change its mind', async () => {
  const root = folder();
  installer(root, 'install');
  const whole = tree(root);
  expect(installer(root, 'install --tasks-only').code).toBe(0);
  expect(JSON.stringify(tree(root))).not.toMatch(/hook \S+ (PreToolUse|BeforeTool|beforeShell)|kubectl|Kubernetes/i);
  expect(readJson(root, '.claude/settings.json').hooks).toMatchObject({ SessionStart: [{}], Stop: [{}] });
  expect(await toolsOf(readJson(root, '.mcp.json').mcpServers.planproof, root)).toEqual([
    'run',
    'audit',
    'blocked',
    'status',
  ]);
  installer(root, 'install');
  expect(readJson(root, '.claude/settings.json')).toEqual(JSON.parse(whole['.claude/settings.json']));
  installer(root, 'uninstall');
  expect(readdirSync(root)).toEqual([]);
});

const SHELL_HOOKS = [
  ['.claude/settings.json', (hooks) => hooks.PreToolUse[0].hooks[0].command],
  ['.codex/hooks.json', (hooks) => hooks.PreToolUse[0].hooks[0].command],
  ['.gemini/settings.json', (hooks) => hooks.BeforeTool[0].hooks[0].command],
  ['.cursor/hooks.json', (hooks) => hooks.beforeShellExecution[0].command],
  ['.github/hooks/planproof.json', (hooks) => hooks.preToolUse[0].bash],
] as const;

function shell(command, cwd, env = {}) {
  const input = JSON.stringify({ tool_input: { command: 'kubectl drain n1' } });
  const all = { ...process.env, CLAUDE_PROJECT_DIR: undefined, ...env };
  return spawnSync('/bin/sh', ['-c', command], { cwd, input, encoding: 'utf8', env: all });
}

describe('the installed commands', () => {
  const root = realpathSync(folder({ 'my src/a': '', 'package.json': { type: 'module' } }));
  const inside = join(root, 'my src');
  const REFUSES = { status: 2, stderr: expect.stringContaining('refused `kubectl drain`') };
  installer(root, 'install');

  it.each(SHELL_HOOKS)(
    'guard the shell from a subfolder, with no variable that names the project: %s',
    (file, commandOf) => {
      expect(shell(commandOf(readJson(root, file).hooks), inside)).toMatchObject(REFUSES);
    },
  );

  it("guard the shell where Claude Code's agent has left the project", () => {
    const [[file, commandOf]] = SHELL_HOOKS;
    expect(shell(commandOf(readJson(root, file).hooks), folder(), { CLAUDE_PROJECT_DIR: root })).toMatchObject(REFUSES);
  });

  it('start by hand, in a project of modules', () => {
    expect(shell('node ../.agents/skills/planproof/scripts/planproof hook codex PreToolUse', inside)).toMatchObject(
      REFUSES,
    );
  });

  it.each(['.mcp.json', '.github/mcp.json'])(
    'serve the tools that the skill names, from a subfolder: %s',
    async (file) => {
      const [, sentence] = /The MCP tools (.*?) do the same/s.exec(read(root, '.agents/skills/planproof/SKILL.md'));
      const named = sentence.match(/(?<=`)\w+(?=`)/g);
      expect(named).toContain('audit');
      expect(await toolsOf(readJson(root, file).mcpServers.planproof, inside)).toEqual(expect.arrayContaining(named));
    },
  );
});

describe('on a machine that has only the committed files', () => {
  const root = realpathSync(folder());
  const env = { PATH: folder(), NODE_PATH: undefined };
  symlinkSync(process.execPath, join(env.PATH, 'node'));
  installer(root, 'install');
  for (const parent of ['.claude', '.agents'])
    rmSync(join(root, parent, 'skills/planproof/scripts/node_modules'), { recursive: true });
  const ADVICE = expect.stringContaining('planproof-skill install');

  it('a command fails, and says how to install the program', () => {
    expect(shell('node .claude/skills/planproof/scripts/planproof audit', root, env)).toMatchObject({
      status: 70,
      stderr: ADVICE,
    });
  });

  it.each(SHELL_HOOKS)('a hook says so too, and refuses nothing: %s', (file, commandOf) => {
    const { status, stdout } = shell(commandOf(readJson(root, file).hooks), root, env);
    expect([status, JSON.parse(stdout)]).toEqual([0, { systemMessage: ADVICE }]);
  });
});
