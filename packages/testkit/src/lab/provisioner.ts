import { type Cluster, type Mirror, type ObjectOf, pathOf } from '@planproof/cluster';

const ZONE = 'topology.kubernetes.io/zone';

/** Stands in for a CSI driver: a claim for which the scheduler chose a node gets a volume in that node's zone. */
export function provisionVolumes(cluster: Cluster, mirror: Mirror): void {
  const provision = ({ metadata, spec }: ObjectOf<'PersistentVolumeClaim'>): void => {
    const node = mirror.get('Node', metadata.annotations?.['volume.kubernetes.io/selected-node'] ?? '');
    if (!node || !spec || spec.volumeName) return;
    const { namespace, name, uid } = metadata;
    const zone = node.metadata.labels?.[ZONE];
    const inZone = { matchExpressions: [{ key: ZONE, operator: 'In', values: [zone] }] };
    const body = {
      metadata: { name: `pvc-${uid}` },
      spec: {
        accessModes: spec.accessModes,
        capacity: spec.resources?.requests,
        storageClassName: spec.storageClassName,
        claimRef: { apiVersion: 'v1', kind: 'PersistentVolumeClaim', namespace, name, uid },
        csi: { driver: 'disk.csi.example', volumeHandle: uid },
        nodeAffinity: zone && { required: { nodeSelectorTerms: [inZone] } },
      },
    };
    // Each change of the claim asks again; the volume's name lets only one call succeed.
    cluster.send({ method: 'POST', path: pathOf('PersistentVolume'), body }).catch(() => {});
  };
  mirror.subscribe((change) => {
    if (change?.kind === 'PersistentVolumeClaim' && change.after) provision(change.after);
  });
}
