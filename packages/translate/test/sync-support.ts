import { cluster, nodes } from '@planproof/testkit';
import { checkManifests } from '../src/index.js';

export const object = (apiVersion, kind, name, body = {}) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'shop' },
  ...body,
});
export const clusterWide = (apiVersion, kind, name, body = {}) => ({ apiVersion, kind, metadata: { name }, ...body });
export const namespace = (name, labels = {}) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } });
export const configMap = (name, data = { mode: 'a' }) => object('v1', 'ConfigMap', name, { data });
export const secret = (name, stringData = { key: 'hush' }) => object('v1', 'Secret', name, { stringData });
export const service = (name, selector = { app: name }, targetPort = 'http') =>
  object('v1', 'Service', name, { spec: { selector, ports: [{ name: 'web', port: 80, targetPort }] } });
export const ingress = (backend, port = { number: 80 }) =>
  object('networking.k8s.io/v1', 'Ingress', 'front', {
    spec: { defaultBackend: { service: { name: backend, port } } },
  });
export const networkPolicy = (name, spec) => object('networking.k8s.io/v1', 'NetworkPolicy', name, { spec });

const copy = (value) => JSON.parse(JSON.stringify(value));
const NOT_IN_A_RELEASE = ['Node', 'Pod', 'ReplicaSet', 'PersistentVolume', 'StorageClass', 'PriorityClass'];

/** The manifests that the objects of these parts came from. */
export const manifestsOf = (live) =>
  copy(live)
    .filter(({ kind, metadata }) => !NOT_IN_A_RELEASE.includes(kind) && !metadata.name.startsWith('data-'))
    .map(({ status, metadata: { name, namespace, labels }, ...body }) => ({
      ...body,
      metadata: { name, namespace, labels },
    }));

export const manifestOf = (part) => manifestsOf(cluster(nodes(9), part)).find(({ kind }) => kind === part.kind);

/** Checks the release that `edit` makes of the one that runs. The cluster has three nodes unless the parts have their own. */
export function synced(parts, edit, { unseen = [], ...options } = {}) {
  const live = cluster(parts.flat().some(({ kind }) => kind === 'Node') ? [] : nodes(3), ...parts);
  const base = [...manifestsOf(live), ...copy(unseen)];
  const manifests = copy(base);
  const find = (kind, name) =>
    manifests.find((one) => one.kind === kind && (name ?? one.metadata.name) === one.metadata.name);
  const first = manifests.find(({ spec }) => spec?.template);
  edit({
    find,
    add: (...more) => manifests.push(...more),
    drop: (kind, name) => manifests.splice(manifests.indexOf(find(kind, name)), 1),
    spec: first?.spec,
    labels: first?.spec.template.metadata.labels,
    pod: first?.spec.template.spec,
    app: first?.spec.template.spec.containers[0],
  });
  return checkManifests({ live, manifests, base, namespace: 'shop', ...options });
}

/** Such as `no-room deployment/shop/web`. None means Proved. */
export const findingsOf = ({ verdict: { failures, unknowns } }) =>
  [
    ...failures.map((one) => `${one.reason} ${one.object}`),
    ...unknowns.map((one) => `${one.trigger} ${one.object}`),
  ].map((text) => text.replace('/shop/', '/'));
