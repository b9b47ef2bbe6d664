import { connect, readCluster } from '@planproof/cluster';
import { EvidenceLog } from '@planproof/evidence';
import * as b from '@planproof/testkit';
import { beforeAll, describe, expect, test } from 'vitest';
import { clusterIdOf, executorManifests, readerManifests, signApproval, subjectOf } from '../src/index.js';
import { drainOf, holdPods, lab, newFolder, newKey, policyOf, prepare, stored, useLab } from './support.js';

useLab();
const ada = newKey('ada');
const signed = policyOf({ approvalRequiredFor: ['always'], approvers: [ada.line] });
const parts = [
  b.nodes(2),
  b.deployment('web', { on: ['n1', 'n2'] }),
  b.deployment('lone', { on: ['n1'] }),
  b.deployment('auto', { on: ['n2', 'n2'] }),
  b.autoscaler('auto', { min: 2, max: 4 }),
];

async function approvalFor(plan, { key = ada, at = Date.now(), cluster = undefined, ...change } = {}) {
  const subject = subjectOf({ plan, policy: signed, ...change }, cluster ?? (await clusterIdOf(lab.cluster)));
  return signApproval({ action: 'apply', subject, keyFile: key.keyFile, seconds: 3600 }, at);
}

describe('no write at all reaches the API server', () => {
  let setup: Awaited<ReturnType<typeof prepare>>;
  beforeAll(async () => {
    setup = await prepare(parts, [b.restart('web'), b.wait()]);
  });
  const planOf = (steps) => b.plan(b.cluster(...parts), steps);
  const asked = policyOf({ approvalRequiredFor: ['always'] });
  const person = (answer) => ({ approves: async () => answer });
  const withApproval = (options) => async (plan) => ({ policy: signed, approval: await approvalFor(plan, options) });

  test.each([
    ['a refuted plan', () => ({ plan: planOf(drainOf('n1', 'none')) }), 'not-proved', 'Refuted'],
    ['an unknown plan', () => ({ plan: planOf([b.scale('auto', 3), b.wait()]) }), 'not-proved', 'Unknown'],
    [
      'a plan that is not the request',
      () => ({ request: { goal: [{ node: 'n1', field: 'drained', to: true }] } }),
      'not-proved',
      'Refuted',
    ],
    ['no terminal and no signature', () => ({ policy: asked }), 'not-approved', 'Proved'],
    ['a person who says no', () => ({ policy: asked, person: person(false) }), 'not-approved', 'Proved'],
    ['a yes where approvers are set', () => ({ policy: signed, person: person(true) }), 'not-approved', 'Proved'],
    ["a stranger's signature", withApproval({ key: newKey('eve') }), 'approval-invalid', 'Proved'],
    ['an approval for another cluster', withApproval({ cluster: 'staging' }), 'approval-invalid', 'Proved'],
    ['an expired approval', withApproval({ at: Date.now() - 3_601_000 }), 'approval-expired', 'Proved'],
  ])('for %s', async (_, optionsOf, code, verdict) => {
    const result = await setup.run(await optionsOf(setup.plan));
    expect(result).toMatchObject({ outcome: 'refused', stop: { code }, verdict: { result: verdict } });
    expect(lab.audit()).not.toEqual([]);
    expect(lab.writes()).toEqual([]);
    expect(setup.log.read().size).toBe(0);
  });

  test('for a replayed approval, from the same log or a new one', async () => {
    const options = await withApproval({})(setup.plan);
    expect(await setup.run(options)).toMatchObject({ outcome: 'done', run: { consent: { signer: 'ada' } } });
    const leaseIsReleased = () => lab.writes().at(-1).requestObject.spec.holderIdentity === undefined;
    await lab.until(() => lab.writes().at(-1).objectRef.resource === 'leases' && leaseIsReleased());
    const before = lab.writes();
    for (const log of [setup.log, new EvidenceLog(newFolder())]) {
      expect(await setup.run({ ...options, log })).toMatchObject({
        outcome: 'refused',
        stop: { code: 'approval-used' },
      });
    }
    expect(lab.writes()).toEqual(before);
  });
});

test('a yes at the terminal is enough when the policy names no approvers', async () => {
  const { run } = await prepare(parts, [b.cordon('n1')]);
  const result = await run({
    policy: policyOf({ approvalRequiredFor: ['always'] }),
    person: { approves: async () => true },
  });
  expect(result).toMatchObject({ outcome: 'done', run: { consent: { by: 'terminal' } } });
});

test('the Lease keeps a second executor out until the first has ended', async () => {
  const { fate, reached, open } = holdPods();
  const { run } = await prepare(parts, [b.scale('web', 3), b.wait()], { kubelet: { fate } });
  const second = () => run({ plan: b.plan(b.cluster(...parts), [b.cordon('n1')]), log: new EvidenceLog(newFolder()) });
  const first = run();
  await reached;
  expect(await second()).toMatchObject({ outcome: 'refused', stop: { code: 'lease-held' } });
  expect(await run({ action: 'resume' })).toMatchObject({ outcome: 'refused', stop: { code: 'lease-held' } });
  open();
  expect((await first).outcome).toBe('done');
  expect(stored()).toEqual(['deployments/web']);
  expect((await second()).outcome).toBe('done');
});

test('a run stops when another executor has taken its Lease, and leaves that Lease alone', async () => {
  const { fate, reached } = holdPods();
  const { run } = await prepare(parts, [b.scale('web', 3), b.wait()], { kubelet: { fate } });
  const running = run();
  await reached;
  const path = '/apis/coordination.k8s.io/v1/namespaces/kube-system/leases/planproof';
  await lab.call({ method: 'PATCH', path, body: { spec: { holderIdentity: 'elsewhere/1' } } });
  expect(await running).toMatchObject({ outcome: 'stopped', stop: { code: 'lease-lost' } });
  expect((await lab.call({ path })).spec.holderIdentity).toBe('elsewhere/1');
});

describe('least privilege', () => {
  const install = async (items) => {
    const { ok, stderr } = await lab.kubectl(['apply', '-f', '-'], { input: JSON.stringify(b.asList(items)) });
    expect({ ok, stderr }).toEqual({ ok: true, stderr: '' });
  };
  const inPodSpec = (spec) => ({ spec: { template: { spec } } });
  const patchAs = (kubeconfig, target, patch) =>
    lab.kubectl(['patch', '-n', 'shop', target, '-p', JSON.stringify(patch)], { kubeconfig });

  test("the executor's own credentials run every operation, and change nothing else", async () => {
    const podSpec = { initContainers: [{ name: 'setup', image: 'setup:1' }] };
    const { run } = await prepare(
      [b.nodes(2), b.deployment('web', { on: ['n1', 'n2'], podSpec }), b.statefulSet('db', { on: ['n2', 'n2'] })],
      [
        ...drainOf('n1'),
        b.uncordon('n1'),
        b.scale('web', 3),
        b.restart('statefulset/db'),
        b.wait(),
        { ...b.setImage('web', 'setup:2'), container: 'setup' },
        b.wait(),
      ],
    );
    await install(executorManifests());
    const kubeconfig = await lab.kubeconfigOf('planproof', 'planproof-executor');
    const command = inPodSpec({ containers: [{ name: 'app', command: ['true'] }] });
    const dryRun = ['patch', '-n', 'shop', 'deployment/web', '--dry-run=server', '-p', JSON.stringify(command)];
    // The API server takes a moment to load a new policy.
    await expect
      .poll(async () => (await lab.kubectl(dryRun, { kubeconfig })).stderr, { timeout: 60_000 })
      .toMatch(/may change only/);
    expect(await run({ kubeconfig })).toMatchObject({ outcome: 'done' });

    for (const [target, patch] of [
      ['deployment/web', command],
      ['statefulset/db', command],
      ['deployment/web', inPodSpec({ initContainers: [{ name: 'setup', args: ['x'] }] })],
      ['deployment/web', inPodSpec({ containers: [{ name: 'extra', image: 'extra:1' }] })],
      ['deployment/web', inPodSpec({ initContainers: null })],
      ['deployment/web', inPodSpec({ serviceAccountName: 'other' })],
      ['deployment/web', { spec: { paused: true } }],
      ['deployment/web', { spec: { template: { metadata: { annotations: { other: 'x' } } } } }],
      ['deployment/web', { metadata: { labels: { other: 'x' } } }],
      ['node/n1', { spec: { taints: [{ key: 'other', effect: 'NoExecute' }] } }],
      ['node/n1', { metadata: { labels: { other: 'x' } } }],
    ]) {
      expect((await patchAs(kubeconfig, target, patch)).stderr, JSON.stringify(patch)).toMatch(
        /planproof's executor may/,
      );
    }
    expect((await lab.kubectl(['delete', 'pods', '-n', 'shop', '--all'], { kubeconfig })).stderr).toMatch(/Forbidden/);
    expect((await patchAs(lab.kubeconfig, 'deployment/web', command)).ok).toBe(true);
  });

  test('a reader can see all that a verdict needs, and neither Secrets nor a way to write', async () => {
    const { run } = await prepare(parts, [b.cordon('n1')]);
    await install(readerManifests());
    const kubeconfig = await lab.kubeconfigOf('planproof', 'planproof-reader');
    const cluster = await connect({ env: { KUBECONFIG: kubeconfig } });
    await expect.poll(() => readCluster(cluster, () => {}), { timeout: 60_000 }).toBeUndefined();
    expect((await lab.kubectl(['get', 'secrets', '-A'], { kubeconfig })).stderr).toMatch(/Forbidden/);
    expect((await lab.kubectl(['cordon', 'n1'], { kubeconfig })).stderr).toMatch(/forbidden/);
    await expect(run({ kubeconfig })).rejects.toThrow(/rbac executor/);
  });
});
