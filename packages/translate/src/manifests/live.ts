// What a check of writes keeps of the cluster beside its snapshot. It stays in memory: these objects hold values.
import { Catalog } from './catalog.js';
import { groupOf, idOf, isBuiltIn, type Json, type KubeObject, kindIdOf, listOf } from './objects.js';

/** A dump that the reader takes has every object of these kinds. Of others it may have none at all. */
const ALWAYS_DUMPED =
  /^(deployment|statefulset|daemonset|job|pod|node|budget|quota|limitrange|horizontalpodautoscaler|service|persistentvolume(claim)?|(storage|priority|runtime)class)$/;

export class LiveObjects {
  readonly catalog: Catalog = new Catalog();
  private readonly objects = new Map<string, KubeObject>();
  private readonly kinds = new Set<string>();
  /** The custom resources that own a workload or a pod, and their kinds. */
  private readonly owners = new Set<string>();

  /** @param names those of the objects that a write can name. Without it, all are kept but a controller's pods and ReplicaSets. */
  constructor(private readonly names?: ReadonlySet<string>) {}

  add(raw: Json): void {
    if (typeof raw?.kind !== 'string' || typeof raw.metadata?.name !== 'string') return;
    const { kind, metadata } = raw as KubeObject;
    for (const owner of /^(Pod|ReplicaSet|Deployment|StatefulSet|DaemonSet)$/.test(kind)
      ? listOf(metadata.ownerReferences)
      : []) {
      if (typeof owner?.kind !== 'string' || isBuiltIn(owner)) continue;
      this.owners.add(kindIdOf(owner)).add(`${kindIdOf(owner)} ${owner.name}`);
    }
    const isNamed =
      this.names?.has(metadata.name) ?? ((kind !== 'Pod' && kind !== 'ReplicaSet') || !metadata.ownerReferences);
    if (isNamed || kind === 'Namespace' || kind === 'StorageClass') this.objects.set(idOf(raw), raw);
    if (kind === 'CustomResourceDefinition') this.catalog.define(raw, true);
    if (kind !== 'Pod') this.kinds.add(kindIdOf(raw));
  }

  get(id: string): KubeObject | undefined {
    return this.objects.get(id);
  }

  /** Whether an object of this kind that is not here is not in the cluster either. */
  shows(kindId: string): boolean {
    return this.kinds.has(kindId) || ALWAYS_DUMPED.test(kindId);
  }

  /** Whether this custom resource owns pods or, if it is new, others of its kind do. */
  ownsPods(object: KubeObject, isNew: boolean): boolean {
    return this.owners.has(isNew ? kindIdOf(object) : `${kindIdOf(object)} ${object.metadata.name}`);
  }

  /** The object in the namespace that the API server puts it in. */
  placed(object: KubeObject, fallback: string): KubeObject {
    const { namespace, ...metadata } = object.metadata;
    const clusterWide = { ...object, metadata };
    const isClusterWide = !this.catalog.isNamespaced(object) || (groupOf(object) !== '' && this.get(idOf(clusterWide)));
    return isClusterWide ? clusterWide : { ...object, metadata: { ...metadata, namespace: namespace || fallback } };
  }
}
