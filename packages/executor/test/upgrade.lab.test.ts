import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, pathOf } from '@planproof/cluster';
import { EvidenceLog } from '@planproof/evidence';
import { check, digestOf, objectOf } from '@planproof/kernel';
import { planWave } from '@planproof/planner';
import * as b from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { targetsOf } from '../src/fields.js';
import { clusterIdOf, signApproval, subjectOfUpgrade, upgrade } from '../src/index.js';
import {
  edit,
  holdPods,
  isCordoned,
  lab,
  newFolder,
  newKey,
  policyOf,
  shellIn,
  stored,
  useLab,
  WEB,
} from './support.js';

useLab();
const ALL = ['n1', 'n2', 'n3', 'n4'];
const parts = [
  b.nodes(6),
  b.deployment('web', { on: ALL }),
  b.budget('web', { minAvailable: 3 }),
  b.deployment('lone', { on: ['n2'] }),
];
const NOTE = 'echo "$1" >> calls';

async function prepare(objects = parts, kubelet = {}) {
  await lab.load(b.cluster(...objects), { startMs: 50, ...kubelet });
  const [log, shell] = [new EvidenceLog(newFolder()), shellIn()];
  const common = { log, shell, nodes: ALL, parallel: 3, maintain: NOTE, policy: policyOf(), graceSeconds: 1 };
  const run = async (options = {}) => {
    const result = await upgrade({
      ...common,
      cluster: await connect({ env: { KUBECONFIG: lab.kubeconfig } }),
      ...options,
    });
    await lab.catchUp();
    return result;
  };
  const file = join(shell.cwd, 'calls');
  const calls = () => (existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : []);
  return { run, log, shell, calls, recorder: lab.record() };
}

test('each write in the audit log belongs to a wave that is Proved on the snapshot which the evidence names', async () => {
  const { run, log, calls, recorder } = await prepare();
  const offers = [];
  const watched = (input) => {
    const planned = planWave(input);
    offers.push({ snapshot: input.snapshot, ...planned.wave });
    return planned;
  };
  // A command of the second wave ends only when all three of them run.
  const maintain = `${NOTE}; while test "$(wc -l < calls)" -eq 2 -o "$(wc -l < calls)" -eq 3; do sleep 0.05; done`;
  const result = await run({ planWave: watched, maintain, auditLogs: [lab.plane.auditLog] });
  expect(result).toMatchObject({
    outcome: 'done',
    upgrade: { waves: [{ nodes: { length: 1 } }, { nodes: { length: 3 } }] },
  });
  expect(calls().toSorted()).toEqual(ALL);
  expect(recorder.lowestReady).toEqual({ [WEB]: 3, 'deployment/shop/lone': 1 });

  const waves = new Map();
  log.verify(({ type, data }) => type === 'apply-started' && waves.set(`planproof/${data.run}`, data));
  const writes = lab.writes().filter(({ objectRef }) => objectRef.resource !== 'leases');
  expect(new Set(writes.map(({ userAgent }) => userAgent))).toEqual(new Set(waves.keys()));
  for (const [agent, started] of waves) {
    const { snapshot, plan, nodes } = offers.find((offer) => digestOf(offer.plan) === started.subject.plan);
    expect(check({ snapshot, plan, policy: policyOf() })).toMatchObject({
      result: 'Proved',
      digests: { snapshot: started.snapshot },
    });
    for (const { objectRef } of writes.filter(({ userAgent }) => userAgent === agent)) {
      const { resource, namespace, name } = objectRef;
      if (resource === 'pods')
        expect(nodes).toContain(recorder.events.find(({ pod }) => pod === `${namespace}/${name}`).node);
      else
        expect(plan.steps.flatMap(targetsOf)).toContain(
          [resource.slice(0, -1), namespace ?? [], name].flat().join('/'),
        );
    }
  }
});

test('a wave that is not Proved, or not approved, makes no write', async () => {
  const { run, calls } = await prepare();
  const objects = await lab.dump();
  const visit = (node, pace = 'floors') => [
    b.cordon(node),
    b.drain(node, pace),
    b.wait(),
    b.maintain(node),
    b.uncordon(node),
  ];
  const offer = (nodes, steps, fields = {}) => ({ nodes, plan: b.plan(objects, steps, fields) });
  for (const [wave, reason] of [
    [offer(['n2'], visit('n2', 'none')), 'it is Refuted'],
    [offer(['n2'], visit('n2'), { accept: [b.downtime('lone')] }), 'its goal has downtime of deployment/shop/lone'],
    [offer(['n1', 'n3'], [...visit('n1'), ...visit('n3')]), 'it has 2 nodes'],
    [offer(['n5'], visit('n5')), 'node/n5 is not among'],
    [offer(['n1'], [...visit('n1'), ...visit('n3')]), 'it has the step drain n3'],
    [offer(['n1'], [b.cordon('n5'), ...visit('n1'), b.uncordon('n5')]), 'it has the step cordon n5'],
    [offer(['n1'], [...visit('n1'), ...visit('n1')]), 'each of its nodes once'],
    [offer(['n1'], [...visit('n1'), b.cordon('n3')]), 'its goal has unschedulable of node/n3'],
    [offer(['n1'], [b.scale('web', 5), b.wait(), ...visit('n1')]), 'its goal has replicas'],
    [offer(['n1'], [b.setImage('web', 'web:2'), b.wait(), ...visit('n1')]), 'it has the step set-image'],
  ]) {
    const reasons = [];
    const options = { planWave: () => ({ wave, blocked: [] }), onSetback: (why) => reasons.push(why), graceSeconds: 0 };
    expect(await run(options), reason).toMatchObject({ outcome: 'stopped', stop: { code: 'blocked' } });
    expect(reasons[0]).toContain(reason);
  }
  expect([stored(), calls()]).toEqual([[], []]);
});

test('a signed approval covers its nodes, width, command and harm, once', async () => {
  const { run, calls, recorder } = await prepare([b.nodes(6), b.statefulSet('db', { on: ['n1'] })]);
  const ada = newKey('ada');
  const policy = policyOf({ approvalRequiredFor: ['always'], approvers: [ada.line] });
  const signed = async (more) => {
    const terms = { nodes: ['n1', 'n2', 'n3'], parallel: 1, retire: false, accepted: [], ...more };
    const subject = subjectOfUpgrade(terms, { policy, maintain: NOTE }, await clusterIdOf(lab.cluster));
    return signApproval({ action: 'upgrade', subject, upgrade: terms, keyFile: ada.keyFile, seconds: 600 });
  };
  const approval = await signed({});
  const widened = {
    ...approval,
    statement: { ...approval.statement, upgrade: { ...approval.statement.upgrade, parallel: 3 } },
  };
  for (const [options, code] of [
    [{}, 'not-approved'],
    [{ approval: widened }, 'approval-invalid'],
    [{ approval, maintain: 'true' }, 'approval-invalid'],
    [{ approval, retire: true }, 'approval-invalid'],
    [{ approval, nodes: ['n5'] }, 'approval-invalid'],
  ]) {
    expect(await run({ policy, ...options })).toMatchObject({ outcome: 'refused', stop: { code } });
  }
  expect(lab.writes()).toEqual([]);

  expect(await run({ policy, approval, acceptDowntime: true })).toMatchObject({
    stop: { code: 'blocked' },
    blocked: [{ node: 'n1', blockers: [{ object: 'statefulset/shop/db' }] }],
    upgrade: { waves: [{ nodes: { length: 1 } }, { nodes: { length: 1 } }], left: [{ node: 'n1' }, { node: 'n4' }] },
  });
  expect(recorder.lowestReady['statefulset/shop/db']).toBe(1);
  expect((await run({ policy, approval })).stop.code).toBe('unfinished-run');
  expect((await run({ policy, approval, abandon: true })).stop.code).toBe('approval-used');

  const wider = await signed({ nodes: ALL, accepted: [b.downtime('statefulset/db')] });
  const {
    outcome,
    upgrade: { terms },
  } = await run({ policy, approval: wider, resume: true });
  expect([outcome, terms.accepted.map(objectOf), calls().toSorted()]).toEqual(['done', ['statefulset/shop/db'], ALL]);
  await expect(run({ resume: true })).rejects.toThrow(/no unfinished upgrade/);
});

test('data is lost only for the workloads that the forecast named', async () => {
  const cache = (name, node) => b.deployment(name, { on: [node, 'n4'], emptyDir: 'state' });
  const { run, calls } = await prepare([b.nodes(4), cache('early', 'n1')]);
  const nodes = ['n1', 'n2'];
  let named = [];
  const approves = async () => {
    const late = b.cluster(b.nodes(4), cache('late', 'n2')).find(({ kind }) => kind === 'Deployment');
    for (const node of ['n1', 'n3', 'n4']) await edit('Node', node, { unschedulable: true });
    const body = { metadata: { name: 'late' }, spec: late.spec };
    await lab.call({ method: 'POST', path: pathOf('Deployment', { namespace: 'shop' }), body });
    await lab.until(() => lab.pods.readyCount('deployment/shop/late') === 2);
    for (const node of ['n1', 'n3', 'n4']) await edit('Node', node, { unschedulable: false });
    await lab.rest();
    return true;
  };
  const onForecast = ({ accepted }) => (named = accepted.map(objectOf));
  const result = await run({ nodes, acceptDataLoss: true, person: { approves }, onForecast });
  expect([named, calls()]).toEqual([['deployment/shop/early'], ['n1']]);
  expect(result.blocked).toMatchObject([
    { node: 'n2', blockers: [{ reason: 'empty-dir', object: 'deployment/shop/late' }] },
  ]);
});

test('after a command fails no new one starts, only its node stays cordoned, and a resume does the rest once', async () => {
  const { run, calls, shell } = await prepare();
  const maintain = `${NOTE}; test -e mended || test "$(sed -n 2p calls)" != "$1"`;
  const result = await run({ maintain, parallel: 2 });
  const [, failed] = calls();
  expect(result).toMatchObject({
    stop: { code: 'maintenance-failed' },
    upgrade: { changes: [{ object: `node/${failed}` }] },
  });
  expect([calls().length, ALL.filter(isCordoned)]).toEqual([3, [failed]]);
  expect((await run({ maintain })).stop.code).toBe('unfinished-run');

  writeFileSync(join(shell.cwd, 'mended'), '');
  const waiting = ALL.filter((node) => !calls().includes(node));
  await expect(run({ maintain, resume: true, nodes: () => ['n5'] })).rejects.toThrow(
    `does not match the node ${waiting}`,
  );
  const shown = [];
  const onForecast = ({ waves }, past) => shown.push([waves.map(({ nodes }) => nodes), past]);
  const declined = { policy: policyOf({ approvalRequiredFor: ['always'] }), person: { approves: async () => false } };
  await run({ maintain, resume: true, maintenance: 'done', onForecast, ...declined });
  const resumed = await run({ maintain, resume: true, nodes: () => waiting, onForecast });
  expect(resumed).toMatchObject({ outcome: 'done', upgrade: { changes: [] } });
  const past = { nodes: 4, nodesDone: 2, waves: 2 };
  expect(shown).toEqual([
    [[waiting], past],
    [[[failed], waiting], past],
  ]);
  expect([calls().toSorted(), calls()[3], ALL.filter(isCordoned)]).toEqual([[...ALL, failed].toSorted(), failed, []]);
});

test('the forecast of a resume begins with the wave that then runs', async () => {
  const { run } = await prepare();
  const interrupt = new AbortController();
  await run({ signal: interrupt.signal, onProgress: ({ wave }) => wave?.number === 2 && interrupt.abort() });
  await lab.rest();
  let first = [];
  const { upgrade: summary } = await run({ resume: true, onForecast: ({ waves }) => (first = waves[0].nodes) });
  expect(first).toHaveLength(3);
  expect(summary.waves.at(-1).nodes.toSorted()).toEqual(first.toSorted());
});

describe('in mid-wave', () => {
  const alone = [b.nodes(4), b.deployment('web', { on: ['n1', 'n1'] }), b.budget('web', { minAvailable: 2 })];
  const atRest = () =>
    expect([ALL.filter(isCordoned), lab.mirror.get('Deployment', 'shop/web').spec.replicas]).toEqual([[], 2]);

  test('an interrupt ends at rest', async () => {
    const { fate, reached, open } = holdPods();
    const { run, calls, recorder } = await prepare(alone, { fate });
    const interrupt = new AbortController();
    const running = run({ nodes: ['n1'], signal: interrupt.signal });
    await reached;
    interrupt.abort();
    open();
    expect(await running).toMatchObject({ stop: { code: 'interrupted' }, upgrade: { changes: [], done: [] } });
    await lab.rest();
    atRest();
    expect([(await run({ nodes: [], resume: true })).outcome, calls(), recorder.lowestReady[WEB]]).toEqual([
      'done',
      ['n1'],
      2,
    ]);
  });

  test('a new pod that never gets ready leaves its node for later, and names it at the end', async () => {
    const { run, calls, recorder } = await prepare(alone, { sick: [WEB] });
    const result = await run({ nodes: ['n1', 'n2', 'n3'], timeoutSeconds: 2 });
    expect(result).toMatchObject({ stop: { code: 'blocked' }, upgrade: { left: [{ node: 'n1' }], changes: [] } });
    expect(JSON.stringify([result.upgrade.left, result.blocked])).toContain('shop/web');
    expect([calls().toSorted(), recorder.lowestReady[WEB]]).toEqual([['n2', 'n3'], 2]);
    atRest();
  });

  test("a node that is removed is passed over, and someone's cordon stays", async () => {
    const { fate, reached, open } = holdPods();
    const { run, calls } = await prepare(parts, { fate });
    await edit('Node', 'n3', { unschedulable: true });
    await lab.rest();
    const running = run({ nodes: [...ALL, 'n6'], parallel: 1 });
    await reached;
    const gone = calls().includes('n6') ? [] : ['n6'];
    await lab.removeNode('n6');
    open();
    expect(await running).toMatchObject({ outcome: 'done', upgrade: { gone } });
    expect(ALL.filter(isCordoned)).toEqual(['n3']);
  });
});

test('retired nodes end cordoned and empty, with no command', async () => {
  const { run, recorder } = await prepare();
  expect(await run({ retire: true, maintain: undefined })).toMatchObject({ outcome: 'done', upgrade: { changes: [] } });
  expect([ALL.filter(isCordoned), ALL.flatMap((node) => lab.pods.onNode(node))]).toEqual([ALL, []]);
  expect(recorder.lowestReady).toEqual({ [WEB]: 3, 'deployment/shop/lone': 1 });
});
