import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { noWait, objects } from '../src/demo/shop.js';
import { folder } from './cli.js';

const bin = fileURLToPath(new URL('../bin/planproof.js', import.meta.url));

it('the built command keeps its exit code when the reader of its output has gone', async () => {
  const cwd = folder({ 'dump.json': objects });
  const child = spawn(process.execPath, [bin, 'check', '-', '--cluster', 'dump.json'], { cwd });
  child.stdout.destroy();
  child.stdin.end(JSON.stringify(noWait));
  const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect({ code, stderr: stderr.join('') }).toEqual({ code: 1, stderr: '' });
});

it.each(['demo', 'check plan.json --cluster dump.json'])(
  'output of %s that cannot be written is an unusable call, not a result or an internal error',
  (line) => {
    const cwd = folder({ 'dump.json': objects, 'plan.json': noWait });
    const readOnly = openSync(bin, 'r');
    onTestFinished(() => closeSync(readOnly));
    const { status, stderr } = spawnSync(process.execPath, [bin, ...line.split(' ')], {
      cwd,
      stdio: ['ignore', readOnly, 'pipe'],
    });
    expect({ status, stderr: String(stderr) }).toEqual({
      status: 64,
      stderr: expect.stringMatching(/^error: cannot write the output \(EBADF\)\n {2}Free some space/),
    });
  },
);

it('a slow reader gets all of a long result', async () => {
  const steps = Array.from({ length: 5000 }, (_, index) => ({ op: 'cordon', node: `missing-${index}` }));
  const cwd = folder({ 'dump.json': objects, 'plan.json': { ...noWait, steps } });
  const child = spawn(process.execPath, [bin, 'check', 'plan.json', '--cluster', 'dump.json', '--format', 'json'], {
    cwd,
  });
  await once(child.stdout, 'readable');
  await setTimeout(200);
  const { failures } = JSON.parse(Buffer.concat(await child.stdout.toArray()));
  expect(failures.filter(({ object }) => object.startsWith('node/missing-'))).toHaveLength(steps.length);
});

it.runIf(process.platform === 'linux').each([
  ['demo --save /proc/x', {}],
  ['demo audit --save /proc/x/y', {}],
  ['init', { PLANPROOF_HOME: '/proc/x' }],
])('%s ends with a message where no folder can be made', (line, env) => {
  const options = { cwd: folder(), env: { ...process.env, ...env }, timeout: 20_000, encoding: 'utf8' };
  const { status, stderr } = spawnSync(process.execPath, [bin, ...line.split(' ')], options);
  expect({ status, stderr }).toEqual({
    status: 64,
    stderr: expect.stringContaining('cannot make the folder /proc/x '),
  });
});
