// Where a pod's volumes let it run: plugins/volumebinding, volumezone, volumerestrictions and nodevolumelimits.
import { type Cause, getOrAdd, type Shape } from '@planproof/kernel';
import { type Amounts, added, NO_AMOUNTS, ONE } from '../quantity.js';
import type { Kept } from '../read/kinds.js';
import { holdsData } from '../read/local-volumes.js';
import { equalTo, NAME_LABEL, type NodeTerms } from '../read/parts.js';
import type { ClaimSpec } from '../read/pod-spec.js';
import type { Store } from '../read/store.js';
import { type Blueprint, type DraftGroup, isLeaving, unmodelled } from './drafts.js';

interface VolumeFacts {
  terms: NodeTerms[];
  /** The attachments that it takes of each CSI driver, as resources. */
  attachments: Amounts;
  /** The CSI drivers that its node must run. */
  drivers: string[];
  singleWriters: { claim: string; shared: boolean; onePod: boolean; heldOn: ReadonlySet<number> }[];
  /** The first claim that has no volume yet, and those that do not even exist. */
  unbound?: string;
  madeClaims: ClaimSpec[];
  unknown?: Cause;
  /** The scheduler will not place it until someone mends a claim. */
  isHeld: boolean;
}

export const attachResource = (driver: string): string => `attachable-volumes-csi-${driver}`;

/** Volumes of the old built-in plugins count against the driver that took them over: k8s.io/csi-translation-lib. */
const MIGRATED = [
  { source: 'awsElasticBlockStore', provisioner: 'kubernetes.io/aws-ebs', driver: 'ebs.csi.aws.com' },
  { source: 'azureDisk', provisioner: 'kubernetes.io/azure-disk', driver: 'disk.csi.azure.com' },
  { source: 'cinder', provisioner: 'kubernetes.io/cinder', driver: 'cinder.csi.openstack.org' },
  { source: 'gcePersistentDisk', provisioner: 'kubernetes.io/gce-pd', driver: 'pd.csi.storage.gke.io' },
  { source: 'vsphereVolume', provisioner: 'kubernetes.io/vsphere-volume', driver: 'csi.vsphere.vmware.com' },
] as const;

export const driverOf = ({ spec }: Kept<'PersistentVolume'>): string =>
  MIGRATED.find(({ source }) => spec[source])?.driver ?? spec.csi.driver;

const ZONE_LABELS = ['topology.kubernetes.io/zone', 'topology.kubernetes.io/region'];
const OLD_ZONE_LABELS = ['failure-domain.beta.kubernetes.io/zone', 'failure-domain.beta.kubernetes.io/region'];

/** Its node affinity, and the zone labels of an older volume. A node with no zone label at all passes those. */
function termsOf({ metadata: { labels }, spec }: Kept<'PersistentVolume'>): NodeTerms[] {
  const keys = [...ZONE_LABELS, ...OLD_ZONE_LABELS];
  const unlabelled = keys.map((key) => ({ key, operator: 'DoesNotExist' as const, values: [] }));
  const byLabel = keys.flatMap((key, position): NodeTerms[] => {
    const values = labels[key]?.split('__');
    const sameKeys = [key, ZONE_LABELS[position % 2] ?? key];
    return values ? [[...sameKeys.map((same) => [{ key: same, operator: 'In' as const, values }]), unlabelled]] : [];
  });
  return spec.nodeAffinity.required ? [spec.nodeAffinity.required, ...byLabel] : byLabel;
}

export class Volumes {
  private readonly users = new Map<string, Map<DraftGroup, boolean>>();
  /** The nodes on which pods have each claim now. */
  private readonly holders = new Map<string, Set<number>>();
  /** For each class that has volumes, whether any of them is tied to some nodes. */
  private readonly isTied = new Map<string, boolean>();
  private readonly drivers: Set<string>;
  private readonly limitedDrivers: Set<string>;

  constructor(
    private readonly store: Store,
    blueprints: readonly Blueprint[],
  ) {
    for (const blueprint of blueprints) {
      const { namespace, claims, group, pods = [] } = blueprint;
      // A pod that never goes may hold its volume still, or get it back when another pod lets go.
      for (const claim of isLeaving(blueprint) && pods[0]?.state !== 'stuck' ? [] : claims) {
        getOrAdd(this.users, `${namespace}/${claim}`, () => new Map()).set(group, group.live.length > 0);
        for (const { node } of pods) getOrAdd(this.holders, `${namespace}/${claim}`, () => new Set()).add(node);
      }
    }
    for (const volume of store.all('PersistentVolume')) {
      const name = volume.spec.storageClassName;
      this.isTied.set(name, this.isTied.get(name) || termsOf(volume).length > 0);
    }
    const drivers = store.all('CSINode').flatMap(({ spec }) => spec.drivers);
    this.drivers = new Set(drivers.map(({ name }) => name));
    this.limitedDrivers = new Set(
      drivers.filter(({ allocatable }) => typeof allocatable.count === 'number').map(({ name }) => name),
    );
  }

  classOf({ storageClassName }: ClaimSpec): Kept<'StorageClass'> | undefined {
    const isDefault = ({ metadata }: Kept<'StorageClass'>): boolean =>
      metadata.annotations['storageclass.kubernetes.io/is-default-class'] === 'true';
    if (typeof storageClassName === 'string') return this.store.get('StorageClass', storageClassName);
    const defaults = this.store.all('StorageClass').filter(isDefault);
    return defaults.length === 1 ? defaults[0] : undefined;
  }

  /** All that matters of a pod that has its node. */
  attachmentsOf(blueprint: Blueprint): Amounts {
    const mayAttach = blueprint.claims.length > 0 || blueprint.specs[0]?.ephemeralClaims.length;
    return mayAttach && this.limitedDrivers.size > 0 ? this.of(blueprint).attachments : NO_AMOUNTS;
  }

  /** The claims whose volume is a directory that each node has its own of. */
  hostPathClaimsOf({ namespace, claims }: Blueprint): string[] {
    return claims.filter((name) => {
      const { volumeName = '', accessModes = [] } =
        this.store.get('PersistentVolumeClaim', name, namespace)?.spec ?? {};
      const hostPath = this.store.get('PersistentVolume', volumeName)?.spec.hostPath;
      return hostPath !== undefined && holdsData(hostPath) && accessModes.some((mode) => mode !== 'ReadOnlyMany');
    });
  }

  /** A claim of the template that one node at most can mount. Two pods on that node both get it. */
  commonClaimOf({ namespace, claims, claimTemplates }: Blueprint): string | undefined {
    return claims.find((name) => {
      const modes = this.store.get('PersistentVolumeClaim', name, namespace)?.spec.accessModes;
      return !claimTemplates?.has(name) && modes?.join() === 'ReadWriteOnce';
    });
  }

  of(blueprint: Blueprint): VolumeFacts {
    const facts: VolumeFacts = {
      terms: [],
      attachments: NO_AMOUNTS,
      drivers: blueprint.specs.flatMap(({ inlineDrivers }) => inlineDrivers),
      singleWriters: [],
      madeClaims: [],
      isHeld: false,
    };
    const { namespace, claims, claimTemplates, specs } = blueprint;
    for (const name of new Set(claims)) {
      const claim = this.store.get('PersistentVolumeClaim', name, namespace);
      const spec = claim?.spec ?? claimTemplates?.get(name);
      const volume = this.store.get('PersistentVolume', spec?.volumeName ?? '');
      // A running pod has its claims, so one that is missing is missing from the dump.
      const isYetToBind = spec && !spec.volumeName && blueprint.group.live.every((live) => !live.claims.includes(name));
      // The scheduler refuses a claim that is being deleted, and the CSI attacher such a volume.
      const isDeleted = claim?.metadata.deletionTimestamp || volume?.metadata.deletionTimestamp;
      // FindPodVolumes in binder.go keeps to the node that an earlier pod chose.
      const chosen = isYetToBind && claim?.metadata.annotations['volume.kubernetes.io/selected-node'];
      if (chosen) facts.terms.push([equalTo({ [NAME_LABEL]: chosen })]);
      if (volume && !isDeleted) this.addVolume(facts, volume);
      else if (isYetToBind && !isDeleted && this.addClassOf(facts, spec)) facts.unbound ??= name;
      else {
        facts.unknown ??= { trigger: 'volume', name };
        facts.isHeld ||= this.store.has('PersistentVolumeClaim') && !spec?.volumeName;
      }
      if (!claim && spec) facts.madeClaims.push(spec);
      const modes = [...(volume?.spec.accessModes ?? []), ...(spec?.accessModes ?? [])];
      const onePod = modes.includes('ReadWriteOncePod');
      // ReadOnlyMany lets nodes share a volume only while none of them writes.
      const isReadOnly = modes.includes('ReadOnlyMany') && !spec?.accessModes.includes('ReadWriteOnce');
      const attachesOnce =
        !modes.includes('ReadWriteMany') && !isReadOnly && !volume?.spec.nfs && !volume?.spec.hostPath;
      if (spec && (onePod || attachesOnce)) {
        const heldOn = this.holders.get(`${namespace}/${name}`) ?? new Set();
        facts.singleWriters.push({ claim: name, shared: this.isShared(blueprint, name), onePod, heldOn });
      }
    }
    for (const spec of specs[0]?.ephemeralClaims ?? []) {
      if (!this.addClassOf(facts, spec))
        facts.unknown ??= { trigger: 'volume', name: spec.storageClassName ?? 'ephemeral' };
    }
    const inlineDisk = specs.find((spec) => spec.inlineDisk)?.inlineDisk;
    if (inlineDisk) facts.unknown ??= { trigger: 'volume', name: inlineDisk };
    return facts;
  }

  private addVolume(facts: VolumeFacts, volume: Kept<'PersistentVolume'>): void {
    const terms = termsOf(volume);
    facts.terms.push(...terms);
    // The scheduler shows a volume only the labels of a node, so the pod can land away from its data: CheckNodeAffinity.
    if (terms.flat(2).some(({ key }) => key === NAME_LABEL)) facts.unknown ??= unmodelled('matchFields');
    const driver = driverOf(volume);
    if (driver) this.attach(facts, driver);
  }

  /** Returns whether it is known where the class will make the volume. */
  private addClassOf(facts: VolumeFacts, spec: ClaimSpec): boolean {
    const storageClass = this.classOf(spec);
    if (!storageClass || storageClass.provisioner === 'kubernetes.io/no-provisioner') return false;
    const { provisioner } = storageClass;
    // A provisioner that no node lists need not be a CSI driver.
    const migrated = MIGRATED.find((plugin) => plugin.provisioner === provisioner)?.driver;
    if (migrated || this.drivers.has(provisioner)) this.attach(facts, migrated ?? provisioner);
    // It asks for one of the volumes that exist, wherever that is: findMatchingVolumes in binder.go.
    if (spec.selector) return false;
    const terms = storageClass.allowedTopologies.map((one) =>
      one.matchLabelExpressions.map((match) => ({ ...match, operator: 'In' as const })),
    );
    if (storageClass.volumeBindingMode !== 'WaitForFirstConsumer')
      return terms.length === 0 && this.isTied.get(storageClass.metadata.name) === false;
    if (terms.length > 0) facts.terms.push(terms);
    return true;
  }

  private attach(facts: VolumeFacts, driver: string): void {
    facts.drivers.push(driver);
    if (this.limitedDrivers.has(driver))
      facts.attachments = added([facts.attachments, new Map([[attachResource(driver), ONE]])]);
  }

  /** A workload with no pod does not trouble one that has the volume, but is itself troubled by any other. */
  private isShared({ namespace, group }: Blueprint, claim: string): boolean {
    for (const [other, hasPods] of this.users.get(`${namespace}/${claim}`) ?? []) {
      if (other !== group && (hasPods || (group.live.length === 0 && other !== other.workload.laterOrdinals)))
        return true;
    }
    return false;
  }
}

/** A volume whose pods, old and new, are all on one node cannot be wanted on two. */
export function singleWriterOf(
  { singleWriters, unbound }: VolumeFacts,
  { group, claimTemplates }: Blueprint,
  pool: readonly number[],
): Shape['singleWriter'] {
  const hasManyPods = !['statefulset', 'other', 'bare'].includes(group.workload.facts.kind);
  const isForAllOrdinals = (claim: string): boolean =>
    group === group.workload.laterOrdinals && !claimTemplates?.has(claim);
  const spansNodes = (heldOn: ReadonlySet<number>): boolean =>
    pool.length > 1 || new Set([...pool, ...heldOn]).size > 1;
  const risky = singleWriters.filter(
    ({ claim, shared, onePod, heldOn }) =>
      (onePod || spansNodes(heldOn)) && (shared || hasManyPods || isForAllOrdinals(claim)),
  );
  const worst = risky.find(({ shared }) => shared) ?? risky.find(({ claim }) => claim !== unbound) ?? risky[0];
  return worst && { claim: worst.claim, shared: worst.shared };
}
