import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { asList, autoscaler, cluster, deployment, nodes, plan, scale, wait } from '@planproof/testkit';
import { expect, it } from 'vitest';
import { folder } from './cli.js';

function action(cwd, inputs) {
  const temp = folder();
  const files = { GITHUB_STEP_SUMMARY: join(temp, 'summary'), GITHUB_OUTPUT: join(temp, 'output') };
  const named = Object.entries(inputs).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value]);
  const env = { ...process.env, ...files, RUNNER_TEMP: temp, ...Object.fromEntries(named) };
  const { status } = spawnSync('bash', [fileURLToPath(new URL('../../../action/run.sh', import.meta.url))], {
    cwd,
    env,
  });
  expect(readFileSync(files.GITHUB_OUTPUT, 'utf8')).toContain(`exit-code=${status}\n`);
  return [status, readFileSync(files.GITHUB_STEP_SUMMARY, 'utf8')];
}

const objects = cluster(
  nodes(2),
  deployment('cart', { on: ['n1'] }),
  deployment('web', { on: ['n2'] }),
  autoscaler('web', { min: 1, max: 3 }),
);

it.each([
  [[scale('cart', 2), wait()], 0, /^# .*Proved/],
  [[scale('cart', 0), wait()], 1, /^# .*Refuted/],
  [[scale('web', 2), wait()], 2, /^# .*Unknown/],
  [[], 64, /gave no report/],
])('puts the report of a check in the summary, and ends with its code: %#', (steps, code, summary) => {
  const name = '-a plan; $(exit 9).json';
  const cwd = folder({ 'dump.json': asList(objects), [name]: plan(objects, steps) });
  expect(action(cwd, { command: 'check', plan: name, cluster: 'dump.json', policy: '' })).toEqual([
    code,
    expect.stringMatching(summary),
  ]);
});

it.each([
  [0, /^# .*Passed/],
  [1, /^# .*Failed/],
])('audits against the base: %d', (code, summary) => {
  const check = { type: 'run', argv: ['node', '-e', `process.exit(fs.existsSync('done') ? ${code} : 1)`] };
  const cwd = folder({
    'request.json': {
      task: 'a task',
      requirements: [{ id: 'R1', description: 'it works', acceptance_checks: [check] }],
    },
  });
  for (const args of ['init -q', 'add .', '-c user.name=t -c user.email=t@example.com commit -qm base']) {
    execFileSync('git', args.split(' '), { cwd });
  }
  execFileSync('touch', ['done'], { cwd });
  expect(action(cwd, { command: 'audit', request: 'request.json', base: 'HEAD', accept: 'bug urgent' })).toEqual([
    code,
    expect.stringMatching(summary),
  ]);
});

it.each([
  ['# nothing yet\n---\n\n', 0, /^# .*Proved/],
  ['{ apiVersion: apps/v1, kind: Deployment, metadata: { name: cart, namespace: shop } }', 1, /deletes Deployment/],
])('checks against a base that renders as %j', (before, code, summary) => {
  const cwd = folder({ 'dump.json': asList(objects), 'all.yaml': before });
  for (const args of ['init -q', 'add .', '-c user.name=t -c user.email=t@example.com commit -qm base']) {
    execFileSync('git', args.split(' '), { cwd });
  }
  writeFileSync(join(cwd, 'all.yaml'), '{ apiVersion: v1, kind: ConfigMap, metadata: { name: a, namespace: shop } }');
  expect(action(cwd, { command: 'check', render: 'cat all.yaml', base: 'HEAD', cluster: 'dump.json' })).toEqual([
    code,
    expect.stringMatching(summary),
  ]);
});
