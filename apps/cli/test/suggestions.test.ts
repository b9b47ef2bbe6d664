import { asList, cluster, deployment, node, statefulSet } from '@planproof/testkit';
import { expect, it } from 'vitest';
import { folder, planproof } from './cli.js';

const on = ['worker-east', 'worker-west'];
const objects = cluster(...on.map((name) => node(name)), deployment('checkout', { on }), statefulSet('db', { on }));

function run(line, target, isTTY = false) {
  const [op, field] = target.node ? ['cordon', 'unschedulable'] : ['rollout-restart', 'restarted'];
  const plan = {
    apiVersion: 'planproof/v1',
    kind: 'Plan',
    metadata: { name: 'slip' },
    goal: [{ ...target, field, to: true }],
    steps: [{ op, ...target }, { op: 'wait' }],
  };
  const files = { 'dump.json': asList(objects), 'plan.json': plan, 'a.sh': `kubectl cordon ${target.node}\n` };
  return planproof([...line.split(' '), '--cluster', 'dump.json'], { cwd: folder(files), isTTY });
}

it.each([
  [{ node: 'worker-est' }, 'node/worker-east'],
  [{ node: 'Worker-West' }, 'node/worker-west'],
  [{ deployment: 'shop/chekout' }, 'deployment/shop/checkout'],
  [{ deployment: 'default/checkout' }, 'deployment/shop/checkout'],
  [{ deployment: 'shop/db' }, 'statefulset/shop/db'],
  [{ node: 'control-plane' }, undefined],
  [{ deployment: 'billing/ledger' }, undefined],
])('%j is refuted, and suggests %s', async (target, meant) => {
  const { code, stdout } = await run('check plan.json --format json', target);
  const missing = JSON.parse(stdout).failures.filter(({ reason }) => reason === 'missing-object');
  expect({ code, related: missing.map(({ related }) => related?.[0]) }).toEqual({ code: 1, related: [meant] });
});

it.each(['check plan.json', 'check a.sh', 'script plan.json', 'repair plan.json', 'propose --goal plan.json'])(
  '`%s` asks whether the near name was meant',
  async (line) => {
    const { stdout, stderr } = await run(line, { node: 'worker-est' });
    expect(stdout + stderr).toContain('Did you mean node "worker-east"?');
  },
);

it.each([
  ['drain', 'propose drain'],
  ['activate', 'request activate'],
  ['verify', 'evidence verify'],
])('`planproof %s` points to `%s`', async (word, command) => {
  expect(await planproof([word])).toMatchObject({ code: 64, stderr: expect.stringContaining(`mean ${command}?`) });
});

it.each([
  ['check plan.json', '`planproof repair`'],
  ['propose drain worker-east -o out.yaml', '`planproof apply`'],
])('`%s` names the next command, at a terminal only', async (line, next) => {
  expect((await run(line, { node: 'n9' }, true)).stderr).toContain(next);
  expect((await run(line, { node: 'n9' }, false)).stderr).toBe('');
});

it.each([
  ['shop/chekout', 'matches nothing. Did you mean "shop/checkout"?'],
  ['shop/check*', undefined],
  ['billing/ledger', undefined],
])('a policy that protects %s gets the warning %s', async (entry, warning) => {
  const cwd = folder({ 'dump.json': asList(objects), 'planproof.policy.yaml': { criticalWorkloads: [entry] } });
  const { stderr } = await planproof('propose drain worker-east --cluster dump.json -o p.yaml'.split(' '), { cwd });
  expect(stderr).toEqual(warning ? expect.stringContaining(warning) : '');
});
