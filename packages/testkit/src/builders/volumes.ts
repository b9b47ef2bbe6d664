import { type KubeObject, merged, object, TOPOLOGY_KEYS } from './objects.js';
import { type Json, splitName, type VolumePart } from './parts.js';

export const STORAGE_CLASS = object(
  'storage.k8s.io/v1',
  'StorageClass',
  { name: 'standard' },
  { provisioner: 'disk.csi.example', reclaimPolicy: 'Delete', volumeBindingMode: 'WaitForFirstConsumer' },
);

export const claimSpec = (accessMode = 'ReadWriteOnce'): Json => ({
  accessModes: [accessMode],
  resources: { requests: { storage: '1Gi' } },
  storageClassName: 'standard',
  volumeMode: 'Filesystem',
});

export function volumeObjects(part: VolumePart): KubeObject[] {
  const { namespace, name } = splitName(part.name);
  const volumeName = `pv-${namespace}-${name}`;
  const { resources, ...shared } = claimSpec(part.accessMode);
  const tie = part.node
    ? { key: TOPOLOGY_KEYS.node, operator: 'In', values: [part.node] }
    : part.zone && { key: TOPOLOGY_KEYS.zone, operator: 'In', values: [part.zone] };
  const claim = object(
    'v1',
    'PersistentVolumeClaim',
    { namespace, name, annotations: { 'pv.kubernetes.io/bind-completed': 'yes' } },
    { spec: { ...shared, resources, volumeName }, status: { phase: 'Bound', accessModes: shared.accessModes } },
  );
  const spec = {
    ...shared,
    capacity: resources.requests,
    claimRef: { apiVersion: 'v1', kind: 'PersistentVolumeClaim', namespace, name },
    ...(part.node
      ? { local: { path: '/mnt/data' } }
      : { csi: { driver: 'disk.csi.example', volumeHandle: volumeName } }),
    nodeAffinity: tie && { required: { nodeSelectorTerms: [{ matchExpressions: [tie] }] } },
  };
  const volume = object('v1', 'PersistentVolume', { name: volumeName }, { spec, status: { phase: 'Bound' } });
  return [merged(claim, part.raw), volume];
}
