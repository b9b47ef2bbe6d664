import { expect, it } from 'vitest';
import { goalFromManifests } from '../src/index.js';

const manifest = (edit = () => {}) => {
  const container = {
    name: 'app',
    image: 'web:1',
    env: [{ name: 'TOKEN', value: 'hush' }],
    ports: [{ containerPort: 80 }],
    resources: { requests: { cpu: 0.5, memory: '1024Mi' } },
    readinessProbe: { httpGet: { port: 80 } },
  };
  const pod = {
    containers: [container],
    volumes: [{ name: 'cache', emptyDir: {} }],
    nodeSelector: {},
    tolerations: [],
  };
  const object = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'web', namespace: 'shop', labels: { team: 'a' } },
    spec: {
      replicas: 2,
      selector: { matchLabels: { app: 'web' } },
      template: { metadata: { labels: { app: 'web' } }, spec: pod },
    },
  };
  edit({ object, spec: object.spec, pod, container });
  return object;
};

const served = (edit = () => {}) =>
  manifest((parts) => {
    const { object, spec, pod, container } = parts;
    Object.assign(object.metadata, {
      uid: 'u',
      generation: 3,
      annotations: { 'deployment.kubernetes.io/revision': '3' },
    });
    object.status = { replicas: 2 };
    spec.revisionHistoryLimit = 10;
    spec.strategy = { type: 'RollingUpdate', rollingUpdate: { maxSurge: '25%', maxUnavailable: '25%' } };
    spec.template.metadata.annotations = { 'kubectl.kubernetes.io/restartedAt': 'then' };
    Object.assign(pod, {
      dnsPolicy: 'ClusterFirst',
      securityContext: {},
      nodeSelector: undefined,
      tolerations: undefined,
    });
    Object.assign(container, {
      imagePullPolicy: 'IfNotPresent',
      resources: { requests: { cpu: '500m', memory: '1Gi' } },
    });
    container.ports[0].protocol = 'TCP';
    container.readinessProbe = {
      httpGet: { port: 80, path: '/', scheme: 'HTTP' },
      timeoutSeconds: 1,
      periodSeconds: 10,
    };
    edit(parts);
  });

const appliedFrom = (previous, edit = () => {}) =>
  served((parts) => {
    parts.object.metadata.annotations['kubectl.kubernetes.io/last-applied-configuration'] = JSON.stringify(previous);
    edit(parts);
  });

const compare = (wanted, live = served(), more = {}) =>
  goalFromManifests({ manifests: [wanted], live: [live], ...more });
const changed = (...fields) => [{ cause: 'changed', object: 'deployment/shop/web', fields }];
const NOTHING = { goal: [], otherChanges: [] };
const settings = (data) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'settings', namespace: 'shop' },
  data,
});

it('sees no change in what the server fills in', () => {
  expect(compare(manifest())).toEqual(NOTHING);
});

it('turns a count and an image into a goal', () => {
  const wanted = manifest(({ spec, container }) => {
    spec.replicas = 4;
    container.image = 'web:2';
  });
  expect(compare(wanted)).toEqual({
    goal: [
      { deployment: 'shop/web', field: 'replicas', from: 2, to: 4 },
      { deployment: 'shop/web', field: 'image', container: 'app', from: 'web:1', to: 'web:2' },
    ],
    otherChanges: [],
  });
});

it.each([
  ['spec.template.spec.containers[app].env[TOKEN].value', ({ container }) => (container.env[0].value = 'other')],
  ['spec.template.spec.containers[app].env', ({ container }) => delete container.env],
  [
    'spec.template.spec.containers[app].resources.requests.cpu',
    ({ container }) => (container.resources.requests.cpu = 1),
  ],
  ['spec.template.spec.containers[app].readinessProbe', ({ container }) => delete container.readinessProbe],
  ['spec.template.spec.containers[app].imagePullPolicy', ({ container }) => (container.imagePullPolicy = 'Always')],
  ['spec.template.spec.containers', ({ pod }) => pod.containers.push({ name: 'side', image: 'side:1' })],
  ['spec.template.spec.volumes[cache].emptyDir.medium', ({ pod }) => (pod.volumes[0].emptyDir.medium = 'Memory')],
  ['spec.template.spec.automountServiceAccountToken', ({ pod }) => (pod.automountServiceAccountToken = false)],
  [
    'spec.template.metadata.annotations.checksum',
    ({ spec }) => (spec.template.metadata.annotations = { checksum: 'b' }),
  ],
  ['spec.strategy.rollingUpdate.maxSurge', ({ spec }) => (spec.strategy = { rollingUpdate: { maxSurge: 1 } })],
  ['spec.replicas', ({ spec }) => (spec.replicas = -1)],
  ['metadata.labels.team', ({ object }) => delete object.metadata.labels],
])('names another change: %s', (field, edit) => {
  expect(compare(manifest(edit))).toEqual({ goal: [], otherChanges: changed(field) });
});

it('tells a field that someone else set from one that the manifest drops', () => {
  const setPriority = ({ pod }) => (pod.priorityClassName = 'high');
  expect(compare(manifest(), appliedFrom(manifest(), setPriority))).toEqual(NOTHING);
  for (const live of [served(setPriority), appliedFrom(manifest(setPriority), setPriority)]) {
    expect(compare(manifest(), live).otherChanges).toEqual(changed('spec.template.spec.priorityClassName'));
  }
});

it('trusts the base over an annotation that is out of date', () => {
  const setPriority = ({ pod }) => (pod.priorityClassName = 'high');
  const { otherChanges } = compare(manifest(), appliedFrom(manifest(), setPriority), { base: [manifest(setPriority)] });
  expect(otherChanges).toEqual(changed('spec.template.spec.priorityClassName'));
});

it('leaves a count that it never set, and names one that it drops', () => {
  const noCount = manifest(({ spec }) => delete spec.replicas);
  expect(compare(noCount)).toEqual(NOTHING);
  expect(compare(noCount, appliedFrom(manifest())).otherChanges).toEqual(changed('spec.replicas'));
  expect(compare(noCount, served(), { base: [manifest()] }).otherChanges).toEqual(changed('spec.replicas'));
});

it('gives a manifest with no namespace the one that is named', () => {
  const wanted = manifest(({ object }) => delete object.metadata.namespace);
  expect(compare(wanted, served(), { namespace: 'shop' })).toEqual(NOTHING);
  expect(compare(wanted).otherChanges).toEqual([{ cause: 'absent', object: 'deployment/default/web', fields: [] }]);
});

it.each([
  [[settings({ a: '1' })], undefined, { cause: 'absent', fields: [] }],
  [[settings({ a: '1' })], [settings({ a: '1' })], undefined],
  [[settings({ a: '2' })], [settings({ a: '1' })], { cause: 'changed', fields: ['data.a'] }],
  [[], [settings({ a: '1' })], { cause: 'removed', fields: [] }],
  [[settings({}), settings({})], [settings({})], { cause: 'repeated', fields: [] }],
])('judges a kind that the dump lacks by the base: %#', (manifests, base, expected) => {
  const { otherChanges } = goalFromManifests({ manifests, base, live: [served()] });
  expect(otherChanges).toEqual(expected ? [{ object: 'configmap/shop/settings', ...expected }] : []);
});
