import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as b from '@planproof/testkit';
import { expect, test } from 'vitest';
import { drainOf, holdPods, lab, newKey, stored, useLab } from '../../../packages/executor/test/support.js';
import { fromRoot } from '../../harness/src/paths.js';
import { folder, planproof } from './cli.js';

useLab();
const ada = newKey('ada');
const objects = b.cluster(
  b.nodes(2),
  b.deployment('web', { on: ['n1', 'n1'] }),
  b.deployment('auto', { on: ['n2', 'n2'] }),
  b.autoscaler('auto', { min: 2, max: 4 }),
);

async function prepare(files = {}, kubelet = {}) {
  await lab.load(objects, kubelet);
  const cwd = folder({ 'plan.json': b.plan(objects, drainOf('n1')), ...files });
  const run = (line, options = {}) =>
    planproof(line.split(' '), { cwd, env: { KUBECONFIG: lab.kubeconfig }, ...options });
  return { cwd, run };
}

test('at a terminal, the person reads the report and confirms', async () => {
  const { run } = await prepare();
  const declined = await run('apply plan.json', { isTTY: true, stdin: 'no\n' });
  expect(declined).toMatchObject({ code: 1, stdout: expect.stringMatching(/Proved[\s\S]*NOT STARTED/) });
  expect(await run('apply plan.json', { stdin: 'yes\n' })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('no terminal'),
  });
  expect(lab.writes()).toEqual([]);

  const { code, stdout, stderr } = await run('apply plan.json', { isTTY: true, stdin: 'yes\n' });
  expect(code).toBe(0);
  expect(stderr).toMatch(/Step 2 of 3: drain node\/n1[\s\S]*deployment\/shop\/web: 1 ready, minimum 1/);
  expect(stdout).toMatch(/DONE[\s\S]*Cordoned: "n1"[\s\S]*Deployment "shop\/web": 2 ready, 1 at the lowest/);
});

test('a misspelt name gets the suggestion that check gives', async () => {
  const slip = { ...b.plan(objects, [b.restart('web'), b.wait()]), steps: [b.restart('webb'), b.wait()] };
  const { run } = await prepare({ 'slip.json': slip, 'planproof.policy.yaml': 'criticalWorkloads: [shop/autoo]' });
  const [checked, applied] = [await run('check slip.json'), await run('apply slip.json')];
  expect(applied).toMatchObject({ code: 1, stderr: expect.stringContaining('Did you mean "shop/auto"?') });
  expect(applied.stdout).toContain(checked.stdout);
  const { failures } = JSON.parse((await run('apply slip.json --format json')).stdout).verdict;
  expect(failures).toContainEqual(
    expect.objectContaining({ reason: 'missing-object', related: ['deployment/shop/web'] }),
  );
  expect(lab.writes()).toEqual([]);
});

test('approve signs only a Proved plan with a listed key, and apply takes the approval once', async () => {
  const { cwd, run } = await prepare({
    'planproof.policy.yaml': `approvers: ["${ada.line}"]`,
    'restart.json': b.plan(objects, [b.restart('web'), b.wait()]),
    'refuted.json': b.plan(objects, drainOf('n1', 'none')),
    'unknown.json': b.plan(objects, [b.scale('auto', 3), b.wait()]),
  });
  const approve = (plan, key = ada) => run(`approve ${plan} --key ${key.keyFile} -o approval.json --expires 10m`);
  expect([(await approve('refuted.json')).code, (await approve('unknown.json')).code]).toEqual([1, 2]);
  expect([(await run('apply refuted.json')).code, (await run('apply unknown.json')).code]).toEqual([1, 2]);
  expect(await approve('restart.json', newKey('eve'))).toMatchObject({
    code: 64,
    stderr: expect.stringContaining('not among'),
  });
  expect(existsSync(join(cwd, 'approval.json'))).toBe(false);

  expect((await approve('restart.json')).code).toBe(0);
  const apply = async (plan) => {
    const { code, stdout } = await run(
      `apply ${plan} --approval approval.json --format json --audit-log ${lab.plane.auditLog}`,
    );
    return { code, ...JSON.parse(stdout) };
  };
  expect(await apply('plan.json')).toMatchObject({ code: 1, stop: { code: 'approval-invalid' } });
  expect(await apply('restart.json')).toMatchObject({
    code: 0,
    outcome: 'done',
    validation: { auditLog: { confirmed: 1 } },
  });
  expect(await apply('restart.json')).toMatchObject({ code: 1, stop: { code: 'approval-used' } });
  expect(stored()).toEqual(['deployments/web']);
});

test('Ctrl-C tells what is done and how to go on, and --resume goes on', async () => {
  const { fate, reached, open } = holdPods();
  const { run } = await prepare({ 'planproof.policy.yaml': 'approvalRequiredFor: []' }, { fate });
  const others = process.listeners('SIGINT');
  const running = run('apply plan.json');
  await reached;
  process.listeners('SIGINT').find((listener) => !others.includes(listener))('SIGINT');
  const { code, stdout } = await running;
  expect(code).toBe(1);
  expect(stdout).toMatch(/STOPPED at step 2 of 3[\s\S]*planproof apply plan.json --resume[\s\S]*Evicted: "shop\/web/);
  open();
  expect((await run('apply plan.json --resume')).code).toBe(0);
  expect((await run('apply plan.json --rollback')).stdout).toMatch(/ROLLED BACK[\s\S]*Uncordoned: "n1"/);
});

test('the API server accepts what rbac prints, and the Job under the restricted Pod Security level', async () => {
  const { run } = await prepare();
  const accepts = async (args, input?) =>
    expect(await lab.kubectl(args, { input })).toMatchObject({ ok: true, stderr: '' });
  for (const role of ['reader', 'executor']) await accepts(['apply', '-f', '-'], (await run(`rbac ${role}`)).stdout);
  await accepts(['label', 'namespace', 'planproof', 'pod-security.kubernetes.io/warn=restricted']);
  await accepts(['apply', '--dry-run=server', '-f', '-'], readFileSync(fromRoot('deploy/job.yaml'), 'utf8'));
});
