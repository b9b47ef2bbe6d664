// The pods that each workload makes once a sync has written it, or an object that its new pods depend on.
import { getOrAdd } from '@planproof/kernel';
import type { Kind } from '../read/kinds.js';
import type { PodSpec } from '../read/pod-spec.js';
import type { Store } from '../read/store.js';
import { draftDeployment, draftJob, REVISION_HASH, type Scope, TEMPLATE_HASH } from '../resolve/controllers.js';
import type { Blueprint, DraftGroup, DraftWorkload } from '../resolve/drafts.js';
import { markOwners } from '../resolve/ownership.js';
import { draftStatefulSet } from '../resolve/stateful-set.js';
import { daemonPodOf, draftDaemonSet } from './daemon-sets.js';
import { rebased } from './siblings.js';
import type { Stage, Written } from './stage.js';

export interface Variant {
  /** As the snapshot has it. */
  workload: DraftWorkload;
  /** What it was before this sync, and is after it. The groups of `next` have no pods. */
  previous: DraftWorkload;
  next: DraftWorkload;
  write?: Written | undefined;
  rolls: boolean;
  setsCount: boolean;
  deletedWith?: string[];
}

const WORKLOAD_KINDS: (Kind | undefined)[] = ['Deployment', 'StatefulSet', 'DaemonSet', 'Job', 'CronJob'];
/** A new pod depends on these: in its namespace, or anywhere. */
const SURROUNDINGS =
  /^(ConfigMap|Secret|ServiceAccount|PersistentVolumeClaim|ResourceQuota|LimitRange|Namespace|HorizontalPodAutoscaler|ScaledObject)$/;
const CLASSES = /^(PriorityClass|RuntimeClass|StorageClass|PersistentVolume)$/;

/** A workload with no pods, from its object in `store`. */
function draftOf(
  scope: Scope,
  store: Store,
  kind: Kind | undefined,
  name: string,
  namespace: string,
): DraftWorkload | undefined {
  const within = { ...scope, store };
  const deployment = kind === 'Deployment' && store.get(kind, name, namespace);
  if (deployment) return draftDeployment(within, deployment, []);
  const statefulSet = kind === 'StatefulSet' && store.get(kind, name, namespace);
  if (statefulSet) return draftStatefulSet(within, statefulSet, []);
  const daemonSet = kind === 'DaemonSet' && store.get(kind, name, namespace);
  if (daemonSet) return daemonSet.spec.template && draftDaemonSet(daemonSet, daemonSet.spec.template);
  const job = (kind === 'Job' || kind === 'CronJob') && store.get(kind, name, namespace);
  if (!job) return undefined;
  const workload = draftJob(within, job, []);
  if (kind === 'CronJob') Object.assign(workload.facts, { object: `cronjob/${namespace}/${name}`, ownerKind: kind });
  return workload;
}

const groupsOf = ({ groups, laterOrdinals }: DraftWorkload): DraftGroup[] =>
  laterOrdinals ? [...groups, laterOrdinals] : groups;

/** The same pods, to be resolved against the objects of a later stage. */
function carriedOver(previous: DraftWorkload, stage: Stage): DraftWorkload {
  const copy = (group: DraftGroup): DraftGroup => ({
    ...group,
    ...{ live: [], unscheduled: [], pending: 0 },
    revisions: group.revisions.map((blueprint) => ({ ...blueprint, stage })),
  });
  const { autoscaler, ...facts } = previous.facts;
  const { namespace, groups, laterOrdinals } = previous;
  return { facts, namespace, groups: groups.map(copy), ...(laterOrdinals && { laterOrdinals: copy(laterOrdinals) }) };
}

/** Ties the pods of a fresh draft to the workload of the snapshot, and gives them what admission added before. */
function adopt({ workload, previous, next, write, rolls }: Variant, stage: Stage): void {
  for (const [position, group] of groupsOf(next).entries()) {
    const counterpart = group === next.laterOrdinals ? previous.laterOrdinals : previous.groups[position];
    const [model] = (counterpart ?? previous.laterOrdinals)?.revisions ?? [];
    const keeps = model && !rolls && !write?.changesTemplate && !write?.isReplaced;
    const hashOf = (blueprint: Blueprint, key: string): string | undefined =>
      blueprint !== group.revisions[0]
        ? blueprint.labels[key]
        : keeps
          ? model.labels[key]
          : `sync ${stage.number} ${workload.facts.object}`;
    const specsOf = ({ specs: [template] }: Blueprint): PodSpec[] => {
      const [old, ...siblings] = model?.specs ?? [];
      return [
        template as PodSpec,
        ...siblings.flatMap((sibling) => rebased(sibling, old as PodSpec, template as PodSpec)),
      ];
    };
    Object.assign(group, { workload, pending: 0 });
    group.revisions = group.revisions.map((blueprint, index) => {
      const same = keeps && counterpart?.revisions[index];
      const key = next.facts.kind === 'deployment' ? TEMPLATE_HASH : REVISION_HASH;
      const hash = blueprint.labels[key] && hashOf(blueprint, key);
      const labels = hash ? { ...blueprint.labels, [key]: hash } : blueprint.labels;
      const made = same || {
        ...blueprint,
        labels,
        specs: specsOf(blueprint),
        group: counterpart?.revisions[0]?.group ?? group,
      };
      return { ...made, stage: write?.isEarly ? (stage.early ?? stage) : stage };
    });
  }
}

const countOf = ({ spec }: Written['before'] = {}): string => `${spec?.replicas} ${spec?.parallelism} ${spec?.suspend}`;

export class Variants {
  /** For each stage. */
  readonly all: Variant[][];
  private readonly byObject: Map<string, DraftWorkload>;

  /** It adds to `workloads` those that the snapshot would leave out: new ones, CronJobs, and DaemonSets with no pod. */
  constructor(
    private readonly scope: Scope,
    private readonly workloads: DraftWorkload[],
    stages: readonly Stage[],
  ) {
    this.byObject = new Map(workloads.map((workload) => [workload.facts.object, workload]));
    this.all = stages.map((stage) => this.variantsIn(stage));
  }

  private variantsIn(stage: Stage): Variant[] {
    const { writes, store } = stage;
    const written = writes.flatMap((write) =>
      WORKLOAD_KINDS.includes(write.kind) ? (this.ofWritten(write, stage) ?? []) : [],
    );
    const namespaces = new Set(
      writes.filter(({ kind }) => SURROUNDINGS.test(`${kind}`)).map(({ facts }) => facts.namespace),
    );
    const isEverywhere = writes.some(({ kind }) => CLASSES.test(`${kind}`));
    const isNear = ({ namespace }: { namespace: string }): boolean => isEverywhere || namespaces.has(namespace);
    for (const kind of ['DaemonSet', 'CronJob'] as const)
      for (const { metadata } of this.scope.store.all(kind))
        if (isNear(metadata)) this.withTemplate(kind, metadata.name, metadata.namespace);

    const isWritten = new Set(written.map(({ workload }) => workload));
    const others = this.workloads
      .filter((workload) => isNear(workload) && !isWritten.has(workload))
      .map((workload): Variant => {
        const previous = workload.variants?.at(-1) ?? workload;
        return { workload, previous, next: carriedOver(previous, stage), rolls: false, setsCount: false };
      });
    const variants = [...written, ...others];
    const deletedNamespaces = new Set(
      writes.filter(({ kind, after }) => kind === 'Namespace' && !after).map(({ name }) => name),
    );
    for (const variant of variants) {
      const { workload, next } = variant;
      if (deletedNamespaces.has(workload.namespace))
        variant.deletedWith = [workload.facts.object, `namespace/${workload.namespace}`];
      workload.variants = [...(workload.variants ?? []), next];
    }
    markOwners(
      store,
      variants.map(({ next }) => next),
    );
    return variants;
  }

  private ofWritten(write: Written, stage: Stage): Variant | undefined {
    const { kind, name, namespace, before, after, changesTemplate, isReplaced, facts } = write;
    const drafted = draftOf(this.scope, stage.store, kind, name, namespace);
    const workload = this.withTemplate(kind, name, namespace) ?? (drafted && this.added(drafted, true));
    if (!workload) return undefined;
    const previous = workload.variants?.at(-1) ?? workload;
    if (!drafted) {
      const next = carriedOver(previous, stage);
      return { workload, previous, next, write, rolls: false, setsCount: false, deletedWith: [facts.object] };
    }
    const isNew = !before || isReplaced;
    const { rollout } = drafted.facts;
    const wasHeld = previous.facts.rollout?.blockedBy;
    // Pods that a pause, a partition or OnDelete held back go on to the template once that ends.
    const isResumed =
      (previous.facts.outdated === true || kind === 'DaemonSet') &&
      wasHeld !== undefined &&
      wasHeld !== 'sick-pod-blocks' &&
      rollout?.blockedBy !== wasHeld;
    const lowersPartition =
      previous.facts.outdated === true &&
      after.spec.updateStrategy?.rollingUpdate?.partition < before?.spec.updateStrategy?.rollingUpdate?.partition;
    const rolls = rollout !== undefined && (changesTemplate || isReplaced || isResumed || lowersPartition);
    const setsCount = isNew || countOf(before) !== countOf(after) || (kind === 'CronJob' && changesTemplate);
    const variant = { workload, previous, next: drafted, write, rolls, setsCount };
    adopt(variant, stage);

    const pods = workload.groups.flatMap(({ live }) => live.flatMap((blueprint) => blueprint.pods ?? []));
    // Its pods go with the old object, even under OnDelete.
    if (rollout && isReplaced) rollout.recreate = true;
    if (rollout?.blockedBy === 'on-delete' && isReplaced) delete rollout.blockedBy;
    // The draft has no pods, so it takes each of them for down.
    if (rollout?.blockedBy === 'sick-pod-blocks' && pods.every(({ state }) => state === 'ready'))
      delete rollout.blockedBy;
    if (rollout && wasHeld === 'sick-pod-blocks') rollout.blockedBy ??= wasHeld;
    if (drafted.facts.unknown?.trigger === 'overlapping-rollouts') delete drafted.facts.unknown;
    if (kind === 'Job' && setsCount && pods.length > 0) facts.unknown ??= { trigger: 'overlapping-rollouts' };
    drafted.facts.outdated = rolls ? rollout?.blockedBy === 'on-delete' || undefined : previous.facts.outdated;
    return variant;
  }

  /** The snapshot's workload of this name. The reader has not needed the template of a DaemonSet or a CronJob so far. */
  private withTemplate(kind: Kind | undefined, name: string, namespace: string): DraftWorkload | undefined {
    const known = this.byObject.get(`${kind?.toLowerCase()}/${namespace}/${name}`);
    if (known && (kind !== 'DaemonSet' || known.facts.rollout || known.facts.absent)) return known;
    const drafted = kind === 'Job' ? undefined : draftOf(this.scope, this.scope.store, kind, name, namespace);
    if (!drafted || !known) return known ?? (drafted && this.added(drafted, false));
    const template = this.scope.store.get('DaemonSet', name, namespace)?.spec.template;
    for (const group of known.groups)
      if (template)
        group.revisions = [daemonPodOf(group, template, [...new Set(group.live.flatMap(({ specs }) => specs))])];
    Object.assign(known.facts, { images: drafted.facts.images, rollout: drafted.facts.rollout });
    return known;
  }

  private added(drafted: DraftWorkload, absent: boolean): DraftWorkload {
    const { object, kind } = drafted.facts;
    for (const group of drafted.groups) group.pending = 0;
    const facts = { object, kind, replicas: 0, images: {}, absent };
    const workload = absent ? { facts, namespace: drafted.namespace, groups: [] } : drafted;
    workload.facts.replicas = 0;
    this.workloads.push(workload);
    return getOrAdd(this.byObject, object, () => workload);
  }
}
