import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathOf } from '@planproof/cluster';
import * as b from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { drainOf, edit, isCordoned, lab, policyOf, prepare, replicasOf, shellIn, stored, useLab } from './support.js';

useLab();
const parts = [b.nodes(2, { zone: 'a' }), b.deployment('web', { on: ['n1', 'n2'] })];
const steps = [...drainOf('n1'), b.maintain('n1'), b.uncordon('n1')];
const doing = (work) => ({ person: { maintains: () => work().then(() => true) } });

test('the command gets its node as data and no evidence key, stops the run if it fails, and runs again on resume', async () => {
  const { run } = await prepare(parts, steps);
  const shell = shellIn({ PLANPROOF_HMAC_KEY: 'secret' });
  const maintain = 'printf "$1 $PLANPROOF_NODE\\n[$PLANPROOF_HMAC_KEY]"; echo >> calls; test "$(wc -l < calls)" -eq 2';
  expect(await run({ maintain, shell })).toMatchObject({ stop: { code: 'maintenance-failed' }, run: { stepsDone: 3 } });
  await expect(run({ maintain: 'true', shell, action: 'resume' })).rejects.toThrow(/another --maintain command/);
  expect(await run({ maintain, shell, action: 'resume' })).toMatchObject({
    outcome: 'done',
    run: { maintained: ['node/n1'] },
  });
  expect(shell.printed()).toBe('[n1] n1 n1\n[n1] []\n'.repeat(2));
});

test("no file keeps the command's text, and only its owner can read the log", async () => {
  const { run, log } = await prepare(parts, steps);
  expect((await run({ maintain: 'true --token hunter2', shell: shellIn() })).outcome).toBe('done');
  const files = [log.workspace, process.env.PLANPROOF_HOME]
    .flatMap((root) => readdirSync(root, { recursive: true }).map((name) => join(root, name)))
    .filter((path) => statSync(path).isFile());
  expect(files.filter((path) => readFileSync(path, 'utf8').includes('hunter2'))).toEqual([]);
  expect(statSync(files.find((path) => path.endsWith('.jsonl'))).mode & 0o077).toBe(0);
});

test('a command that is killed is not run again unasked', async () => {
  const { run } = await prepare(parts, steps);
  const shell = shellIn();
  const maintain = 'echo run; test -e once || { touch once; kill -9 $$; }';
  const stop = { code: 'maintenance-unknown', message: expect.stringContaining('killed by signal 9') };
  expect(await run({ maintain, shell })).toMatchObject({ stop });
  expect(await run({ maintain, shell, action: 'resume' })).toMatchObject({ stop });
  expect((await run({ maintain, shell, action: 'resume', maintenance: 'again' })).outcome).toBe('done');
  expect(shell.printed().match(/\[n1\] run/g)).toHaveLength(2);
});

test('a rollback leaves a node cordoned whose maintenance failed, until a person says that it is done', async () => {
  const { run } = await prepare(parts, [b.scale('web', 3), b.wait(), ...steps, b.scale('web', 2), b.wait()]);
  const options = { maintain: 'exit 3', shell: shellIn(), action: 'rollback' };
  await run({ ...options, action: 'apply' });
  const stop = { code: 'maintenance-failed', message: expect.stringContaining('leaves such a node cordoned') };
  expect(await run(options)).toMatchObject({ outcome: 'stopped', stop });
  expect(await run(options)).toMatchObject({ outcome: 'refused', stop });
  expect(await run({ ...options, action: 'apply' })).toMatchObject({ stop: { code: 'unfinished-run' } });
  await lab.catchUp();
  expect([isCordoned('n1'), replicasOf('web')]).toEqual([true, 2]);

  expect((await run({ ...options, maintenance: 'done' })).outcome).toBe('done');
  await lab.catchUp();
  expect(isCordoned('n1')).toBe(false);
});

test('a step with several nodes drains them together, runs their commands at once, and repeats only the one that failed', async () => {
  const nodes = ['n1', 'n2'];
  const { run, recorder } = await prepare(
    [b.nodes(3), b.deployment('web', { on: ['n1', 'n1', 'n2', 'n2'] }), b.budget('web', { minAvailable: 2 })],
    [
      ...nodes.map((node) => b.cordon(node)),
      { op: 'drain', nodes, pace: 'budgets' },
      b.wait(),
      { op: 'maintain', nodes },
      ...nodes.map((node) => b.uncordon(node)),
    ],
  );
  const shell = shellIn();
  const maintain =
    'echo "$1" | tee -a calls; while test "$(wc -l < calls)" -eq 1; do sleep 0.05; done; test "$1$(wc -l < calls)" != n22';
  expect(await run({ maintain, shell })).toMatchObject({
    stop: { code: 'maintenance-failed' },
    run: { maintained: ['node/n1'] },
  });
  expect(await run({ maintain, shell, action: 'resume' })).toMatchObject({
    outcome: 'done',
    run: { evicted: { length: 4 } },
  });
  expect(shell.printed().trim().split('\n').toSorted()).toEqual(['[n1] n1', '[n2] n2', '[n2] n2']);
  expect(recorder.lowestReady['deployment/shop/web']).toBe(2);
});

test('a pod that tolerates the cordon is evicted once, and does not keep its node from the maintenance', async () => {
  const agent = b.deployment('agent', {
    on: ['n1'],
    tolerates: ['*'],
    nodeSelector: { 'kubernetes.io/hostname': 'n1' },
  });
  const { run } = await prepare([b.nodes(2), agent], [...steps, b.wait()]);
  const options = { policy: policyOf({ allowDowntime: ['shop/agent'] }), maintain: 'true', shell: shellIn() };
  expect(await run(options)).toMatchObject({ outcome: 'done', run: { maintained: ['node/n1'] } });
  expect(stored()).toEqual(['nodes/n1', 'eviction', 'nodes/n1']);
});

test('with no command it pauses for the person, then waits until the node is Ready', async () => {
  const setReady = (status) =>
    lab.call({
      method: 'PATCH',
      path: `${pathOf('Node', { name: 'n1' })}/status`,
      body: { status: { conditions: [{ type: 'Ready', status }] } },
    });
  const { run } = await prepare(parts, steps);
  await expect(run()).rejects.toThrow(/nobody to do the work/);
  expect(lab.writes()).toEqual([]);

  let waitingFor = '';
  const running = run({
    ...doing(() => setReady('Unknown')),
    onProgress: (progress) => (waitingFor = progress.waitingFor),
  });
  await lab.until(() => waitingFor === 'node/n1 is not Ready');
  expect(stored()).toEqual(['nodes/n1', 'eviction']);
  await setReady('True');
  expect((await running).outcome).toBe('done');
});

describe('a node that its maintenance deletes', () => {
  const inZone = (zone) => {
    const { metadata, ...rest } = lab.mirror.get('Node', 'n2');
    return { ...rest, metadata: { ...metadata, labels: { ...metadata.labels, 'topology.kubernetes.io/zone': zone } } };
  };

  test('stops the run until a like node has joined', async () => {
    const { run } = await prepare(parts, steps);
    const replaceBadly = doing(() => Promise.all([lab.removeNode('n1'), lab.addNode('far', inZone('b'))]));
    expect(await run({ ...replaceBadly, timeoutSeconds: 2 })).toMatchObject({
      outcome: 'stopped',
      stop: { code: 'node-not-replaced', message: expect.stringContaining('topology.kubernetes.io/zone=a') },
    });
    await lab.addNode('n1-new', inZone('a'));
    expect(await run({ ...doing(() => expect.fail()), action: 'resume' })).toMatchObject({
      outcome: 'done',
      run: { replacements: { n1: 'n1-new' } },
    });
  });

  test('may leave pods behind for a while, on half of the nodes', async () => {
    const nodes = ['n1', 'n2'];
    const { run } = await prepare(
      [b.nodes(4, { zone: 'a' }), b.daemonSet('logs', { on: ['n1', 'n2', 'n3', 'n4'] })],
      [
        ...nodes.map((node) => b.cordon(node)),
        b.drain(nodes),
        { op: 'maintain', nodes },
        ...nodes.map((node) => b.uncordon(node)),
        b.cordon('n3'),
      ],
    );
    const maintains = async (name) => {
      await lab.addNode(`${name}-new`, lab.mirror.get('Node', name));
      return !!(await lab.call({ method: 'DELETE', path: pathOf('Node', { name }) }));
    };
    const { outcome, run: summary } = await run({ person: { maintains } });
    expect([outcome, Object.values(summary.replacements).toSorted()]).toEqual(['done', ['n1-new', 'n2-new']]);
    expect(lab.pods.onNode('n1')).toHaveLength(1);
  });

  test('is given up if the person says so', async () => {
    const { run } = await prepare(parts, steps);
    const options = { ...doing(() => lab.removeNode('n1')), timeoutSeconds: 2 };
    expect((await run(options)).stop.code).toBe('node-not-replaced');
    expect(await run({ ...options, action: 'resume', maintenance: 'done' })).toMatchObject({
      outcome: 'done',
      run: { removedNodes: ['node/n1'] },
    });
  });

  test.each([
    ['the goal retires it', steps.slice(0, -1), []],
    ['an autoscaler had marked it', steps, [{ key: 'ToBeDeletedByClusterAutoscaler', effect: 'NoSchedule' }]],
  ])('needs no replacement if %s', async (_, steps, taints) => {
    const { run } = await prepare(parts, steps);
    const result = await run(doing(() => edit('Node', 'n1', { taints }).then(() => lab.removeNode('n1'))));
    expect(result).toMatchObject({ outcome: 'done', run: { removedNodes: ['node/n1'] } });
  });
});
