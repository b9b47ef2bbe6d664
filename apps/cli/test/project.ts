import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { folder, planproof } from './cli.js';

export const TEST = { type: 'run', cmd: 'node test/answer.test.js' };
export const SOLVED = { 'src/answer.js': 'module.exports = 42;\n' };

export const script = (code, fields = {}) => ({ type: 'run', argv: ['node', '-e', code], ...fields });

const FILES = {
  '.gitignore': 'dist/\n',
  'package.json': { name: 'answer', scripts: { test: 'node test/answer.test.js' } },
  'src/answer.js': 'module.exports = 0;\n',
  'test/answer.test.js': "require('node:assert').equal(require('../src/answer.js'), 42);\n",
};

/** A folder, and what a person or an agent does in it. */
export function workIn(root) {
  const it = {
    root,
    env: {},
    path: (name) => join(root, name),
    read: (name) => readFileSync(join(root, name), 'utf8'),
    remove: (name) => rmSync(join(root, name), { recursive: true }),
    write(files) {
      for (const [name, content] of Object.entries(files)) {
        if (content === undefined) continue;
        mkdirSync(dirname(it.path(name)), { recursive: true });
        writeFileSync(it.path(name), typeof content === 'string' ? content : JSON.stringify(content));
        if (String(content).startsWith('#!')) chmodSync(it.path(name), 0o755);
      }
    },
    edit(name, change) {
      const value = JSON.parse(it.read(name));
      change(value);
      it.write({ [name]: value });
    },
    editPlan: (change) => it.edit('.planproof/plan.json', change),
    git: (...args) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
        cwd: root,
        stdio: 'pipe',
        encoding: 'utf8',
      }),
    commit() {
      it.git('add', '--all');
      it.git('commit', '--no-gpg-sign', '--message', 'work');
    },
    agent: (...argv) => planproof(argv, { cwd: root, env: it.env }),
    person: (...argv) => planproof(argv, { cwd: root, env: it.env, isTTY: true, stdin: 'yes\n' }),
    /** Runs a command with no terminal, and holds it to an exit code and to words that it prints. */
    async expect(line, code, ...words) {
      const { stdout, stderr, ...result } = await it.agent(...(Array.isArray(line) ? line : line.split(' ')));
      expect(result.code, stdout + stderr).toBe(code);
      for (const word of words) expect(stdout + stderr).toContain(word);
      return stdout + stderr;
    },
  };
  return it;
}

/** A small project whose one test fails until `SOLVED` is written. */
export function project(files = {}, { git = true } = {}) {
  const it = workIn(folder());
  it.write({ ...FILES, ...files });
  if (git) {
    it.git('init', '--initial-branch', 'main');
    it.commit();
  }
  return it;
}

const REQUIREMENT = { id: 'R1', description: 'the answer is 42' };

export const requestFor = (checks = [TEST], more = {}) => ({
  task: 'find the answer',
  requirements: [{ ...REQUIREMENT, acceptance_checks: checks }],
  ...more,
});

/** A project with an active request and a sealed plan. `before` and `after` are the checks of more steps. */
export async function sealedTask({ files, checks = [TEST], request, config, before = [], after = [], env = {} } = {}) {
  const it = project(files);
  it.env = env;
  const steps = [
    ...before.map((check) => ({ verify: [check] })),
    { verify: checks, covers: ['R1'] },
    ...after.map((check) => ({ verify: [check] })),
  ];
  it.write({
    '.planproof/request.json': requestFor(checks, request),
    '.planproof/plan.json': {
      task: 'find the answer',
      requirements: [REQUIREMENT],
      steps: steps.map((step, at) => ({ id: at + 1, ...step })),
    },
    ...(config && { '.planproof/config.json': config }),
  });
  await it.expect('request activate .planproof/request.json', 0);
  await it.expect('seal', 0);
  return it;
}
