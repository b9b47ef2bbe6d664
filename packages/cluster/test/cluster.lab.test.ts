import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as b from '@planproof/testkit';
import { carryOut, type Lab, openLink, startLab } from '@planproof/testkit/lab';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  ALL_KINDS,
  connect,
  KINDS,
  Mirror,
  motionOf,
  pathOf,
  REFERENCED_KINDS,
  readCluster,
  whyUnsettled,
} from '../src/index.js';

let lab: Lab;
beforeAll(async () => {
  lab = await startLab();
  await lab.load(b.cluster(b.nodes(3), b.deployment('web', { on: ['n1', 'n1', 'n2', 'n2', 'n3'] })));
});
afterAll(() => lab?.stop());

const clusterOf = (KUBECONFIG) => connect({ env: { KUBECONFIG } });
const tokenOf = (kubeconfig) => JSON.parse(readFileSync(kubeconfig, 'utf8')).users[0].user.token;
async function read(kubeconfig, options?) {
  const objects = [];
  await readCluster(await clusterOf(kubeconfig), (object) => objects.push(object), options);
  return objects;
}

describe('reading', () => {
  test('pages add up to what kubectl dumps, and nothing but lists is sent', async () => {
    const counts = [];
    const objects = await read(lab.kubeconfig, { pageSize: 2, onProgress: (count) => counts.push(count) });
    const forObjects = lab.audit().filter(({ objectRef }) => objectRef);
    expect(new Set(forObjects.map(({ verb }) => verb))).toEqual(new Set(['list']));
    const kinds = [...ALL_KINDS, ...REFERENCED_KINDS].map((kind) => KINDS[kind].resource).join();
    const { items } = JSON.parse((await lab.kubectl(['get', kinds, '-A', '-o', 'json'])).stdout);
    // kubectl hides the managed fields, which the reader keeps for workloads.
    const byUid = (list) =>
      Object.fromEntries(
        list.map((object) => [
          object.metadata.uid,
          { ...object, metadata: { ...object.metadata, managedFields: undefined } },
        ]),
      );
    expect(byUid(objects)).toEqual(byUid(items));
    expect(objects).toHaveLength(items.length);
    expect(counts.length).toBeGreaterThan(ALL_KINDS.length);
    expect(counts.at(-1)).toBe(items.length);
  });

  test('ScaledObjects are read and watched where KEDA is installed', async () => {
    const apply = (object) => lab.kubectl(['apply', '-f', '-'], { input: JSON.stringify(object) });
    const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
    const definition = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' };
    await apply({
      ...definition,
      metadata: { name: 'scaledobjects.keda.sh' },
      spec: {
        group: 'keda.sh',
        scope: 'Namespaced',
        names: { kind: 'ScaledObject', plural: 'scaledobjects' },
        versions: [{ name: 'v1alpha1', served: true, storage: true, schema }],
      },
    });
    const [metadata, spec] = [{ name: 'web', namespace: 'shop' }, { scaleTargetRef: { name: 'web' } }];
    const scaled = { apiVersion: 'keda.sh/v1alpha1', kind: 'ScaledObject', metadata, spec };
    await expect.poll(async () => (await apply(scaled)).ok, { timeout: 30_000 }).toBe(true);

    expect(await read(lab.kubeconfig)).toContainEqual(expect.objectContaining({ kind: 'ScaledObject', spec }));
    const mirror = new Mirror(await clusterOf(lab.kubeconfig));
    await mirror.start();
    mirror.close();
    expect(mirror.list('ScaledObject')).toHaveLength(1);
    await lab.kubectl(['delete', 'crd', 'scaledobjects.keda.sh']);
  });

  test('one error names each kind that may not be listed', async () => {
    const allowed = ALL_KINDS.filter((kind) => kind !== 'Node' && kind !== 'PodDisruptionBudget');
    const resources = allowed.map((kind) => KINDS[kind].resource).join();
    await lab.kubectl(['create', 'serviceaccount', 'viewer', '-n', 'default']);
    await lab.kubectl(['create', 'clusterrole', 'viewer', '--verb=list', `--resource=${resources}`]);
    await lab.kubectl([
      'create',
      'clusterrolebinding',
      'viewer',
      '--clusterrole=viewer',
      '--serviceaccount=default:viewer',
    ]);
    const kubeconfig = await lab.kubeconfigOf('default', 'viewer');
    const refused = async () =>
      (await read(kubeconfig).catch((error) => error.message)).match(/(?<=may not list )\w+/g);
    await expect.poll(refused, { timeout: 30_000 }).toEqual(['nodes', 'poddisruptionbudgets']);
  });

  test('`as` and `as-groups` are whom the server sees', async () => {
    const user = { token: tokenOf(lab.kubeconfig), as: 'visitor' };
    await expect(read(lab.plane.writeKubeconfig('as', user))).rejects.toThrow('may not list nodes');
    const inGroup = { ...user, 'as-groups': ['guests', 'system:masters'] };
    expect(await read(lab.plane.writeKubeconfig('as', inGroup))).not.toHaveLength(0);
  });

  test('a token can be in a file', async () => {
    writeFileSync(join(lab.plane.folder, 'token'), `${tokenOf(lab.kubeconfig)}\n`);
    expect(await read(lab.plane.writeKubeconfig('file', { tokenFile: 'token' }))).not.toHaveLength(0);
  });

  test.each([
    ['a token that has run out', { token: 'old' }, /does not accept the credentials of context lab/],
    ['a plugin that is not installed', { exec: { command: 'no-such-plugin' } }, /credentials[\s\S]*no-such-plugin/],
  ])('%s gives one clear error', async (_, user, message) => {
    await expect(read(lab.plane.writeKubeconfig('bad', user))).rejects.toThrow(message);
  });
});

test('a mirror says when it is cut off, and then makes up for all that it missed', async () => {
  const link = await openLink(lab);
  const mirror = new Mirror(await clusterOf(link.kubeconfig), ['Node']);
  try {
    await mirror.start();
    expect(mirror.fault).toBeUndefined();
    link.cut();
    expect(await mirror.until(() => !!mirror.fault, 60_000)).toBe(true);
    await expect(read(link.kubeconfig)).rejects.toThrow(/cannot reach https:\/\/127.0.0.1/);
    await lab.call({ method: 'DELETE', path: pathOf('Node', { name: 'n3' }) });
    await lab.call({ method: 'PATCH', path: pathOf('Node', { name: 'n2' }), body: { spec: { unschedulable: true } } });
    link.mend();
    expect(await mirror.until(() => !mirror.fault, 60_000)).toBe(true);
    await mirror.until(() => mirror.list('Node').length === 2 && !!mirror.get('Node', 'n2').spec.unschedulable, 60_000);
    expect(mirror.list('Node').map(({ spec }) => !!spec.unschedulable)).toEqual([false, true]);
  } finally {
    mirror.close();
    link.close();
  }
});

describe('a wait', () => {
  const drainAndWait = { steps: [b.cordon('n1'), b.drain('n1'), b.wait()] };

  test('does not need a pod that was sick before, and does need a new one', async () => {
    await lab.load(b.cluster(b.nodes(2), b.deployment('web', { on: ['n1', 'n2', b.sick('n2')] })));
    const motion = motionOf(lab.pods, 'deployment/shop/web');
    expect((await carryOut(lab, drainAndWait)).finished).toBe(true);
    expect(whyUnsettled(lab.pods, motion)).toBeUndefined();

    lab.kubelet.options.fate = () => 'sick';
    await carryOut(lab, { steps: [b.scale('web', 4)] });
    await lab.until(() => lab.pods.onNode('n2').length === 4);
    expect(whyUnsettled(lab.pods, motion)).toMatch(/^pod\/shop\/web-\S+ is not ready$/);
  });

  test('does not need the pod of a Job that has failed for good', async () => {
    await lab.load(b.cluster(b.nodes(2), b.job('report', { on: ['n1'], backoffLimit: 0 })));
    expect((await carryOut(lab, drainAndWait)).finished).toBe(true);
  });
});
