// Each behaviour behind the rules on harm, on a real control plane: that it happens, and that a run obeys the verdict.
import { isReady, isTerminating, pathOf } from '@planproof/cluster';
import { check } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
import * as b from '@planproof/testkit';
import { carryOut } from '@planproof/testkit/lab';
import { describe, expect, onTestFinished, test } from 'vitest';
import { drainOf, isCordoned, lab, policyOf, prepare, shellIn, useLab, WEB } from './support.js';

useLab();

const two = ['n1', 'n2'];
const three = ['n1', 'n2', 'n3'];
const OPERATOR = { apiVersion: 'db.example/v1', kind: 'Cluster' };
const nodesOf = (workload) => lab.pods.ofWorkload(workload).map(({ spec }) => spec.nodeName);

async function reasonsAgainst(plan, policy = {}) {
  return check({ snapshot: toSnapshot(await lab.dump()), plan, policy }).failures.map(({ reason }) => reason);
}

test('a scale-down gives the claim to the pod that it deletes', async () => {
  const db = b.statefulSet('db', { on: two, volumes: 'anywhere', deletesClaims: true });
  const { plan } = await prepare([b.nodes(2), db], [b.scale('statefulset/db', 1), b.wait()]);
  expect(await reasonsAgainst(plan)).toEqual(['claim-deleted']);
  await carryOut(lab, plan);
  // The lab has no garbage collector, which deletes an object whose owner is gone.
  const ownersOf = (claim) => lab.mirror.get('PersistentVolumeClaim', claim).metadata.ownerReferences ?? [];
  expect([ownersOf('shop/data-db-0'), ownersOf('shop/data-db-1')]).toMatchObject([[], [{ kind: 'Pod', name: 'db-1' }]]);
});

const csiNode = (name, drivers) => ({
  apiVersion: 'storage.k8s.io/v1',
  kind: 'CSINode',
  metadata: { name },
  spec: { drivers: drivers.map((driver) => ({ name: driver, nodeID: name })) },
});

test.each([
  ['node-data', {}, { hostPath: '/srv/store' }, []],
  ['other-os', { labels: { 'kubernetes.io/os': 'windows' } }, {}, []],
  ['no-driver', {}, { claim: 'files' }, [b.volume('files'), csiNode('n1', ['disk.csi.example']), csiNode('n2', [])]],
])('the scheduler sees nothing of %s', async (reason, other, pod, more) => {
  const parts = [b.node('n1'), b.node('n2', other), b.deployment('web', { on: ['n1'], ...pod }), ...more];
  const { plan } = await prepare(parts, drainOf('n1', 'budgets'));
  expect(await reasonsAgainst(plan, { allowDowntime: ['*'] })).toEqual([reason]);
  await carryOut(lab, plan);
  expect(nodesOf(WEB)).toEqual(['n2']);
});

test('a placeholder gives way, and the run does not wait for it', async () => {
  const web = b.deployment('web', { on: three, cpu: 1500 });
  const spare = b.deployment('spare', { on: ['n2', 'n3'], cpu: 2000, priority: -1 });
  const { run, recorder } = await prepare([b.nodes(3), web, spare], drainOf('n1'));
  expect(await run({ policy: policyOf({ allowDowntime: ['shop/spare'] }) })).toMatchObject({ outcome: 'done' });
  expect(recorder.lowestReady).toMatchObject({ [WEB]: 2, 'deployment/shop/spare': 1 });
});

test('pace floors keeps a majority', async () => {
  const { run, recorder } = await prepare([b.nodes(3), b.deployment('web', { on: ['n1', 'n1', 'n2'] })], drainOf('n1'));
  expect(await run({ policy: policyOf({ minReady: { 'shop/web': 'majority' } }) })).toMatchObject({ outcome: 'done' });
  expect(recorder.lowestReady[WEB]).toBe(2);
});

test('a count goes down and back around a rollout that has no spare node', async () => {
  const steps = [b.scale('web', 2), b.restart('web'), b.scale('web', 3)].flatMap((step) => [step, b.wait()]);
  const { run, recorder } = await prepare(
    [b.nodes(3), b.deployment('web', { on: three, apart: [{ by: 'node' }] })],
    steps,
  );
  expect(await run()).toMatchObject({ outcome: 'done' });
  expect(recorder.lowestReady[WEB]).toBe(2);
});

test('a pod that tolerates everything returns, and its node is maintained all the same', async () => {
  const steps = [...drainOf('n1'), b.maintain('n1')];
  const { run } = await prepare([b.nodes(1), b.deployment('web', { on: ['n1'], tolerates: ['*'] })], steps);
  const result = await run({ policy: policyOf({ allowDowntime: ['shop/web'] }), maintain: 'true', shell: shellIn() });
  expect([result.stop, result.outcome, nodesOf(WEB)]).toEqual([undefined, 'done', ['n1']]);
});

describe('beside a stand-in operator', () => {
  /** Replaces each pod that is gone with what `next` makes of it, if anything, and calls `reconcile` on each change. */
  function operate(next, reconcile) {
    const pods = structuredClone(lab.mirror.list('Pod'));
    const send = (method, kind, address, body) =>
      lab.cluster.send({ method, path: pathOf(kind, address), body }).catch(() => {});
    const sync = () => {
      for (const { metadata, spec } of pods) {
        const { namespace, name, labels, ownerReferences } = metadata;
        const made = !lab.mirror.get('Pod', `${namespace}/${name}`) && next({ name, labels, ownerReferences }, spec);
        if (made) send('POST', 'Pod', { namespace }, made);
      }
      reconcile(send);
    };
    onTestFinished(lab.mirror.subscribe(sync));
    // As a real operator does, it tries a failed write again though nothing has changed.
    const resync = setInterval(sync, 1000);
    onTestFinished(() => clearInterval(resync));
  }

  const database = [
    b.nodes(3),
    b.barePod('pg', {
      on: [{ node: 'n1', raw: { metadata: { labels: { role: 'primary' } } } }, 'n2'],
      owner: OPERATOR,
    }),
    b.budget('pg', { minAvailable: 1, raw: { spec: { selector: { matchLabels: { role: 'primary' } } } } }),
  ];
  const handover = { assume: { recreated: ['Cluster'], handover: ['shop/*'] } };
  const operateDatabase = () =>
    operate(
      (metadata, spec) => ({
        metadata: { ...metadata, labels: { app: 'pg' } },
        spec: { ...spec, nodeName: undefined },
      }),
      (send) => {
        const pods = lab.mirror.list('Pod');
        const primary = pods.find(({ metadata }) => metadata.labels.role === 'primary');
        const standby = pods.find((pod) => pod !== primary && isReady(pod) && !isCordoned(pod.spec.nodeName));
        if (!primary || !standby || !isCordoned(primary.spec.nodeName) || isTerminating(primary)) return;
        send('PATCH', 'Pod', standby.metadata, { metadata: { labels: { role: 'primary' } } });
        send('PATCH', 'Pod', primary.metadata, { metadata: { labels: { role: 'replica' } } });
      },
    );

  test('a primary hands over to a standby on an open node', async () => {
    const { run } = await prepare(database, drainOf('n1', 'budgets'));
    operateDatabase();
    expect(await run({ policy: policyOf(handover), graceSeconds: 30 })).toMatchObject({ outcome: 'done' });
  });

  test("a primary stays if the standby's node is cordoned", async () => {
    const { plan } = await prepare(database, [b.cordon('n2'), ...drainOf('n1', 'budgets')]);
    expect(await reasonsAgainst(plan, handover)).toEqual(['no-standby']);
    operateDatabase();
    expect(await carryOut(lab, plan, { stuckMs: 3000 })).toMatchObject({ finished: false, stoppedAtStep: 3 });
  });

  test('a pod that is tied to its node is back only after the uncordon, and no wait needs it sooner', async () => {
    const managers = two.map((name) =>
      b.barePod(`manager-${name}`, { on: [name], owner: OPERATOR, labels: { node: name } }),
    );
    const { run } = await prepare(
      [b.nodes(2), managers],
      two.flatMap((name) => [...drainOf(name), b.uncordon(name)]),
    );
    operate(
      (metadata, spec) => !isCordoned(spec.nodeName) && { metadata, spec },
      () => {},
    );
    expect(await run({ policy: policyOf(handover) })).toMatchObject({ outcome: 'done' });
  });
});

test('a rollout lasts its minReadySeconds for each round', async () => {
  const web = b.deployment('web', { on: two, maxSurge: 1, maxUnavailable: 0, raw: { spec: { minReadySeconds: 2 } } });
  const { plan } = await prepare([b.nodes(2), web], [b.restart('web'), { ...b.wait(), timeoutSeconds: 3 }]);
  expect(await reasonsAgainst(plan)).toEqual(['wait-too-short']);
  const began = performance.now();
  await carryOut(lab, plan);
  // A pod's Ready time is kept to the second, so each round can be up to one second shorter.
  expect(performance.now() - began).toBeGreaterThan(2000);
});
