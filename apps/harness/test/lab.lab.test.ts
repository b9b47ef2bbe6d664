import { pathOf } from '@planproof/cluster';
import * as b from '@planproof/testkit';
import { carryOut, type Lab, loadObjects, startLab } from '@planproof/testkit/lab';
import { afterAll, beforeAll, expect, test } from 'vitest';

let lab: Lab;
beforeAll(async () => {
  lab = await startLab();
});
afterAll(() => lab?.stop());

const podsOf = (objects) =>
  objects
    .filter(({ kind }) => kind === 'Pod')
    .map(({ metadata, spec, status }) => ({
      name: metadata.name,
      node: spec.nodeName,
      phase: status.phase,
      ready: status.conditions.some(({ type, status }) => type === 'Ready' && status === 'True'),
      terminating: !!metadata.deletionTimestamp,
    }))
    .sort((x, y) => x.name.localeCompare(y.name));

test('a loaded dump keeps each pod on its node and in its state', async () => {
  const objects = b.cluster(
    b.nodes(2, { zone: 'a' }),
    b.node('n3', { dead: true }),
    b.deployment('web', { on: ['n1', b.sick('n2'), b.terminating('n1'), 'n3'], priority: 10 }),
    b.deployment('apart', { on: ['n1', 'n2'], apart: [{ by: 'node', perRevision: true }] }),
    b.deployment('huge', { on: [b.pending()], cpu: 9000 }),
    b.deployment('held', { on: ['n1', { node: 'n2', old: true }], paused: true }),
    b.statefulSet('db', { on: ['n1', 'n2'], volumes: 'zone' }),
    b.statefulSet('canary', { on: [{ node: 'n1', old: true }, 'n2'], partition: 1 }),
    b.daemonSet('logs', { on: ['n1', 'n2'] }),
    b.job('report', { on: ['n1'] }),
    b.barePod('debug', { on: [b.finished('n1')] }),
    b.staticPod('etcd', { on: ['n2'] }),
    b.budget('web', { minAvailable: 1 }),
    // Without it, the controller would bring the paused Deployment up to its surge.
    b.quota('pods', { pods: 3 }),
  );
  await lab.load(objects);
  expect(podsOf(await lab.dump())).toEqual(podsOf(objects));
});

test('a loaded quota holds before its controller has run', async () => {
  await lab.reset();
  const namespaces = { full: 1, roomy: 2 };
  const parts = Object.entries(namespaces).flatMap(([namespace, pods]) => [
    b.barePod(`${namespace}/first`, { on: ['n1'] }),
    b.quota(`${namespace}/pods`, { pods }),
  ]);
  await loadObjects(lab.cluster, b.cluster(b.nodes(1), parts));
  const body = { metadata: { name: 'second' }, spec: { containers: [{ name: 'app', image: 'app' }] } };
  const create = (namespace) =>
    lab.cluster.send({ method: 'POST', path: `${pathOf('Pod', { namespace })}?dryRun=All`, body });
  const answerIn = async (namespace) => JSON.stringify(await create(namespace));
  await expect.poll(() => answerIn('full'), { timeout: 10_000 }).toContain('exceeded quota');
  await expect.poll(() => create('roomy'), { timeout: 10_000 }).toMatchObject({ ok: true });
});

test('a load leaves nothing of the case before it', async () => {
  await lab.load(b.cluster(b.nodes(2), b.statefulSet('old/db', { on: ['n2'], volumes: 'node', priority: 5 })));
  await lab.load(b.cluster(b.nodes(1)));
  const names = (await lab.dump()).map(({ metadata }) => metadata.name);
  expect(names.filter((name) => !/^(kube|system-|default)/.test(name))).toEqual(['n1']);
});

test('the recorder sees the outage of a plain drain, and none when the drain keeps floors', async () => {
  const objects = b.cluster(b.nodes(2), b.deployment('web', { on: ['n1', 'n1'] }));
  const heldUntilDrained = async () => {
    await lab.until(() => lab.pods.onNode('n1').length === 0);
    return 'ready' as const;
  };
  await lab.load(objects, { fate: heldUntilDrained });
  const plain = await carryOut(lab, { steps: [b.cordon('n1'), b.drain('n1'), b.wait()] });
  expect(plain).toMatchObject({ finished: true, lowestReady: { 'deployment/shop/web': 0 } });
  expect(lab.writes().filter(({ objectRef }) => objectRef.subresource === 'eviction')).toHaveLength(2);

  await lab.load(objects);
  const paced = await carryOut(lab, { steps: [b.cordon('n1'), b.drain('n1', 'floors'), b.wait()] });
  expect(paced).toMatchObject({ finished: true, lowestReady: { 'deployment/shop/web': 1 } });
  expect(lab.pods.onNode('n2')).toHaveLength(2);
});

test('a run stops where an eviction is refused or a pod finds no node', async () => {
  await lab.load(b.cluster(b.nodes(1), b.deployment('web', { on: ['n1'] }), b.budget('web', { minAvailable: 1 })));
  const refused = await carryOut(lab, { steps: [b.cordon('n1'), b.drain('n1')] });
  expect(refused).toMatchObject({ finished: false, stoppedAtStep: 2, error: expect.stringContaining('budget') });
  const stuck = await carryOut(lab, { steps: [b.scale('web', 2), b.wait()] }, { stuckMs: 3000 });
  expect(stuck).toMatchObject({ finished: false, stoppedAtStep: 2 });
});

test('rollouts and scales end with every pod on the new revision, a new claim included', async () => {
  await lab.load(
    b.cluster(
      b.nodes(2, { zone: 'a' }),
      b.deployment('web', { on: ['n1', 'n2'], recreate: true }),
      b.statefulSet('db', { on: ['n1'], volumes: 'zone' }),
    ),
  );
  const db = 'statefulset/db';
  const steps = [b.setImage('web', 'web:2'), b.scale(db, 2), b.wait(), b.restart(db), b.wait(db)];
  const { finished, lowestReady } = await carryOut(lab, { steps });
  expect({ finished, lowestReady }).toEqual({
    finished: true,
    lowestReady: { 'deployment/shop/web': 0, 'statefulset/shop/db': 1 },
  });
  const images = lab.pods.ofWorkload('deployment/shop/web').map(({ spec }) => spec?.containers[0]?.image);
  expect(images).toEqual(['web:2', 'web:2']);
  expect(lab.mirror.list('PersistentVolume')).toHaveLength(2);
});

test("the kubelet keeps a sick workload's new pods in a crash loop, and starts the others", async () => {
  const parts = ['web', 'api'].map((name) => b.deployment(name, { on: ['n1'] }));
  await lab.load(b.cluster(b.nodes(2), parts), { sick: ['deployment/shop/web'] });
  await lab.removeNode('n1');
  await lab.until(() => lab.pods.onNode('n2').length === 2);
  await lab.rest();
  const [web] = lab.pods.ofWorkload('deployment/shop/web');
  expect(web.status.containerStatuses[0].state).toEqual({ waiting: { reason: 'CrashLoopBackOff' } });
  expect(['web', 'api'].map((name) => lab.pods.readyCount(`deployment/shop/${name}`))).toEqual([0, 1]);
});

test("when a zone fails, a Deployment's pods start elsewhere and a StatefulSet's stay Terminating", async () => {
  await lab.load(
    b.cluster(
      b.nodes(2, { zone: 'a' }),
      b.node('n3', { zone: 'b' }),
      b.deployment('web', { on: ['n1', 'n2'] }),
      b.deployment('api', { on: ['n1', 'n3'] }),
      b.statefulSet('db', { on: ['n1'] }),
    ),
  );
  const { lowestReady } = lab.record();
  await lab.failZone('a');
  await lab.until(() => lab.pods.readyCount('deployment/shop/web') + lab.pods.readyCount('deployment/shop/api') === 4);
  expect(lowestReady).toEqual({ 'deployment/shop/web': 0, 'deployment/shop/api': 1, 'statefulset/shop/db': 0 });
  expect(lab.pods.ofWorkload('statefulset/shop/db')).toMatchObject([
    { metadata: { deletionTimestamp: expect.anything() }, spec: { nodeName: 'n1' } },
  ]);
});
