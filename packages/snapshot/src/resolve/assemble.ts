// Here and in the other facts, keys stand in alphabetical order where they can: the digest copies what does not.
import {
  API_VERSION,
  compareText,
  type GroupFacts,
  type NodeFacts,
  type Shape,
  type Snapshot,
  type SyncFacts,
  type WorkloadFacts,
} from '@planproof/kernel';
import { type Amounts, ONE, toUnits } from '../quantity.js';
import type { Kind } from '../read/kinds.js';
import type { Store } from '../read/store.js';
import { Syncs } from '../sync/resolve.js';
import { formsOf, type Stage } from '../sync/stage.js';
import { subtractStrayAttachments } from './attachments.js';
import { resolveBudgets } from './budgets.js';
import { refusePartialDump } from './completeness.js';
import { REVISION_HASH, TEMPLATE_HASH } from './controllers.js';
import { markPendingDaemons } from './daemons.js';
import { blueprintsOf, type DraftGroup, type DraftWorkload, unmodelled } from './drafts.js';
import { type Node, Nodes } from './nodes.js';
import { markPeers } from './operators.js';
import { markOwners } from './ownership.js';
import { Population } from './population.js';
import { Quotas } from './quotas.js';
import { Shapes } from './shapes.js';
import { unreadyPodsOf } from './unready-pods.js';
import { attachResource, driverOf } from './volumes.js';
import { markWebhooks } from './webhooks.js';
import { draftWorkloads } from './workloads.js';

/** A dump may lack these, and a verdict can turn on them. */
const MAY_BE_ABSENT: Kind[] = [
  'Namespace',
  'PodDisruptionBudget',
  'ResourceQuota',
  'LimitRange',
  'HorizontalPodAutoscaler',
];

const READ_BY_SYNCS: Kind[] = [
  'Service',
  'Ingress',
  'NetworkPolicy',
  'CronJob',
  'ConfigMap',
  'ServiceAccount',
  'Secret',
];

/** Stands for no limit, on a node whose driver reports none. */
const ANY_NUMBER_OF_VOLUMES = 10_000;

/** The object in which a controller keeps a new template. */
const REVISION_OBJECTS: Partial<Record<WorkloadFacts['kind'], Amounts>> = {
  deployment: new Map([['count/replicasets.apps', ONE]]),
  statefulset: new Map([['count/controllerrevisions.apps', ONE]]),
};

export function assemble(
  store: Store,
  stages: readonly Stage[],
): { snapshot: Omit<Snapshot, 'digest'>; syncs: SyncFacts[] } {
  refusePartialDump(store);
  const nodes = new Nodes(store);
  const stores = [store, ...stages.map((stage) => stage.store)];
  const scope = {
    store,
    nodes,
    tellsRevisions: new Set(stores.flatMap((one) => [...namespacesThatTellRevisions(one)])),
  };
  const workloads = draftWorkloads(scope);
  markOwners(store, workloads);
  markPeers(store, workloads);
  const syncs = stages.length > 0 ? new Syncs(scope, workloads, stages) : undefined;
  const population = new Population(workloads.flatMap(blueprintsOf), store);
  syncs?.select(population);
  markWebhooks(store, population, nodes);
  markPendingDaemons(population.blueprints);
  const budgets = resolveBudgets(store, formsOf(store, stages, 'PodDisruptionBudget'), population, workloads);
  const quotas = new Quotas(store, formsOf(store, stages, 'ResourceQuota'));
  const shapes = new Shapes(store, nodes, quotas, population, budgets);
  tallyQuotas(workloads, shapes, quotas);

  const usesCsi = store.all('PersistentVolume').some(driverOf);
  const usesKeda = store.all('Deployment').some(({ metadata }) => metadata.name === 'keda-operator');
  const inUse: Kind[] = [...(usesCsi ? ['CSINode' as const] : []), ...(usesKeda ? ['ScaledObject' as const] : [])];
  const factsOf = (workload: DraftWorkload): WorkloadFacts => workloadFacts(workload, shapes, quotas);
  const snapshot: Omit<Snapshot, 'digest'> = {
    apiVersion: API_VERSION,
    kind: 'Snapshot',
    absentKinds: [...MAY_BE_ABSENT, ...inUse, ...(syncs ? READ_BY_SYNCS : [])].filter((kind) => !store.has(kind)),
    resources: shapes.resources,
    nodes: nodes.all.map((node) => nodeFacts(node, shapes.resources)),
    topologies: nodes.topologies.values,
    pools: shapes.pools.pools.values,
    shapes: shapes.shapes.values,
    ...unreadyPodsOf(store),
    workloads: workloads.map(factsOf),
    budgets: budgets.facts,
    quotas: quotas.facts,
  };
  subtractStrayAttachments(snapshot, nodes);
  return { snapshot, syncs: syncs?.facts(shapes, quotas, factsOf) ?? [] };
}

function namespacesThatTellRevisions(store: Store): Set<string> {
  const isHash = (key: string): boolean => key === TEMPLATE_HASH || key === REVISION_HASH;
  const namespaces = new Set<string>();
  for (const { metadata, spec } of store.all('PodDisruptionBudget')) {
    if (spec.selector?.some(({ key }) => isHash(key))) namespaces.add(metadata.namespace);
  }
  for (const {
    metadata,
    spec: { template },
  } of [...store.all('Deployment'), ...store.all('StatefulSet')]) {
    const { podAffinity, podAntiAffinity, topologySpreadConstraints } = template.spec;
    const keys = [...podAffinity, ...podAntiAffinity, ...topologySpreadConstraints].flatMap((term) => [
      ...term.matchLabelKeys,
      ...('mismatchLabelKeys' in term ? term.mismatchLabelKeys : []),
      ...(term.labelSelector ?? []).map(({ key }) => key),
    ]);
    if (keys.some(isHash)) namespaces.add(metadata.namespace);
  }
  return namespaces;
}

function tallyQuotas(workloads: readonly DraftWorkload[], shapes: Shapes, quotas: Quotas): void {
  for (const { live, unscheduled } of workloads
    .filter(({ namespace }) => quotas.governs(namespace))
    .flatMap(({ groups }) => groups)) {
    for (const blueprint of live) {
      for (const { state } of blueprint.pods ?? [])
        quotas.tally(shapes.of(blueprint).charges, state === 'terminating' || state === 'stuck');
    }
    for (const { namespace, spec } of unscheduled)
      quotas.tally(quotas.forPod(shapes.admission.ofLivePod(namespace, spec), []), true);
  }
  quotas.settle();
}

function nodeFacts(
  { source: { metadata, spec, status }, ready, leaving, unknown, taints, drivers = [] }: Node,
  resources: string[],
): NodeFacts {
  const attachable = new Map(drivers.map(({ name, allocatable }) => [attachResource(name), allocatable.count]));
  const amountOf = (resource: string): number =>
    resource.startsWith(attachResource(''))
      ? (attachable.get(resource) ?? ANY_NUMBER_OF_VOLUMES)
      : toUnits(resource, status.allocatable.get(resource) ?? 0n);
  const { name, labels } = metadata;
  return {
    allocatable: resources.map(amountOf),
    labels,
    ...(leaving && { leaving }),
    name,
    ready,
    tainted: taints.length > 0,
    ...(unknown && { unknown }),
    unschedulable: spec.unschedulable,
  };
}

function workloadFacts(
  { facts, namespace, groups, laterOrdinals }: DraftWorkload,
  shapes: Shapes,
  quotas: Quotas,
): WorkloadFacts {
  // The model counts on a pod being selected as the one before it was. Labels that are set at run time break that.
  const isSelectedAlike = ({ live, revisions: [next] }: DraftGroup): boolean =>
    !next || live.every((one) => shapes.of(one).marks.join() === shapes.of(next).marks.join());
  if (!groups.every(isSelectedAlike)) facts.unknown ??= unmodelled('labels');
  const next = (laterOrdinals ?? groups[0])?.revisions[0];
  const commonClaim = facts.rollout && next && shapes.volumes.commonClaimOf(next);
  if (commonClaim) facts.commonClaim = commonClaim;
  const revisionObject = REVISION_OBJECTS[facts.kind];
  if (revisionObject && facts.rollout) facts.rollout.charges = quotas.forObjects(namespace, revisionObject);
  const filled = groups.filter((group) => group.live.length + group.revisions.length > 0);
  const whole: WorkloadFacts = Object.assign(facts, {
    groups: filled.map((group) => groupFacts(group, shapes, quotas)),
  });
  if (laterOrdinals) whole.laterOrdinals = revisionsOf(laterOrdinals, shapes);
  return whole;
}

/** Where no controller makes a pod, a live one's shape fills the place. */
function revisionsOf({ revisions, live }: DraftGroup, shapes: Shapes): number[] {
  const indexes = (revisions.length > 0 ? revisions : live.slice(0, 1)).map((blueprint) => shapes.indexOf(blueprint));
  return indexes.every((index) => index === indexes[0]) ? indexes.slice(0, 1) : indexes;
}

/** The kernel keeps only the room of a tied pod while it is away. Any other such pod is an ordinary one with one node. */
const needsOnlyRoom = ({ marks, toleratesCordon, affinity, spreads, refused, lacks, unknown }: Shape): boolean =>
  marks.length + spreads.length === 0 && !toleratesCordon && !affinity && !refused && !lacks && !unknown;

function groupFacts(group: DraftGroup, shapes: Shapes, quotas: Quotas): GroupFacts {
  const {
    live,
    pending,
    unscheduled,
    revisions: [next],
  } = group;
  const pods: GroupFacts['pods'] = [];
  for (const blueprint of live) {
    const shape = shapes.indexOf(blueprint);
    for (const { source, node, state } of blueprint.pods ?? []) {
      const pod = { name: source.name, node, shape, state };
      pods.push(source.crashing && !source.terminating ? { crashing: true, ...pod } : pod);
    }
  }
  if (live.length > 1) pods.sort((a, b) => compareText(a.name, b.name));
  const overQuota = next && pending > 0 && unscheduled.length === 0 && quotas.isFullFor(shapes.of(next).charges);
  const facts: GroupFacts = { pending, pods, revisions: revisionsOf(group, shapes) };
  if (group.claimsDeletedOnScale?.length) facts.claimsDeletedOnScale = group.claimsDeletedOnScale;
  if (next?.home && pods[0]?.state === 'ready' && needsOnlyRoom(shapes.of(next))) facts.tiedToNode = true;
  return overQuota ? { overQuota, ...facts } : facts;
}
