import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { asList, barePod, cluster, cordon, deployment, drain, node, plan, statefulSet } from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { editedText } from '../src/propose/keep-comments.js';
import { folder, planproof } from './cli.js';
import { blocksOf } from './pages.js';

const NODES = ['old', 'old', 'new'].map((pool, index) => node(`n${index + 1}`, { labels: { pool } }));
const SHOP = cluster(NODES, deployment('web', { on: ['n1'] }), deployment('api', { on: ['n1', 'n2'] }));
const BLOCKED = cluster(NODES, deployment('ledger', { on: ['n1'], recreate: true }), barePod('debug', { on: ['n1'] }));
const SCALE = '{deployment: shop/api, field: replicas, to: 3}';

function workspace(files = {}, objects = SHOP) {
  const cwd = folder({ 'dump.json': asList(objects), ...files });
  const run = (line, stdin) => planproof([...line.split(' '), '--cluster', 'dump.json'], { cwd, stdin });
  return { run, read: (name) => readFileSync(join(cwd, name), 'utf8'), has: (name) => existsSync(join(cwd, name)) };
}

describe('propose', () => {
  test('the plan on standard output passes `check`, and the report names the workload that loses data', async () => {
    const { run } = workspace({}, cluster(NODES, deployment('web', { on: ['n1'], emptyDir: 'keys' })));
    expect(await run('propose drain n1')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('--accept-data-loss'),
    });
    const { code, stdout, stderr } = await run('propose drain n1 --accept-data-loss');
    expect(code).toBe(0);
    expect(stderr).toMatch(/CAUTION\n {2}- DATA LOSS: Deployment "shop\/web" can lose the data in volume "keys"/);
    expect((await run('check -', stdout)).code).toBe(0);
  });

  test.for([
    ['plan.yaml', 'apiVersion: planproof/v1'],
    ['plan.json', '{'],
    ['plan.sh', '#!/usr/bin/env bash'],
  ])('-o %s passes `check`, and the report is on standard output', async ([name, firstLine]) => {
    const { run, read } = workspace();
    expect((await run(`propose retire -l pool=old -o ${name}`)).stdout).toMatch(/^Plan "retire-2-nodes": Proved/);
    expect(read(name).split('\n')[0]).toBe(firstLine);
    expect((await run(`check ${name}`)).code).toBe(0);
  });

  test.for([
    ['a list', '--goal f.yaml', `- ${SCALE}`],
    ['a list under `goal`', '--goal f.yaml', `goal: [${SCALE}]`],
    [
      'a plan',
      '--goal f.yaml',
      `{apiVersion: planproof/v1, kind: Plan, metadata: {name: a}, goal: [${SCALE}], steps: [{op: wait}]}`,
    ],
    ['a request', '--request f.yaml', `{task: Scale the API, goal: [${SCALE}]}`],
    [
      'manifests',
      '--manifests f.yaml',
      JSON.stringify(
        cluster(NODES, deployment('api', { on: ['n1', 'n2', 'n3'] })).find(({ kind }) => kind === 'Deployment'),
      ),
    ],
  ])('the goal can come from %s', async ([, option, text]) => {
    const { stdout, stderr } = await workspace({ 'f.yaml': text }).run(`propose ${option} --format json`);
    expect(stderr).toBe('');
    expect(JSON.parse(stdout).plan.steps).toEqual([
      { op: 'scale', deployment: 'shop/api', replicas: 3 },
      { op: 'wait' },
    ]);
  });

  test('any other change in manifests is Unknown', async () => {
    const changed = cluster(NODES, deployment('api', { on: ['n1', 'n2'], cpu: 900 })).find(
      ({ kind }) => kind === 'Deployment',
    );
    const { run, has } = workspace({ 'm.json': changed });
    expect(await run('propose --manifests m.json -o plan.yaml')).toMatchObject({
      code: 2,
      stdout: expect.stringContaining('cpu'),
    });
    expect(has('plan.yaml')).toBe(false);
  });

  test('an action beside a request is held to it', async () => {
    const { code, stdout } = await workspace({ 'r.yaml': `{task: Scale, goal: [${SCALE}]}` }).run(
      'propose drain n3 --request r.yaml',
    );
    expect([code, stdout]).toEqual([1, expect.stringContaining('the request does not ask for that')]);
  });

  test('no plan is the report that the docs show, and no file', async () => {
    const { run, has } = workspace({}, BLOCKED);
    const { code, stdout } = await run('propose drain node/n1 -o plan.yaml');
    expect([code, has('plan.yaml')]).toEqual([1, false]);
    expect(stdout).toContain(blocksOf('docs/plans.md', 'text')[0]);
  });

  test('the report says why the goal has a restart, and why there is no rollback', async () => {
    expect((await workspace().run('propose upgrade n1 n2')).stderr).toContain(
      'added a restart of 1 workload to the goal: "shop/web"',
    );
    const goal = '- {deployment: shop/one, field: image, container: app, to: one:2}';
    const objects = cluster(NODES, deployment('one', { on: ['n1'], maxUnavailable: 1 }));
    const { stderr } = await workspace({ 'release.yaml': goal }, objects).run('propose --goal release.yaml');
    expect(stderr).toMatch(/^Plan "release": Proved[\s\S]*A rollback can only put back first values/);
  });

  test('--accept-downtime says why each workload goes down', async () => {
    const { run } = workspace({}, cluster(NODES, statefulSet('db', { on: ['n1'] })));
    expect((await run('propose drain n1 -o p.yaml')).code).toBe(1);
    const { code, stdout } = await run('propose drain n1 --accept-downtime -o p.yaml');
    expect([code, stdout]).toEqual([0, expect.stringContaining('It is a StatefulSet with one replica')]);
  });

  test('where room is short it says which nodes to add, and --add-nodes plans with them', async () => {
    const { run } = workspace({}, cluster(NODES, deployment('web', { on: ['n1', 'n2', 'n3'], cpu: 3000 })));
    expect((await run('propose drain n1')).stdout).toContain(
      'Add 1 node like "n2". To try it first, give `--add-nodes 1:n2` to `planproof propose`',
    );
    const { code, stderr } = await run('propose drain n1 --add-nodes 1:n2');
    expect([code, stderr]).toEqual([0, expect.stringContaining('needs nodes that do not exist yet')]);
  });

  test.for([
    ['drain n1 --add-nodes n2', 'COUNT:NODE'],
    ['drain n1 --add-nodes 1:n9', 'no node "n9"'],
    ['drain n1 --add-nodes 9999:n2', 'more than 5000'],
    ['', 'names no goal'],
    ['drain', 'names no node to drain'],
    ['drian n1', 'drain'],
    ['drain n11', 'no node "n11"'],
    ['drain n1 -l pool=old', 'both node names and --selector'],
    ['-l pool=old', 'does not say what to do'],
    ['drain -l pool=none', 'no node matches'],
    ['drain -l =old', 'not a label selector'],
    ['drain n1 --goal empty.yaml', 'two goals'],
    ['--goal empty.yaml', 'the goal is empty'],
    ['--goal dump.json', 'this is a cluster dump'],
    ['drain n1 --base dump.json', 'go with --manifests'],
    ['drain n1 --apply', '--cluster names a file'],
    ['upgrade n1 --maintain true', 'goes with --apply'],
    ['upgrade n1 -o plan.sh', 'no command for `maintain`'],
  ])('`propose %s` is refused', async ([line, cause]) => {
    const { code, stdout, stderr } = await workspace({ 'empty.yaml': '[]' }).run(`propose ${line}`.trim());
    expect([code, stdout, stderr]).toEqual([64, '', expect.stringContaining(cause)]);
  });
});

describe('repair', () => {
  const steps = [cordon('n2'), drain('n2')];

  test('it shows the difference, and its plan passes `check`', async () => {
    const { run } = workspace({ 'plan.json': plan(SHOP, steps) });
    expect((await run('check plan.json')).code).toBe(1);
    const { code, stdout } = await run('repair plan.json -o repaired.yaml');
    expect([code, stdout]).toEqual([0, expect.stringContaining('makes 1 change.\n  - Add step 3: Wait until')]);
    expect((await run('check repaired.yaml')).code).toBe(0);
  });

  const HEAD = `# Ticket OPS-12
apiVersion: planproof/v1
kind: Plan
metadata: {name: drain} # as agreed
goal:
  # n2 gets a new disk
  - {node: n2, field: drained, to: true}
  - {node: n2, field: unschedulable, to: true}
`;
  const repaired = async (text) => {
    const { run, read } = workspace({ 'plan.yaml': text });
    expect(await run('repair plan.yaml -o plan.yaml')).toMatchObject({ code: 0, stderr: '' });
    expect((await run('check plan.yaml')).code).toBe(0);
    return read('plan.yaml');
  };

  test('it keeps the comments, and all that it does not change', async () => {
    const text = `${HEAD}steps:
  # first
  - {op: cordon, node: n2}

  # then
  - op: drain # slowly
    node: n2
`;
    expect(await repaired(`${text}# end\n`)).toBe(`${text}  - {op: wait}\n\n# end\n`);
    expect(await repaired(`${text}  -   {op:   wait}\n`)).toBe(`${text}  -   {op:   wait}\n`);
  });

  const [CORDON, DRAIN, WAIT] = ['{op: cordon, node: n2}', '{op: drain, node: n2}', '{op: wait}'];
  test.each([
    [
      'goes',
      `\n  - ${CORDON}\n  # one\n  - {op: cordon, node: n3} # two\n  - ${DRAIN}\n  - ${WAIT}`,
      /# one\n.*# two\n/,
    ],
    ['has an anchor', `\n  - &w ${WAIT} # one\n  - ${DRAIN}\n  - *w # two`, /# one.*# two/s],
    ['is in a list on one line', ` [${CORDON}, ${DRAIN}] # one`, /# one/],
    ['ends its lines as Windows does', `\r\n  - ${CORDON} # one\r\n  - ${DRAIN}\r`, /# one/],
  ])('it keeps the comments of a step that %s', async (_, steps, comments) => {
    expect(await repaired(`${HEAD}steps:${steps}\n`)).toMatch(comments);
  });

  test('a comment stays with its step when that moves or changes', () => {
    const steps = [drain('n2'), cordon('n2'), { op: 'wait' }];
    const after = [steps[1], { op: 'cordon', node: 'n1' }, steps[0], { op: 'wait', timeoutSeconds: 600 }];
    const text = `steps:\n  # one\n  - ${DRAIN}\n  - ${CORDON} # two\n  - op: wait # three\n`;
    expect(editedText(text, { steps }, { steps: after })).toBe(`steps:
  - ${CORDON} # two
  - {op: cordon, node: n1}
  # one
  - ${DRAIN}
  - op: wait # three
    timeoutSeconds: 600
`);
  });

  test('with no repair, the file stays as it was', async () => {
    const { run, read } = workspace({ 'plan.json': plan(BLOCKED, [cordon('n1'), drain('n1')]) }, BLOCKED);
    const before = read('plan.json');
    expect((await run('repair plan.json -o plan.json')).code).toBe(1);
    expect(read('plan.json')).toBe(before);
  });
});
