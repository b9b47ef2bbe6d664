import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathOf } from '@planproof/cluster';
import * as b from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { drainOf, edit, holdPods, lab, newFolder, policyOf, prepare, stored, useLab, WEB } from './support.js';

useLab();
const evictionAnswers = () =>
  lab
    .writes()
    .flatMap(({ objectRef, responseStatus }) => (objectRef.subresource === 'eviction' ? responseStatus.code : []));
const removeNode = (name) => lab.call({ method: 'DELETE', path: pathOf('Node', { name }) });

test('scales and rollouts end in the goal, each with conditional writes that the audit log confirms', async () => {
  const db = 'statefulset/db';
  const { run, recorder } = await prepare(
    [b.nodes(2), b.deployment('web', { on: ['n1', 'n2'] }), b.statefulSet('db', { on: ['n1', 'n2', 'n2'] })],
    [b.scale('web', 3), b.scale(db, 2), b.wait(), b.setImage('web', 'web:2'), b.restart(db), b.wait('web'), b.wait()],
  );
  const result = await run({ auditLogs: [lab.plane.auditLog] });
  expect(result).toMatchObject({
    outcome: 'done',
    validation: { writes: 7, auditLog: { confirmed: 7, otherWrites: [] } },
  });
  expect(stored()).toEqual(['deployments/web', 'statefulsets/db', 'deployments/web', 'statefulsets/db']);
  const patches = lab.writes().filter(({ verb }) => verb === 'patch');
  expect(patches.every(({ requestObject }) => requestObject.metadata.resourceVersion)).toBe(true);
  await lab.catchUp();
  expect(lab.pods.ofWorkload(WEB).map(({ spec }) => spec.containers[0].image)).toEqual(['web:2', 'web:2', 'web:2']);
  expect(recorder.lowestReady).toEqual({ [WEB]: 2, 'statefulset/shop/db': 1 });
});

test('a run is not done while the cluster lacks its goal, or the audit log lacks its writes', async () => {
  const parts = [b.nodes(2), b.deployment('web', { on: ['n2'] })];
  const empty = join(newFolder(), 'audit.log');
  writeFileSync(empty, '');
  const unlogged = await prepare(parts, [b.cordon('n1')]);
  expect(await unlogged.run({ auditLogs: [empty] })).toMatchObject({
    outcome: 'stopped',
    stop: { code: 'writes-differ' },
  });

  const { run } = await prepare(parts, [b.cordon('n1'), b.drain('n1'), b.maintain('n1')]);
  const body = {
    metadata: { name: 'debug' },
    spec: { nodeName: 'n1', containers: [{ name: 'app', image: 'debug:1' }] },
  };
  const maintains = async () => {
    await lab.call({ method: 'POST', path: pathOf('Pod', { namespace: 'shop' }), body });
    await lab.rest();
    return true;
  };
  expect(await run({ person: { maintains } })).toMatchObject({ outcome: 'stopped', stop: { code: 'goal-not-met' } });
});

test('a pod that was sick before the plan does not keep it from its goal', async () => {
  const { run } = await prepare(
    [b.nodes(2), b.deployment('web', { on: ['n1', b.sick('n2')] })],
    [b.scale('web', 3), b.wait()],
  );
  expect((await run()).outcome).toBe('done');
});

describe('a drain', () => {
  test.each([
    ['none', [b.deployment('web', { on: ['n1', 'n1', 'n1', 'n2'] })], 1],
    ['budgets', [b.deployment('web', { on: ['n1', 'n1', 'n1', 'n2'] }), b.budget('web', { maxUnavailable: 1 })], 3],
    ['floors', [b.deployment('web', { on: ['n1', 'n1', 'n1'] })], 1],
  ])('at pace %s keeps its floor and leaves what a drain leaves', async (pace, workload, floor) => {
    const stays = [
      b.daemonSet('logs', { on: ['n1', 'n2'] }),
      b.staticPod('etcd', { on: ['n1'] }),
      b.barePod('old', { on: [b.finished('n1')] }),
    ];
    const { run, recorder } = await prepare([b.nodes(2), ...workload, ...stays], drainOf('n1', pace));
    expect((await run()).outcome).toBe('done');
    await lab.catchUp();
    expect(recorder.lowestReady[WEB]).toBeGreaterThanOrEqual(floor);
    expect(lab.pods.onNode('n1')).toHaveLength(3);
    expect(stored()).toEqual(['nodes/n1', 'eviction', 'eviction', 'eviction']);
  });

  test('holds a pod that a shared budget refuses with 429, and goes on when the budget opens', async () => {
    const { fate, reached, open } = holdPods();
    const apps = ['web', 'api'];
    const { run } = await prepare(
      [
        b.nodes(2),
        ...apps.map((app) => b.deployment(app, { on: ['n1', 'n2'] })),
        b.budget('both', { minAvailable: 3, apps }),
      ],
      drainOf('n1', 'budgets'),
      { kubelet: { fate } },
    );
    const running = run();
    await reached;
    await lab.until(() => evictionAnswers().includes(429));
    expect(lab.pods.readyCount(WEB) + lab.pods.readyCount('deployment/shop/api')).toBe(3);
    open();
    expect((await running).outcome).toBe('done');
  });

  test('first evicts the pod that another must wait behind', async () => {
    const parts = [
      b.nodes(2),
      b.deployment('api', { on: ['n1', 'n2'] }),
      b.deployment('web', { on: ['n1', 'n1'] }),
      b.deployment('worker', { on: ['n1', 'n2'] }),
    ];
    const { run, log } = await prepare(parts, drainOf('n1'));
    expect(await run()).toMatchObject({ outcome: 'done' });
    const rounds = [];
    log.verify(({ type, data }) => {
      if (type === 'apply-intent' && data.writes[0].field === 'evicted')
        rounds.push(data.writes.map(({ object }) => /shop\/([a-z]+)/.exec(object)[1]).sort());
    });
    expect([rounds[0], rounds.flat().sort()]).toEqual([['web'], ['api', 'web', 'web', 'worker']]);
  });

  test('at pace floors takes the last pod of a workload whose downtime is in the goal, and a pod that may be lost', async () => {
    const { run, recorder } = await prepare(
      [
        b.nodes(2),
        b.deployment('web', { on: ['n1'] }),
        b.barePod('debug', { on: ['n1'] }),
        b.job('report', { on: ['n1'], backoffLimit: 0 }),
      ],
      drainOf('n1'),
      { fields: { accept: [b.downtime('web'), b.deleted('debug'), b.deleted('report-0')] } },
    );
    expect((await run({ person: { approves: async () => true } })).outcome).toBe('done');
    expect(recorder.lowestReady[WEB]).toBe(0);
  });

  test('stops before the next eviction when a new pod never becomes ready', async () => {
    const { run, recorder } = await prepare(
      [b.nodes(2), b.deployment('web', { on: ['n1', 'n1'] })],
      [b.cordon('n1'), b.drain('n1', 'floors'), { ...b.wait(), timeoutSeconds: 3 }],
      { kubelet: { fate: () => 'sick' } },
    );
    expect(await run()).toMatchObject({ outcome: 'stopped', stop: { code: 'timeout' }, run: { stepsDone: 1 } });
    expect(stored()).toEqual(['nodes/n1', 'eviction']);
    expect(recorder.lowestReady[WEB]).toBe(1);
  });

  test('counts a node that an autoscaler removes as drained, and skips its later steps', async () => {
    const { fate, reached, open } = holdPods();
    const { run } = await prepare(
      [b.nodes(3), b.deployment('web', { on: ['n1', 'n2'] })],
      [...drainOf('n1'), b.maintain('n1'), b.uncordon('n1'), ...drainOf('n2')],
      { kubelet: { fate } },
    );
    const running = run({ maintain: 'exit 1' });
    await reached;
    await lab.until(() => lab.pods.onNode('n1').length === 0);
    await removeNode('n1');
    open();
    expect(await running).toMatchObject({ outcome: 'done', run: { removedNodes: ['node/n1'], maintained: [] } });
  });
});

describe('when someone acts between its read and its write', () => {
  const parts = [b.nodes(2), b.deployment('web', { on: ['n1', 'n2'] }), b.budget('web', { minAvailable: 1 })];
  /** Runs kubectl once, right after the first intent for this field is in the log. */
  async function race(steps, field, command) {
    const { run, log } = await prepare(parts, steps);
    const append = log.append.bind(log);
    let hasRaced = false;
    log.append = (entry) => {
      const [write] = entry.data.writes ?? [];
      if (write?.field === field && !hasRaced) {
        hasRaced = true;
        const args = ['-n', 'shop', ...command.replace('POD', write.object.split('/')[2]).split(' ')];
        const env = { KUBECONFIG: lab.kubeconfig, KUBECACHEDIR: join(lab.plane.folder, 'cache') };
        execFileSync(join(lab.plane.programs, 'kubectl'), args, { env, stdio: 'ignore' });
      }
      return append(entry);
    };
    const result = await run();
    const answers = () =>
      lab
        .writes()
        .filter(({ userAgent, objectRef }) => userAgent.startsWith('planproof') && objectRef.resource !== 'leases');
    return { result, codes: answers().map(({ responseStatus }) => responseStatus.code) };
  }
  const scale = [b.scale('web', 3), b.wait()];

  test('a patch does not overwrite their change of the same field', async () => {
    const { result, codes } = await race(scale, 'replicas', 'scale deployment/web --replicas=5');
    expect({ code: result.stop.code, codes }).toEqual({ code: 'changed-by-other', codes: [409] });
  });

  test('a patch is made again after their change of a label', async () => {
    const { result, codes } = await race(scale, 'replicas', 'label deployment/web seen=yes');
    expect([result.outcome, codes[0], codes.at(-1)]).toEqual(['done', 409, 200]);
  });

  test('an eviction that gets 404 counts as done', async () => {
    const { result, codes } = await race(drainOf('n1'), 'evicted', 'delete pod POD --force --wait=false');
    expect([result.outcome, codes.at(-1)]).toEqual(['done', 404]);
  });

  test('an eviction that gets 500 for a second budget stops the run', async () => {
    const { result, codes } = await race(
      drainOf('n1'),
      'evicted',
      'create pdb second --selector=app=web --min-available=1',
    );
    expect([result.stop.code, codes.at(-1)]).toEqual(['write-refused', 500]);
  });
});

describe('while the plan waits for a pod', () => {
  const parts = [
    b.nodes(4),
    b.deployment('web', { on: ['n1', 'n2', 'n3'], apart: [{ by: 'node' }] }),
    b.budget('web', { minAvailable: 2 }),
    b.deployment('api', { on: ['n3', 'n3'], nodeSelector: { 'kubernetes.io/hostname': 'n3' } }),
    b.deployment('other', { on: ['n3', 'n3'], nodeSelector: { 'kubernetes.io/hostname': 'n3' } }),
  ];
  const steps = [...drainOf('n1'), b.uncordon('n1'), ...drainOf('n2'), b.setImage('api', 'api:2'), b.wait()];
  async function meanwhile(action, options = {}) {
    const { fate, reached, open } = holdPods();
    const { run } = await prepare(parts, steps, { kubelet: { fate } });
    const running = run(options);
    await reached;
    await action(running);
    open();
    return { result: await running, run };
  }

  test('someone who sets an image that the goal names stops it, and it goes on once that is put back', async () => {
    const setImage = (image) =>
      edit('Deployment', 'api', { template: { spec: { containers: [{ name: 'app', image }] } } });
    const before = () =>
      b.cluster(...parts).find(({ metadata }) => metadata.name === 'api').spec.template.spec.containers[0].image;
    const { result, run } = await meanwhile(() => setImage('api:3'));
    const message = `Someone else changed image app of deployment/shop/api from ${before()} to api:3.`;
    expect(result).toMatchObject({ outcome: 'stopped', stop: { code: 'changed-by-other', message } });
    expect(result.run.changes).toEqual([{ object: 'node/n1', field: 'unschedulable', from: false, to: true }]);
    expect(await run({ action: 'resume' })).toMatchObject({ outcome: 'refused', stop: { message } });
    expect(stored()).toEqual(['nodes/n1', 'eviction']);
    await setImage(before());
    await lab.rest();
    expect((await run({ action: 'resume' })).outcome).toBe('done');
  });

  test('someone who uncordons its node stops it', async () => {
    const { result } = await meanwhile(() => edit('Node', 'n1', { unschedulable: false }));
    expect(result.stop).toMatchObject({ code: 'changed-by-other', message: expect.stringContaining('node/n1') });
  });

  test('someone who tightens a budget stops it', async () => {
    const { result } = await meanwhile(() => edit('PodDisruptionBudget', 'web', { minAvailable: 3 }));
    expect(result.stop).toMatchObject({
      code: 'not-proved',
      verdict: { failures: [{ object: 'budget/shop/web', step: 6 }] },
    });
    expect(stored()).toEqual(['nodes/n1', 'eviction']);
  });

  test('a ready pod that fails stops it', async () => {
    const { result } = await meanwhile(async (running) => {
      await lab.kubelet.report(lab.pods.onNode('n2')[0], 'sick');
      await running;
    });
    expect(result.stop).toMatchObject({ code: 'below-floor', message: expect.stringContaining('fell to 1') });
  });

  test('unrelated churn does not stop it', async () => {
    const { result } = await meanwhile(
      async () => {
        const [first, second] = lab.pods.ofWorkload('deployment/shop/other');
        await lab.call({ method: 'DELETE', path: pathOf('Pod', first.metadata) });
        await lab.kubelet.report(second, 'sick');
        await edit('Deployment', 'other', { replicas: 4 });
        await lab.call({
          method: 'PATCH',
          path: pathOf('Node', { name: 'n1' }),
          body: { metadata: { labels: { seen: 'yes' } } },
        });
      },
      { graceSeconds: 30 },
    );
    expect(result).toMatchObject({ outcome: 'done' });
  });
});

describe('in mid-drain', () => {
  const parts = [b.nodes(2), b.deployment('web', { on: ['n1', 'n1', 'n2'] }), b.budget('web', { minAvailable: 2 })];
  const inShop = (kind, name, body) =>
    lab.call({ method: 'POST', path: pathOf(kind, { namespace: 'shop' }), body: { metadata: { name }, ...body } });

  test.each([
    ['a tightened budget', () => edit('PodDisruptionBudget', 'web', { minAvailable: 3 }), 'progress'],
    [
      'a second budget',
      () => inShop('PodDisruptionBudget', 'all', { spec: { minAvailable: 1, selector: {} } }),
      'progress',
    ],
    [
      'a bare pod that is put on the node',
      () => inShop('Pod', 'debug', { spec: { nodeName: 'n1', containers: [{ name: 'app', image: 'debug:1' }] } }),
      'no-orphans',
    ],
  ])('%s stops it before the next eviction', async (_, action, rule) => {
    const { fate, reached, open } = holdPods();
    const { run } = await prepare(parts, drainOf('n1'), { kubelet: { fate } });
    const running = run();
    await reached;
    await action();
    await lab.catchUp();
    open();
    const { stop } = await running;
    expect(stop.code).toBe('not-proved');
    expect(stop.verdict.failures).toContainEqual(expect.objectContaining({ rule, step: 2 }));
    expect(stored()).toEqual(['nodes/n1', 'eviction']);
  });

  test('a step that comes to need approval stops a run that has none', async () => {
    const { fate, reached, open } = holdPods();
    const { run } = await prepare(parts, drainOf('n1'), { kubelet: { fate } });
    const running = run({ policy: policyOf({ approvalRequiredFor: ['critical'], criticalWorkloads: ['shop/vault'] }) });
    await reached;
    const late = b.cluster(b.nodes(2), b.replicaSet('vault', { on: ['n1', 'n2'] }));
    for (const { kind, metadata, spec } of ['Pod', 'ReplicaSet'].flatMap((kind) =>
      late.filter((object) => object.kind === kind),
    )) {
      await inShop(kind, metadata.name, { metadata: { name: metadata.name, labels: metadata.labels }, spec });
      await lab.catchUp();
    }
    open();
    expect((await running).stop).toMatchObject({ code: 'not-approved' });
  });
});
