// The executor beside other people's tools and work.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathOf } from '@planproof/cluster';
import * as b from '@planproof/testkit';
import { findCondaPrograms } from '@planproof/testkit/lab';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { drainOf, edit, holdPods, lab, newFolder, prepare, replicasOf, stored, useLab, WEB } from './support.js';

useLab();

test('after a temporary replica, a new image and a restart, Helm 4 upgrades and rolls back with no conflict', async () => {
  const program = join(findCondaPrograms('helm-4', ['helm'], ['kubernetes-helm=4']), 'helm');
  const chart = newFolder();
  const env = { KUBECONFIG: lab.kubeconfig, HOME: newFolder() };
  const helm = (...args) => execa(program, ['--namespace', 'shop', ...args], { env, extendEnv: false });
  expect((await helm('version', '--short')).stdout).toMatch(/^v4\./);
  mkdirSync(join(chart, 'templates'));
  writeFileSync(join(chart, 'Chart.yaml'), '{ apiVersion: v2, name: web, version: 1.0.0 }');
  writeFileSync(
    join(chart, 'templates/web.yaml'),
    `apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: {{ .Values.replicas }}
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec: { containers: [{ name: app, image: "web:{{ .Values.tag }}" }] }`,
  );
  const { run } = await prepare([b.nodes(2), b.deployment('other', { on: ['n1'] })], [b.cordon('n1')]);
  await helm('install', 'web', chart, '--set', 'replicas=1,tag=1');
  await lab.until(() => lab.pods.readyCount(WEB) === 1);
  await lab.rest();
  const managers = () =>
    lab.mirror
      .get('Deployment', 'shop/web')
      .metadata.managedFields.filter(({ subresource }) => !subresource)
      .map(({ manager, fieldsV1 }) => ({ manager, fieldsV1 }));
  const before = managers();

  const steps = [b.scale('web', 2), b.scale('web', 1), b.setImage('web', 'web:2'), b.restart('web')];
  const plan = b.plan(
    await lab.dump(),
    steps.flatMap((step) => [step, b.wait()]),
  );
  expect(await run({ plan })).toMatchObject({ outcome: 'done' });
  await lab.catchUp();
  const annotations = { '.': {}, 'f:kubectl.kubernetes.io/restartedAt': {} };
  const restart = { 'f:spec': { 'f:template': { 'f:metadata': { 'f:annotations': annotations } } } };
  expect(managers()).toEqual([...before, { manager: 'planproof', fieldsV1: restart }]);
  await helm('upgrade', 'web', chart, '--set', 'replicas=3,tag=3');
  await helm('rollback', 'web', '1');

  // The same field, set by a program that keeps it.
  await edit('Deployment', 'web', { replicas: 2 });
  await expect(helm('upgrade', 'web', chart, '--set', 'replicas=3,tag=3')).rejects.toThrow(/conflict/);
});

describe('when someone changes a workload that later steps name', () => {
  const parts = [b.nodes(3), b.deployment('first', { on: ['n1', 'n3'] }), b.deployment('web', { on: ['n2'] })];
  const steps = [...drainOf('n1'), b.scale('web', 2), b.wait(), ...drainOf('n2'), b.scale('web', 1), b.wait()];
  async function meanwhile(action) {
    const { fate, reached, open } = holdPods();
    const { run, recorder } = await prepare(parts, steps, { kubelet: { fate } });
    const running = run();
    await reached;
    await action();
    await lab.catchUp();
    open();
    const result = await running;
    await lab.catchUp();
    return { ...result, lowest: recorder.lowestReady[WEB], writes: stored().filter((it) => it === 'deployments/web') };
  }

  test('a deploy is waited for, and the plan goes on', async () => {
    const template = { spec: { containers: [{ name: 'app', image: 'web:theirs' }] } };
    const result = await meanwhile(() => edit('Deployment', 'web', { template }));
    expect(result).toMatchObject({ outcome: 'done', lowest: 1, writes: { length: 2 } });
    expect(lab.pods.ofWorkload(WEB).map(({ spec }) => spec.containers[0].image)).toEqual(['web:theirs']);
  });

  test('their count stands, in place of the temporary one', async () => {
    const result = await meanwhile(() => edit('Deployment', 'web', { replicas: 3 }));
    expect(result).toMatchObject({ outcome: 'done', writes: [], run: { leftToOthers: [`${WEB} replicas`] } });
    expect([replicasOf('web'), result.lowest]).toEqual([3, 1]);
  });

  test('the steps for a workload that they delete are left out', async () => {
    const remove = (kind, { metadata }) => lab.call({ method: 'DELETE', path: pathOf(kind, metadata) });
    const result = await meanwhile(async () => {
      const isWeb = ({ metadata }) => metadata.name.startsWith('web');
      for (const kind of ['Deployment', 'ReplicaSet', 'Pod']) await remove(kind, lab.mirror.list(kind).find(isWeb));
    });
    expect(result).toMatchObject({ outcome: 'done', writes: [] });
  });

  test('a change with which the rest cannot be proved stops the run', async () => {
    const template = { spec: { nodeSelector: { 'kubernetes.io/hostname': 'n2' } } };
    const result = await meanwhile(() => edit('Deployment', 'web', { template }));
    expect(result).toMatchObject({ outcome: 'stopped', stop: { code: 'not-proved' }, lowest: 1, writes: [] });
  });
});

test('no wait waits for the replacement of a crash-looping pod', async () => {
  const { run } = await prepare(
    [b.nodes(2), b.deployment('web', { on: [b.sick('n1')] }), b.deployment('api', { on: ['n1', 'n2'] })],
    [b.cordon('n1'), b.drain('n1'), { ...b.wait(), timeoutSeconds: 20 }],
    { kubelet: { sick: [WEB] } },
  );
  await lab.kubelet.report(lab.pods.ofWorkload(WEB)[0], 'crashing');
  expect(await run({ graceSeconds: 60 })).toMatchObject({ outcome: 'done' });
  await lab.catchUp();
  expect([lab.pods.readyCount(WEB), lab.pods.readyCount('deployment/shop/api')]).toEqual([0, 2]);
});
