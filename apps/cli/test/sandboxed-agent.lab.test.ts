// An agent's sandbox, as Codex makes it by default: only the workspace and the temporary folder can be written.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { folder, planproof } from './cli.js';

const BIN = fileURLToPath(new URL('../bin/planproof.js', import.meta.url));
const START = ['start', 'make the file', '--check', 'node done.cjs'];

function session(writable = '') {
  const cwd = folder({ 'src/a': '', 'done.cjs': "process.exit(+!require('fs').existsSync('done'))" });
  const env = { PLANPROOF_HOME: join(folder(), 'state'), TMPDIR: folder() };
  const mounts = [
    '--ro-bind',
    '/',
    '/',
    '--dev',
    '/dev',
    '--bind',
    join(cwd, writable),
    join(cwd, writable),
    '--bind',
    env.TMPDIR,
    env.TMPDIR,
  ];
  return {
    cwd,
    inside: (...argv) =>
      execa('bwrap', [...mounts, process.execPath, BIN, ...argv], { cwd, env, reject: false, all: true }),
    outside: (...argv) => planproof(argv, { cwd, env }),
    hook: (event) => planproof(['hook', 'codex', event], { env, stdin: JSON.stringify({ cwd, command: 'ls' }) }),
  };
}

it('an agent goes from start to close', async () => {
  const { cwd, inside, hook } = session();
  await hook('SessionStart');
  expect(await inside(...START)).toMatchObject({ exitCode: 0 });
  expect(await inside('doctor')).toMatchObject({ exitCode: 0, all: expect.stringContaining('read-only here') });
  expect(await inside('audit')).toMatchObject({ exitCode: 1 });
  expect(await inside('blocked', 'no idea')).toMatchObject({ exitCode: 0 });
  expect((await hook('Stop')).stdout).toContain('no idea');
  writeFileSync(join(cwd, 'done'), '');
  expect(await inside('audit')).toMatchObject({ exitCode: 0 });
  expect((await hook('Stop')).stdout).toBe('');
  expect(await inside('request', 'close')).toMatchObject({ exitCode: 0 });
  expect(await inside('evidence', 'verify')).toMatchObject({ exitCode: 0 });
});

it('the next hook signs what the agent recorded, so that its loss shows', async () => {
  const { cwd, inside, hook } = session();
  await hook('SessionStart');
  await inside(...START);
  await hook('PreToolUse');
  expect(existsSync(join(cwd, '.planproof/unsigned'))).toBe(false);
  rmSync(join(cwd, '.planproof'), { recursive: true });
  expect((await hook('Stop')).stdout).toMatch(/"block".*evidence was deleted/);
});

it('with no hook, a task that the person began can be audited', async () => {
  const { cwd, inside, outside } = session();
  await outside(...START);
  writeFileSync(join(cwd, 'done'), '');
  expect(await inside('audit')).toMatchObject({ exitCode: 0 });
  expect(JSON.parse((await outside('status', '--format', 'json')).stdout).state).toBe('complete');
});

it('with no hook and no log yet, start and doctor both say what to do', async () => {
  const { inside } = session();
  const all = expect.stringMatching(/read-only here.*outside the sandbox/s);
  expect(await inside(...START)).toMatchObject({ exitCode: 64, all });
  expect(await inside('doctor')).toMatchObject({ exitCode: 1, all });
});

it('where only a subfolder can be written, each command and doctor say so', async () => {
  const { inside, outside } = session('src');
  const all = expect.stringMatching(/read-only here.*MCP tools/s);
  expect(await inside(...START)).toMatchObject({ exitCode: 64, all });
  await outside(...START);
  expect(await inside('blocked', 'no idea')).toMatchObject({ exitCode: 64, all });
  expect(await inside('doctor')).toMatchObject({ exitCode: 1, all });
});
