import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { asList, budget, cluster, cordon, deployment, drain, nodes, plan, wait } from '@planproof/testkit';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { folder, planproof } from './cli.js';

const objects = cluster(
  nodes(3),
  deployment('cart', { on: ['n1', 'n2'] }),
  budget('cart', { minAvailable: 1 }),
  deployment('mail/relay', { on: ['n3', 'n3'] }),
);
const drainOf = (node) => plan(objects, [cordon(node), drain(node), wait()]);
const cwd = folder({
  'dump.json': asList(objects),
  'n1.json': drainOf('n1'),
  'done.cjs': "console.log('not protocol'); process.exit(+!require('fs').existsSync('done'))",
});

const client = new Client({ name: 'test', version: '1' });
beforeAll(async () => {
  const bin = fileURLToPath(new URL('../bin/planproof.js', import.meta.url));
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [bin, 'mcp'], cwd, env: process.env }),
  );
});
afterAll(() => client.close());

const call = (name, args = {}) => client.callTool({ name, arguments: args });
const onDump = async (name, args) => (await call(name, { cluster: 'dump.json', ...args })).structuredContent;

it('has typed tools, and none that approves or applies', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['cluster', 'check', 'propose', 'repair', 'run', 'audit', 'status']),
  );
  expect(tools.filter(({ name }) => /approve|apply|upgrade|amend|abandon/.test(name))).toEqual([]);
  for (const { annotations } of tools) expect(Object.keys(annotations)).toHaveLength(4);
  await expect(call('apply')).rejects.toThrow('apply');
});

it('lists its tools in under 24 kB, which an agent pays for at every turn', async () => {
  expect(Buffer.byteLength(JSON.stringify(await client.listTools()))).toBeLessThan(24_000);
});

it('gives the facts of one node', async () => {
  expect(await onDump('cluster', { node: 'n1' })).toMatchObject({
    nodes: [{ name: 'n1', pods: 1 }],
    workloads: [
      { object: 'deployment/shop/cart', ready: 2, nodes: ['n1', 'n2'], images: { app: 'registry.example/cart:1' } },
    ],
    budgets: [{ rule: 'minAvailable 1', workloads: ['deployment/shop/cart'] }],
    leftOut: 0,
  });
  expect(await onDump('cluster', { namespace: 'mail' })).toMatchObject({ workloads: [{ replicas: 2 }], budgets: [] });
});

it('gives the verdict of the command line, for a file, an object or a text', async () => {
  const { stdout } = await planproof(['check', 'n1.json', '--cluster', 'dump.json', '--format', 'json'], { cwd });
  for (const args of [{ file: 'n1.json' }, { plan: drainOf('n1') }, { plan: JSON.stringify(drainOf('n1')) }]) {
    expect(await onDump('check', args)).toEqual(JSON.parse(stdout));
  }
  expect(await onDump('check', { plan: 'kubectl delete ns shop' })).toMatchObject({ result: 'Refuted' });
  expect(await onDump('check', { plan: 'kubectl exec web -- reboot' })).toMatchObject({
    result: 'Unknown',
    unknowns: [{ line: 1 }],
  });
});

it('checks manifests against their base, from a file or a text', async () => {
  const { kind, apiVersion, spec } = objects.find((one) => one.kind === 'Deployment');
  const sized = (cpu) => {
    const manifest = structuredClone({ apiVersion, kind, metadata: { name: 'cart' }, spec });
    manifest.spec.template.spec.containers[0].resources.requests.cpu = cpu;
    return JSON.stringify(manifest, null, 2);
  };
  const floor = JSON.stringify({ ...objects.find((one) => one.kind === 'PodDisruptionBudget'), status: undefined });
  writeFileSync(join(cwd, 'old.yaml'), `${sized('100m')}\n---\n${floor}`);
  writeFileSync(join(cwd, 'new.yaml'), sized('150m'));
  const given = { base: 'old.yaml', namespace: 'shop' };
  const args = 'check new.yaml --base old.yaml -n shop --cluster dump.json --format json'.split(' ');

  const proved = await onDump('check', { file: 'new.yaml', ...given });
  expect(proved).toEqual(JSON.parse((await planproof(args, { cwd })).stdout));
  expect(proved).toMatchObject({
    result: 'Proved',
    manifests: {
      changes: [
        { object: 'deployment/shop/cart', rolls: true },
        { object: 'budget/shop/cart', action: 'delete' },
      ],
    },
  });
  expect(await onDump('check', { plan: sized('64'), ...given })).toMatchObject({
    result: 'Refuted',
    failures: [{ reason: 'no-room', object: 'deployment/shop/cart', line: expect.any(Number) }],
  });
});

it('gives the survey of the command line, whole or narrowed', async () => {
  const { stdout } = await planproof(['survey', '--cluster', 'dump.json', '--format', 'json'], { cwd });
  const { structuredContent, content } = await call('survey', { cluster: 'dump.json' });
  expect(structuredContent).toEqual(JSON.parse(stdout));
  expect(content[1].text).toContain('DRAIN ONE NODE');
  expect(await onDump('survey', { namespace: 'mail' })).toMatchObject({
    nodes: [{ object: 'node/n3', drain: 'planned' }],
    losses: [{ domain: 'node/n3', down: ['deployment/mail/relay'] }],
  });
  expect((await call('survey', { cluster: 'dump.json', object: 'n9' })).isError).toBe(true);
});

it('gives counts in place of a survey that is too long', async () => {
  writeFileSync(
    join(cwd, 'large.json'),
    JSON.stringify(asList(cluster(nodes(400), deployment('web', { on: ['n1'] })))),
  );
  expect(await onDump('survey', { cluster: 'large.json' })).toEqual({
    drains: { plain: 399, planned: 1 },
    stuck: 0,
    advice: [],
    leftOut: expect.stringContaining('Narrow it'),
  });
});

it('gives a refusal as a normal result, with the report', async () => {
  const { isError, structuredContent, content } = await call('check', { cluster: 'dump.json', plan: drainOf('n3') });
  expect([isError, structuredContent.result]).toEqual([undefined, 'Refuted']);
  expect(JSON.parse(content[0].text)).toEqual(structuredContent);
  expect(content[1].text).toContain('Do not run this plan.');
});

it.each([
  [{ cluster: 'dump.json' }, 'one of `plan` and `file`'],
  [{ cluster: 'dump.json', plan: { ...drainOf('n1'), steps: [{ op: 'drian', node: 'n1' }] } }, 'drain'],
  [{ cluster: '-', file: 'n1.json' }, '(stdin)'],
  [{ cluster: 'dump.json', file: 'n1.json', apply: true }, 'apply'],
])('gives unusable input as an error: %#', async (args, message) => {
  expect(await call('check', args)).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining(message) }],
  });
});

it.each([
  ['propose', { action: 'drain', nodes: ['n3'] }],
  ['propose', { goal: [{ deployment: 'shop/cart', field: 'replicas', to: 3 }] }],
  ['repair', { plan: drainOf('n3') }],
])('gives a plan that check proves: %s %#', async (name, args) => {
  const proposal = await onDump(name, args);
  expect(await onDump('check', { plan: proposal.plan })).toMatchObject({ result: 'Proved' });
});

it('gives no plan as a normal result', async () => {
  const proposal = await onDump('propose', { goal: [{ deployment: 'shop/cart', field: 'replicas', to: 0 }] });
  expect(proposal.result).toBe('No plan');
  expect(proposal.blockers).toContainEqual(expect.objectContaining({ rule: 'budget' }));
});

it('runs and audits a task', async () => {
  const resultOf = async (name, args) => (await call(name, args)).structuredContent;
  expect(await resultOf('status')).toMatchObject({ state: 'no-task' });
  expect((await planproof(['start', 'make the file', '--check', 'node done.cjs'], { cwd })).code).toBe(0);
  expect(await resultOf('run', { steps: [1] })).toMatchObject({ result: 'Failed' });
  expect(await resultOf('audit')).toMatchObject({ result: 'Failed' });
  await call('blocked', { why: 'no idea' });
  expect(await resultOf('status')).toMatchObject({ state: 'blocked' });
  writeFileSync(join(cwd, 'done'), '');
  expect(await resultOf('audit')).toMatchObject({ result: 'Passed' });
  expect(await resultOf('status')).toMatchObject({ state: 'complete' });
});

it('judges the dump as it is at each call', async () => {
  const resultOn = async (minAvailable) => {
    const now = cluster(nodes(3), deployment('cart', { on: ['n1', 'n2'] }), budget('cart', { minAvailable }));
    writeFileSync(join(cwd, 'changing.json'), JSON.stringify(asList(now)));
    const args = { cluster: 'changing.json', file: 'n1.json' };
    const first = await onDump('check', args);
    await onDump('repair', args);
    await onDump('propose', { cluster: args.cluster, action: 'upgrade', nodes: ['n1'] });
    expect(await onDump('check', args)).toEqual(first);
    return first.result;
  };
  expect([await resultOn(1), await resultOn(2), await resultOn(1)]).toEqual(['Proved', 'Refuted', 'Proved']);
});
