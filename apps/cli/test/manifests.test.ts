import { asList, cluster, deployment, nodes } from '@planproof/testkit';
import { expect, it } from 'vitest';
import { folder, planproof } from './cli.js';

const objects = cluster(nodes(2), deployment('cart', { on: ['n1', 'n2'] }));
const { apiVersion, kind, metadata, spec } = objects.find((object) => object.kind === 'Deployment');
const cart = JSON.stringify({ apiVersion, kind, metadata: { name: 'cart', labels: metadata.labels }, spec });
const settings = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {token: hush}\n';
const rendered = (workload) => `---\n# Source: cart.yaml\n${workload}\n---\n---\n${settings}`;

async function propose(manifests, ...flags) {
  const cwd = folder({ 'dump.json': asList(objects), 'new.yaml': manifests, 'old.yaml': rendered(cart) });
  await planproof(['snapshot', '--cluster', 'dump.json', '-o', 'snapshot.json'], { cwd });
  const source = flags.includes('--cluster') ? [] : ['--cluster', 'dump.json'];
  return planproof(['propose', '--manifests', 'new.yaml', '-n', 'shop', ...source, ...flags], { cwd });
}

const released = rendered(cart.replace('cart:1', 'cart:2').replace('"replicas":2', '"replicas":3'));

it('proposes a plan for a new image and a new count', async () => {
  const { code, stdout } = await propose(released, '--base', 'old.yaml', '--format', 'json');
  expect(code).toBe(0);
  expect(JSON.parse(stdout).plan.goal.toSorted((a, b) => b.field.localeCompare(a.field))).toEqual([
    { deployment: 'shop/cart', field: 'replicas', from: 2, to: 3 },
    {
      deployment: 'shop/cart',
      field: 'image',
      container: 'app',
      from: 'registry.example/cart:1',
      to: 'registry.example/cart:2',
    },
  ]);
});

it('names any other change, and never its value', async () => {
  const { code, stdout } = await propose(released.replace('hush', 'secret'), '--base', 'old.yaml');
  expect([code, stdout]).toEqual([2, expect.stringContaining('"configmap/shop/settings" in this field: "data.token"')]);
  expect(stdout).not.toMatch(/hush|secret/);
});

it('does not take an object that it cannot see as unchanged', async () => {
  expect(await propose(released)).toMatchObject({ code: 2, stdout: expect.stringContaining('The dump has no') });
});

it('passes manifests that change nothing', async () => {
  expect((await propose(rendered(cart), '--base', 'old.yaml')).code).toBe(0);
});

it.each([
  [released, ['--cluster', 'snapshot.json'], 'a snapshot holds no env or args'],
  [
    `${settings}---\nkind: Kustomization\napiVersion: kustomize.config.k8s.io/v1beta1\n`,
    [],
    'kubectl kustomize . | planproof check -',
  ],
  ['', [], 'new.yaml:1: the file holds no objects'],
])('refuses what it cannot compare: %#', async (manifests, flags, message) => {
  expect(await propose(manifests, ...flags)).toMatchObject({ code: 64, stderr: expect.stringContaining(message) });
});
