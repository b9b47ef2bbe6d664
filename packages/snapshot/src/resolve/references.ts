// What a new pod needs and will not find.
import { getOrAdd, type Lack } from '@planproof/kernel';
import type { Need } from '../read/needs.js';
import type { Store } from '../read/store.js';
import type { Blueprint } from './drafts.js';

/** Each namespace gets these from a controller. */
const isAutomatic = ({ kind, name }: Need): boolean =>
  kind === 'ServiceAccount'
    ? name === 'default'
    : kind === 'ConfigMap' && /^(kube-root-ca|openshift-service-ca)\.crt$/.test(name);

function isIn(store: Store, namespace: string, { kind, name, key }: Need): boolean {
  const found = store.get(kind, name, namespace);
  return found !== undefined && (key === undefined || ('keys' in found && found.keys.includes(key)));
}

const covers = (known: Need, { kind, name, key }: Need): boolean =>
  known.kind === kind && known.name === name && (key === undefined || known.key === key);

export class References {
  private readonly metNeeds = new Map<string, Need[]>();

  constructor(
    private readonly cluster: Store,
    private readonly blueprints: readonly Blueprint[],
  ) {}

  lacksOf(blueprint: Blueprint): Lack[] {
    const { template } = blueprint;
    if (!template) return blueprint.stage ? this.takenFrom(blueprint, blueprint.stage.store) : [];
    const lacks = template.needs.flatMap((need) => (isAutomatic(need) ? [] : (this.lackOf(blueprint, need) ?? [])));
    const ports = template.lostPort ? [{ name: template.lostPort }] : [];
    if (!blueprint.stage) return [...lacks, ...ports];
    return [...lacks, ...this.storageLacks(blueprint, blueprint.stage.store), ...ports];
  }

  /** An operator may make what its pods need, so only what a sync takes away counts. */
  private takenFrom(blueprint: Blueprint, store: Store): Lack[] {
    const had = (blueprint.needs ?? []).filter(
      (need) => !isAutomatic(need) && isIn(this.cluster, blueprint.namespace, need),
    );
    return [...had.flatMap((need) => this.lackOf(blueprint, need) ?? []), ...this.storageLacks(blueprint, store)];
  }

  private lackOf(blueprint: Blueprint, need: Need): Lack | undefined {
    const { namespace, stage } = blueprint;
    const store = stage?.store ?? this.cluster;
    if (isIn(store, namespace, need)) return undefined;
    const exists = store.get(need.kind, need.name, namespace) !== undefined;
    const lack = { ...(exists && { name: need.key }), object: `${need.kind.toLowerCase()}/${namespace}/${need.name}` };
    if (stage && isIn(this.cluster, namespace, need)) return lack;
    if (store.has(need.kind))
      return stage?.busy.has(namespace) && need.kind !== 'ServiceAccount' && !exists ? { ...lack, unseen: true } : lack;
    // The dump has no object of this kind, so only what pods use today can be counted on.
    const isDeleted = !exists && this.cluster.get(need.kind, need.name, namespace) !== undefined;
    if (!stage || (!isDeleted && this.needsMetFor(blueprint).some((known) => covers(known, need)))) return undefined;
    return exists || isDeleted ? lack : { ...lack, unseen: true };
  }

  /** Those of the ready pods in its namespace, and those that its own workload had before. */
  private needsMetFor({ namespace, group }: Blueprint): Need[] {
    if (this.metNeeds.size === 0) {
      for (const { template, stage, group, namespace } of this.blueprints) {
        const isReady = group.live.some(({ pods }) => pods?.some(({ state }) => state === 'ready'));
        const met = getOrAdd(this.metNeeds, namespace, () => []);
        if (template && !stage && isReady && !group.workload.facts.outdated) met.push(...template.needs);
      }
    }
    const [first] = group.workload.groups[0]?.revisions ?? [];
    return [...(first?.template?.needs ?? []), ...(this.metNeeds.get(namespace) ?? [])];
  }

  private storageLacks({ namespace, claims, claimTemplates, group }: Blueprint, store: Store): Lack[] {
    return claims.flatMap((name) => {
      const spec = store.get('PersistentVolumeClaim', name, namespace)?.spec ?? claimTemplates?.get(name);
      // A running pod has its claims, so one that was missing before is missing from the dump.
      const isLeftOut =
        !this.cluster.get('PersistentVolumeClaim', name, namespace) &&
        group.live.some((live) => live.claims.includes(name));
      if (!spec) return isLeftOut ? [] : { object: `persistentvolumeclaim/${namespace}/${name}` };
      const { storageClassName: className, volumeName } = spec;
      if (!className || volumeName || isLeftOut || store.get('StorageClass', className)) return [];
      const hasVolume = store.all('PersistentVolume').some((volume) => volume.spec.storageClassName === className);
      return hasVolume ? [] : { object: `storageclass/${className}` };
    });
  }
}
