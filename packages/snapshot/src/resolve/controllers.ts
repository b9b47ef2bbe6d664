// What the Deployment, ReplicaSet and Job controllers keep, and from which template they make a pod.
import type { WorkloadFacts } from '@planproof/kernel';
import { SnapshotError } from '../error.js';
import type { Kept } from '../read/kinds.js';
import type { Pod, Template } from '../read/pod.js';
import type { PodSpec } from '../read/pod-spec.js';
import type { Store } from '../read/store.js';
import { type Blueprint, type DraftWorkload, distinctSpecs, fromTemplate, unmodelled } from './drafts.js';
import { createGroup } from './groups.js';
import type { Nodes } from './nodes.js';

export interface Scope {
  store: Store;
  nodes: Nodes;
  /** The namespaces in which a selector tells one revision's pods from another's. */
  tellsRevisions: ReadonlySet<string>;
}

export const TEMPLATE_HASH = 'pod-template-hash';
export const REVISION_HASH = 'controller-revision-hash';

const QUARTER = { percent: true, value: 25 };
export const staying = (all: readonly Pod[]): Pod[] => all.filter((pod) => !pod.terminating);

export function draft(
  kind: WorkloadFacts['kind'],
  { name, namespace, labels, deletionTimestamp }: Kept<'Job'>['metadata'],
  replicas: number,
  template: Template,
  minReadySeconds = 0,
): DraftWorkload {
  const facts: DraftWorkload['facts'] = {
    object: `${kind}/${namespace}/${name}`,
    kind,
    replicas,
    images: template.images,
  };
  if (kind === 'deployment' || kind === 'statefulset') Object.assign(facts, { labels, podLabels: template.labels });
  const { graceSeconds, startSeconds } = template.spec;
  if (graceSeconds) facts.graceSeconds = graceSeconds;
  if (minReadySeconds) facts.minReadySeconds = minReadySeconds;
  if (startSeconds) facts.startSeconds = startSeconds;
  if (deletionTimestamp) facts.unknown = unmodelled('deletionTimestamp');
  return { facts, namespace, groups: [] };
}

/** Rollouts come one at a time, so two made-up hashes in turn stand for all later ones. No real label has a space. */
export const laterRevisions = ({ tellsRevisions }: Scope, first: Blueprint, hashLabel: string): Blueprint[] =>
  (tellsRevisions.has(first.namespace) ? ['even ', 'odd '] : []).map((turn) => ({
    ...first,
    labels: { ...first.labels, [hashLabel]: turn + first.group.workload.facts.object },
  }));

/** A pod that never goes keeps a wait from seeing the old pods gone. */
export const hasStuckPod = ({ nodes }: Scope, all: readonly Pod[]): boolean =>
  all.some((pod) => pod.terminating && (pod.finalizer !== undefined || nodes.named(pod.nodeName)?.ready === false));

export const isUnseen = ({ metadata, status }: Kept<'Deployment' | 'StatefulSet'>): boolean =>
  (status.observedGeneration ?? Infinity) < (metadata.generation ?? 0);

export function markOutdated({ facts }: DraftWorkload, isRolling: boolean): void {
  facts.outdated = true;
  if (isRolling) facts.unknown ??= { trigger: 'overlapping-rollouts' };
}

interface Revision {
  set: Kept<'ReplicaSet'>;
  pods: Pod[];
}

const hasSameImages = (a: Template, b: Template): boolean => JSON.stringify(a.images) === JSON.stringify(b.images);

/** The images before a rollout that changed nothing else, and of which no pod is ready. */
function imagesToUndo(
  scope: Scope,
  deployment: Kept<'Deployment'>,
  active: Revision[],
): Template['images'] | undefined {
  const { template, strategy, paused } = deployment.spec;
  if (active.length !== 2 || paused || strategy.type === 'Recreate' || isUnseen(deployment)) return undefined;
  if (scope.tellsRevisions.has(deployment.metadata.namespace)) return undefined;
  const apartFromImages = ({ labels, claims, nodeName }: Template): string =>
    JSON.stringify([
      Object.entries(labels)
        .filter(([key]) => key !== TEMPLATE_HASH)
        .sort(),
      claims,
      nodeName,
    ]);
  const isAlike = (other: Template): boolean =>
    other.spec === template.spec && apartFromImages(other) === apartFromImages(template);
  const alike = active.flatMap(({ set: { spec }, pods }) =>
    spec.template && isAlike(spec.template) ? { ...spec.template, pods } : [],
  );
  const failing = alike.find((one) => hasSameImages(one, template) && !one.pods.some(({ ready }) => ready));
  return failing && alike.find((one) => !hasSameImages(one, template))?.images;
}

/** An evicted pod comes back from its own ReplicaSet, which need not have the Deployment's template: sync.go. */
export function draftDeployment(scope: Scope, deployment: Kept<'Deployment'>, sets: Revision[]): DraftWorkload {
  const { replicas, template, strategy, paused } = deployment.spec;
  const workload = draft('deployment', deployment.metadata, replicas, template, deployment.spec.minReadySeconds);
  const active = sets.filter((one) => one.set.spec.replicas > 0 || staying(one.pods).length > 0);
  const all = sets.flatMap((one) => one.pods);
  const pods = staying(all);
  const current = active[0]?.set.spec.template ?? template;
  const differs = current.spec !== template.spec || !hasSameImages(current, template);
  const undo = imagesToUndo(scope, deployment, active);
  if (undo) workload.facts.undo = undo;
  if (active.length > 1 || isUnseen(deployment)) markOutdated(workload, !undo);
  else if (differs || (paused && active.length === 0)) markOutdated(workload, !paused || active.length === 0);

  const group = createGroup(workload, pods, Math.max(replicas, undo ? pods.length : 0), scope.nodes);
  const hash = pods[0]?.labels[TEMPLATE_HASH] ?? current.labels[TEMPLATE_HASH] ?? `first ${workload.facts.object}`;
  const first = fromTemplate(group, current, distinctSpecs(pods), { [TEMPLATE_HASH]: hash });
  group.revisions = [first, ...laterRevisions(scope, first, TEMPLATE_HASH)];
  workload.groups.push(group);
  const blockedBy = paused ? 'paused' : hasStuckPod(scope, all) ? 'sick-pod-blocks' : undefined;
  workload.facts.rollout = {
    charges: [],
    maxSurge: strategy.rollingUpdate.maxSurge ?? QUARTER,
    maxUnavailable: strategy.rollingUpdate.maxUnavailable ?? QUARTER,
    recreate: strategy.type === 'Recreate',
  };
  if (blockedBy) workload.facts.rollout.blockedBy = blockedBy;
  return workload;
}

function draftSimple(
  scope: Scope,
  workload: DraftWorkload,
  template: Template,
  all: Pod[],
  siblings = distinctSpecs(staying(all)),
): DraftWorkload {
  const group = createGroup(workload, staying(all), workload.facts.replicas, scope.nodes);
  group.revisions = [fromTemplate(group, template, siblings)];
  workload.groups.push(group);
  return workload;
}

export function draftReplicaSet(scope: Scope, { metadata, spec }: Kept<'ReplicaSet'>, all: Pod[]): DraftWorkload {
  if (!spec.template) throw new SnapshotError(`ReplicaSet ${metadata.namespace}/${metadata.name} has no template`);
  const { template } = spec;
  // With no owner to make a new one for each change, the template can be edited under its pods.
  const placedAsTemplate = ({ containers, initContainers, resources, localVolumes }: PodSpec): PodSpec => ({
    ...template.spec,
    ...{ containers, initContainers, resources, localVolumes },
  });
  const siblings = metadata.ownerReferences ? undefined : distinctSpecs(staying(all)).map(placedAsTemplate);
  const workload = draft('replicaset', metadata, spec.replicas, template, spec.minReadySeconds);
  return draftSimple(scope, workload, template, all, siblings);
}

const JOB_ENDS = new Set(['Complete', 'Failed', 'SuccessCriteriaMet', 'FailureTarget']);

/** manageJob in job_controller.go. A back-off or a full quota can leave it with fewer pods than this. */
export function podsWantedBy({ metadata, spec, status }: Kept<'Job'>): number {
  const hasEnded = status.conditions.some(({ type, status }) => JOB_ENDS.has(type) && status === 'True');
  const isForeign = spec.managedBy !== '' && spec.managedBy !== 'kubernetes.io/job-controller';
  if (hasEnded || isForeign || spec.suspend || metadata.deletionTimestamp) return 0;
  if (typeof spec.completions !== 'number') return status.succeeded > 0 ? 0 : spec.parallelism;
  return Math.max(0, Math.min(spec.parallelism, spec.completions - status.succeeded));
}

/** pkg/controller/job/job_controller.go and pod_failure_policy.go. The first rule that matches decides. */
export function draftJob(scope: Scope, job: Kept<'Job'>, all: Pod[]): DraftWorkload {
  const { metadata, spec, status } = job;
  const workload = draft('job', metadata, Math.max(staying(all).length, podsWantedBy(job)), spec.template);
  const meetsEviction = ({ onPodConditions }: (typeof spec.podFailurePolicy.rules)[number]): boolean =>
    onPodConditions.some(({ type, status }) => type === 'DisruptionTarget' && status === 'True');
  const { rules } = spec.podFailurePolicy;
  const rule = rules.find(meetsEviction);
  // The exit code of an evicted container is not known.
  const earlier = rule ? rules.slice(0, rules.indexOf(rule)) : rules;
  if (earlier.some(({ action }) => action.startsWith('Fail')))
    workload.facts.unknown ??= unmodelled('podFailurePolicy');

  const perIndex = spec.backoffLimitPerIndex ?? Infinity;
  const failed = status.failed + status.uncountedTerminatedPods.failed.length + all.length - staying(all).length;
  const retries = all.reduce(
    (least, pod) => Math.min(least, perIndex - pod.indexFailures),
    (spec.backoffLimit ?? (perIndex === Infinity ? 6 : Infinity)) - failed,
  );
  // DefaultJobPodFailureBackOff doubles with each failure, up to MaxJobPodFailureBackOff.
  workload.facts.startSeconds = (workload.facts.startSeconds ?? 0) + Math.min(10 * 2 ** failed, 600);
  if (spec.activeDeadlineSeconds) workload.facts.hasDeadline = true;
  const isIgnored = rule?.action === 'Ignore' && earlier.every(({ action }) => action === 'Ignore');
  if (!isIgnored) workload.facts.retries = rule?.action.startsWith('Fail') ? 0 : Math.max(0, retries);
  // Once one pod of a work queue has succeeded, the controller starts no more.
  if (typeof spec.completions !== 'number' && status.succeeded > 0) workload.facts.retries = 0;
  return draftSimple(scope, workload, spec.template, all);
}
