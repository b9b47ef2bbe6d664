import { execFile } from 'node:child_process';
import { delimiter } from 'node:path';
import { toSnapshot } from '@planproof/snapshot';
import { budget, cluster, daemonSet, deployment, nodes, statefulSet } from '@planproof/testkit';
import { startLab } from '@planproof/testkit/lab';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { checkScript } from '../src/index.js';

let lab: Awaited<ReturnType<typeof startLab>>;
beforeAll(async () => {
  lab = await startLab();
});
afterAll(() => lab?.stop());

/** Checks the script, then runs it with real bash and kubectl. */
async function checkAndRun(parts, source, podsStart = true) {
  let isLoaded = false;
  const fate = () => (isLoaded && !podsStart ? new Promise(() => {}) : 'ready');
  await lab.load(cluster(nodes(4), ...parts), { startMs: 1500, fate });
  isLoaded = true;
  const checked = checkScript({ source, snapshot: toSnapshot(await lab.dump()) });
  const seen = lab.record();
  const env = {
    ...process.env,
    KUBECONFIG: lab.kubeconfig,
    PATH: `${lab.plane.programs}${delimiter}${process.env.PATH}`,
  };
  const error = await new Promise((done) => execFile('bash', ['-c', source], { env }, done));
  seen.stop();
  return { ...checked, error, lowestReady: seen.lowestReady };
}

it('a Proved runbook ends, reaches its goal and keeps its floors', async () => {
  const { verdict, error, lowestReady } = await checkAndRun(
    [
      deployment('cart', { on: ['n1', 'n2'] }),
      statefulSet('db', { on: ['n1', 'n2'] }),
      budget('db', { minAvailable: 1 }),
      daemonSet('logs', { on: ['n1', 'n2', 'n3', 'n4'] }),
    ],
    `set -euo pipefail
    kubectl cordon n1 n2
    for node in n{1..2}; do
      kubectl drain $node --ignore-daemonsets
      kubectl wait pod -l app=cart -n shop --for=condition=Ready --timeout=2m
      kubectl rollout status sts db -nshop
    done
    kubectl -n shop scale deploy -l '!absent' --replicas 3 --current-replicas=2
    kubectl -n shop wait deploy/cart --for=condition=Available --timeout=2m
    kubectl -n shop set image deploy/cart *=registry.example/cart:2
    kubectl -n shop rollout status deploy/cart`,
  );
  expect([verdict.result, error]).toEqual(['Proved', null]);
  expect(verdict.workloads).toHaveLength(2);
  for (const { object, lowestReady: predicted } of verdict.workloads)
    expect(lowestReady[object]).toBeGreaterThanOrEqual(predicted);
  const { spec, status } = lab.mirror.get('Deployment', 'shop/cart');
  expect([spec.template.spec.containers[0].image, status.updatedReplicas]).toEqual(['registry.example/cart:2', 3]);
});

it.each(['deploy/cart --for=condition=Available', 'pod/db-0 --for=condition=Ready'])(
  '`kubectl wait %s` does return before any new pod is ready',
  async (wait) => {
    const parts = [deployment('cart', { on: ['n1', 'n2'] }), statefulSet('db', { on: ['n1', 'n2'] })];
    const { verdict, error } = await checkAndRun(
      parts,
      `kubectl rollout restart deploy/cart sts/db -n shop\nkubectl wait -n shop ${wait}`,
      false,
    );
    expect([verdict.result, error]).toEqual(['Refuted', null]);
  },
);

it.each([
  ['--delete-emptydir-data', deployment('cart', { on: ['n1', 'n2'], emptyDir: 'istio-envoy' })],
  [
    '--ignore-daemonsets',
    [deployment('cart', { on: ['n1', 'n2'] }), daemonSet('logs', { on: ['n1', 'n2', 'n3', 'n4'] })],
  ],
])('kubectl does refuse a drain without %s', async (flag, part) => {
  const { script, error } = await checkAndRun(
    [part],
    'set -e\nkubectl drain n1\nkubectl rollout status deploy/cart -n shop',
  );
  expect(script.unaccounted).toEqual([{ trigger: 'script-refused', name: flag, line: 2 }]);
  expect(error.message).toContain(flag);
});
