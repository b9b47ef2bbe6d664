import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findCondaPrograms, startLab } from '@planproof/testkit/lab';

import { afterAll, beforeAll, expect, it } from 'vitest';
import { LiveObjects } from '../src/manifests/live.js';
import { Server } from '../src/manifests/written.js';

const COUNT = Number(process.env.PLANPROOF_MERGE_CASES ?? 12);
const SEED = Number(process.env.PLANPROOF_MERGE_SEED ?? 1);

let lab: Awaited<ReturnType<typeof startLab>>;
beforeAll(async () => {
  lab = await startLab();
});
afterAll(() => lab?.stop());

/** Each choice of the first manifest stays in the second, but for one in six. */
function chooser(seed, isEdited) {
  let state = seed * 7919 + 13;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  next();
  return (...options) => {
    const [first, changes, second] = [next(), next() < 1 / 6, next()];
    return structuredClone(options[Math.floor((isEdited && changes ? second : first) * options.length)]);
  };
}

const none = undefined;
const present = (...items) => items.filter(Boolean);

function containerOf(name, pick) {
  const fromMap = { valueFrom: { configMapKeyRef: { name: 'settings', key: 'a' } } };
  const env = present(
    pick(none, { name: 'A', value: '1' }, { name: 'A', value: '' }, { name: 'A', ...fromMap }),
    pick(none, { name: 'B', value: '2' }, { name: 'B', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }),
  );
  return {
    name,
    image: pick('app:1', 'app:2', 'app', 'app:latest'),
    imagePullPolicy: pick(none, none, 'Always'),
    args: pick(none, [], ['a'], ['a', 'b']),
    env: pick(true, true, false) ? env : env.reverse(),
    ports: present(
      pick(none, { containerPort: 80 }, { containerPort: 80, name: `${name}-web` }),
      pick(none, { containerPort: 53, protocol: 'UDP' }),
    ),
    resources: pick(
      none,
      {},
      { requests: { cpu: 0.5 } },
      { requests: { cpu: '500m', memory: '1024Mi' } },
      { limits: { memory: '1.5Gi' } },
    ),
    readinessProbe: pick(
      none,
      { httpGet: { port: 80 } },
      { tcpSocket: { port: 80 }, initialDelaySeconds: 0 },
      { grpc: { port: 80 }, periodSeconds: 5 },
    ),
    securityContext: pick(none, {}, { runAsNonRoot: true }, { capabilities: { drop: ['ALL'] }, privileged: false }),
  };
}

function templateOf(name, pick) {
  const [side, hasSide] = [containerOf('side', pick), pick(true, false)];
  const spread = {
    topologyKey: 'zone',
    maxSkew: 1,
    whenUnsatisfiable: 'DoNotSchedule',
    labelSelector: { matchLabels: { app: name } },
  };
  return {
    metadata: {
      labels: { app: name, tier: pick(none, 'a', 'b') },
      annotations: pick(none, { checksum: '1' }, { checksum: '2' }),
    },
    spec: {
      containers: present(containerOf('app', pick), hasSide && side),
      serviceAccountName: pick(none, 'one', 'two'),
      hostNetwork: pick(none, false),
      nodeSelector: pick(none, {}, { pool: 'a' }, { zone: 'b' }),
      tolerations: pick(none, [], [{ key: 'a', operator: 'Exists' }], [{ key: 'b', value: 'c' }]),
      topologySpreadConstraints: pick(none, [spread], [{ ...spread, maxSkew: 2 }]),
      terminationGracePeriodSeconds: pick(none, 30, 0),
      volumes: present(
        pick(
          none,
          { name: 'files', emptyDir: {} },
          { name: 'files', configMap: { name: 'settings' } },
          { name: 'files', hostPath: { path: '/a' } },
        ),
      ),
    },
  };
}

function releaseOf(namespace, isEdited) {
  return Array.from({ length: COUNT }, (_, index) => {
    const [name, pick] = [`app-${index}`, chooser(SEED * 1000 + index, isEdited)];
    const made = (apiVersion, kind, body) => ({ apiVersion, kind, metadata: { name, namespace }, ...body });
    const common = { selector: { matchLabels: { app: name } }, template: templateOf(name, pick) };
    const replicas = pick(none, 2, 3);
    const strategy = pick(
      none,
      { type: 'Recreate' },
      { rollingUpdate: { maxUnavailable: 1 } },
      { type: 'RollingUpdate', rollingUpdate: { maxSurge: 2 } },
    );
    const updateStrategy = pick(none, { type: 'RollingUpdate' }, { type: 'OnDelete' });
    const workloads = [
      made('apps/v1', 'Deployment', { spec: { ...common, replicas, strategy } }),
      made('apps/v1', 'StatefulSet', {
        spec: {
          ...common,
          replicas,
          updateStrategy,
          serviceName: name,
          podManagementPolicy: pick(none, none, 'Parallel'),
        },
      }),
      made('apps/v1', 'DaemonSet', { spec: { ...common, updateStrategy } }),
    ];
    const ports = present(
      { name: 'web', port: pick(80, 81), targetPort: pick(none, 8080, 'web') },
      pick(none, { name: 'dns', port: 53, protocol: 'UDP' }),
    );
    return [
      workloads[index % 4] ?? workloads[0],
      made('v1', 'Service', { spec: { selector: { app: name, tier: pick(none, 'a') }, ports } }),
      made('policy/v1', 'PodDisruptionBudget', {
        spec: { selector: pick({}, common.selector), ...pick({ minAvailable: 1 }, { maxUnavailable: '50%' }) },
      }),
      made('v1', 'ConfigMap', { data: { a: pick('1', ''), b: pick(none, '2') } }),
    ];
  }).flatMap((objects) => JSON.parse(JSON.stringify(objects)));
}

const kubectlWith = (flags) => (objects) =>
  lab.kubectl(['apply', '--validate=false', ...flags, '-f', '-'], {
    input: JSON.stringify({ apiVersion: 'v1', kind: 'List', items: objects }),
  });

const helmWith = (flags) => (objects, namespace) => {
  const home = mkdtempSync(join(tmpdir(), 'planproof-chart-'));
  mkdirSync(join(home, 'chart/templates'), { recursive: true });
  writeFileSync(join(home, 'chart/Chart.yaml'), 'apiVersion: v2\nname: shop\nversion: 1.0.0\n');
  writeFileSync(
    join(home, 'chart/templates/all.yaml'),
    objects.map((object) => JSON.stringify(object, null, 1)).join('\n---\n'),
  );
  const helm = join(findCondaPrograms('helm-4', ['helm'], ['kubernetes-helm=4']), 'helm');
  const args = ['upgrade', '--install', 'shop', 'chart', '-n', namespace, '--disable-openapi-validation', ...flags];
  return new Promise((resolve) =>
    execFile(helm, args, { cwd: home, env: { HOME: home, KUBECONFIG: lab.kubeconfig } }, (_, __, stderr) =>
      resolve({ stderr }),
    ),
  );
};

async function objectsIn(namespace) {
  const kinds = 'deployments,statefulsets,daemonsets,services,pdb,configmaps';
  return JSON.parse((await lab.kubectl(['get', kinds, '-n', namespace, '--show-managed-fields', '-o', 'json'])).stdout)
    .items;
}

/** What an autoscaler, `rollout restart` and `set env` leave in an object between two releases. */
async function interfere(objects) {
  const template = {
    metadata: { annotations: { 'kubectl.kubernetes.io/restartedAt': 'then' } },
    spec: { containers: [{ name: 'app', env: [{ name: 'DEBUG', value: '1' }] }] },
  };
  for (const [index, { kind, metadata }] of objects.filter(({ spec }) => spec?.template).entries()) {
    const spec = [{}, { template }, kind === 'DaemonSet' ? {} : { replicas: 5 }][index % 3];
    const path = `/apis/apps/v1/namespaces/${metadata.namespace}/${kind.toLowerCase()}s/${metadata.name}?fieldManager=other`;
    await lab.call({ method: 'PATCH', path, body: { spec } });
  }
}

it.each([
  ['client-side apply', 'client', kubectlWith([])],
  ['server-side apply', 'server', kubectlWith(['--server-side', '--force-conflicts'])],
  ["Helm's three-way merge", 'helm', helmWith(['--server-side=false'])],
  ["Helm's server-side apply", 'helm-server', helmWith(['--server-side=true', '--force-conflicts'])],
])(
  'computes the object that the API server stores after %s',
  async (_, namespace, apply) => {
    await lab.kubectl(['create', 'namespace', namespace]);
    const [base, edited] = [releaseOf(namespace, false), releaseOf(namespace, true)];
    expect((await apply(base, namespace)).stderr).not.toMatch(/error/i);
    await interfere(base);
    const live = new LiveObjects();
    for (const object of await objectsIn(namespace)) live.add(object);
    const written = new Server(live, namespace).sync(
      edited.map((object, index) => ({ verb: 'apply', object, base: base[index] })),
    );
    await apply(edited, namespace);

    const stored = await objectsIn(namespace);
    const bodyOf = ({ spec, data }) => ({ spec, data });
    for (const { id, after, before, paths } of written) {
      const real = stored.find(({ kind, metadata }) => kind === after.kind && metadata.name === after.metadata.name);
      expect.soft(bodyOf(after), id).toEqual(bodyOf(real));
      if (real.spec?.template)
        expect.soft(paths.length > 0, id).toBe(real.metadata.generation > before.metadata.generation);
    }
    expect(written.filter(({ paths }) => paths.length > 0).length).toBeGreaterThan(COUNT);
  },
  600_000,
);
