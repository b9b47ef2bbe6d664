import { deployment } from '@planproof/testkit';
import { startLab } from '@planproof/testkit/lab';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { asStored } from '../src/manifests/defaults.js';
import { refusalOf } from '../src/manifests/validation.js';
import { manifestOf } from './sync-support.js';

let lab: Awaited<ReturnType<typeof startLab>>;
beforeAll(async () => {
  lab = await startLab();
});
afterAll(() => lab?.stop());

const [http, tcp] = [{ httpGet: { port: 80 } }, { tcpSocket: { port: 80 } }];

it.each([
  [{ number: 80 }, true],
  [{ name: 'http' }, true],
  [null, false],
  [{ name: 'http', number: 80 }, false],
])('takes or refuses %j as the port of an Ingress, as the API server does', async (port, isValid) => {
  const backend = { service: { name: 'web', port } };
  const rules = [{ http: { paths: [{ path: '/', pathType: 'Prefix', backend }] } }];
  for (const spec of [{ defaultBackend: backend }, { rules }]) {
    const manifest = { apiVersion: 'networking.k8s.io/v1', kind: 'Ingress', metadata: { name: 'web' }, spec };
    const { ok, stderr } = await lab.kubectl(['create', '--dry-run=server', '-f', '-'], {
      input: JSON.stringify(manifest),
    });
    expect(ok, stderr).toBe(isValid);
    expect(refusalOf(undefined, asStored(manifest), false)?.name).toBe(ok ? undefined : 'name-or-number');
  }
});

/** Each row: what is edited, the edit, a value that the server takes, and one that it refuses. */
it.each([
  ['a name', ({ metadata }, name) => (metadata.name = name), 'web.v2', 'Web_v2'],
  ['a label', ({ labels }, version) => (labels.version = version), '1.2_Build-3', '1.2+build'],
  ['a long label', ({ labels }, length) => (labels.version = 'a'.repeat(length)), 63, 64],
  [
    'the name of a port',
    ({ app }, name) => (app.ports = [{ name, containerPort: 80 }]),
    'prometheus-http',
    'prometheus-https',
  ],
  [
    'a second container',
    ({ pod }, name) => pod.containers.push({ name: name ?? pod.containers[0].name, image: 'a' }),
    'side',
    undefined,
  ],
  ['a probe', ({ app }, probe) => (app.livenessProbe = probe), http, { ...http, ...tcp }],
  [
    'a volume',
    ({ pod }, more) => (pod.volumes = [{ name: 'v', emptyDir: {}, ...more }]),
    { secret: null },
    { secret: { secretName: 'a' } },
  ],
  ['minReadySeconds', ({ spec }, seconds) => (spec.minReadySeconds = seconds), 599, 600],
  ['a limit', ({ app }, cpu) => (app.resources.limits = { cpu }), '100m', '99m'],
])('takes and refuses %s as the API server does', async (_, edit, good, bad) => {
  for (const value of [good, bad]) {
    const manifest = manifestOf(deployment('default/web', { on: ['n1'], cpu: 100 }));
    const { metadata, spec: pod } = manifest.spec.template;
    edit({ ...manifest, labels: metadata.labels, pod, app: pod.containers[0] }, value);
    const { ok, stderr } = await lab.kubectl(['create', '--dry-run=server', '-f', '-'], {
      input: JSON.stringify(manifest),
    });
    expect(ok, stderr).toBe(value === good);
    expect(refusalOf(undefined, asStored(manifest), false)?.reason).toBe(ok ? undefined : 'invalid-field');
  }
});
