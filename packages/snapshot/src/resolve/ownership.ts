// Who else can change a workload.
import { addTo } from '@planproof/kernel';
import type { Kept } from '../read/kinds.js';
import type { Store } from '../read/store.js';
import type { DraftWorkload } from './drafts.js';
import { markTemplates } from './templates.js';

const GITOPS_LABELS = {
  'argocd.argoproj.io/instance': 'Argo CD',
  'kustomize.toolkit.fluxcd.io/name': 'Flux',
  'helm.toolkit.fluxcd.io/name': 'Flux',
  'objectset.rio.cattle.io/hash': 'Fleet',
};
const GITOPS_MANAGERS = new Map([
  ['argocd-controller', 'Argo CD'],
  ['argocd-application-controller', 'Argo CD'],
  ['kustomize-controller', 'Flux'],
  ['helm-controller', 'Flux'],
]);

function gitopsOf({ annotations, labels, managedFields }: Kept<'Deployment'>['metadata']): string | undefined {
  if (annotations['argocd.argoproj.io/tracking-id']) return 'Argo CD';
  if (annotations['configmanagement.gke.io/managed'] === 'enabled') return 'Config Sync';
  if (labels['addonmanager.kubernetes.io/mode'] === 'Reconcile') return 'the addon manager';
  const byLabel = Object.entries(GITOPS_LABELS).find(([label]) => label in labels)?.[1];
  return byLabel ?? managedFields.map(({ manager }) => GITOPS_MANAGERS.get(manager)).find(Boolean);
}

const idOf = (kind: string, namespace: string, name: string): string => `${kind.toLowerCase()}/${namespace}/${name}`;

/** The kernel follows each count in the range, so it must have an end. */
const WIDEST_RANGE = 5000;

export function markOwners(store: Store, workloads: readonly DraftWorkload[]): void {
  const byObject = new Map(workloads.map(({ facts }) => [facts.object, facts]));
  for (const kind of ['Deployment', 'StatefulSet'] as const) {
    for (const { metadata } of store.all(kind)) {
      const [gitops, operator] = [gitopsOf(metadata), metadata.ownerReferences?.kind];
      Object.assign(
        byObject.get(idOf(kind, metadata.namespace, metadata.name)) ?? {},
        gitops && { gitops },
        operator && { operator },
      );
    }
  }

  markTemplates(store, byObject);

  // An autoscaler can also aim at the owner of a workload, such as an Argo Rollout or a Prometheus.
  const scaledWith = new Map(workloads.map(({ facts }) => [facts.object, [facts]]));
  for (const kind of ['Deployment', 'StatefulSet', 'ReplicaSet'] as const) {
    for (const { metadata } of store.all(kind)) {
      const { namespace, name, ownerReferences: owner } = metadata;
      const facts = owner && byObject.get(idOf(kind, namespace, name));
      if (facts) addTo(scaledWith, idOf(owner.kind, namespace, owner.name), facts);
    }
  }
  const autoscalers = [
    ...store
      .all('HorizontalPodAutoscaler')
      .map(({ metadata, spec }) => ({ metadata, spec, min: spec.minReplicas, max: spec.maxReplicas })),
    ...store
      .all('ScaledObject')
      .map(({ metadata, spec }) => ({ metadata, spec, min: spec.minReplicaCount, max: spec.maxReplicaCount })),
  ];
  for (const {
    metadata: { namespace, name },
    spec: { scaleTargetRef },
    ...range
  } of autoscalers) {
    for (const facts of scaledWith.get(idOf(scaleTargetRef.kind, namespace, scaleTargetRef.name)) ?? []) {
      const min = Math.max(1, Math.min(range.min, facts.autoscaler?.min ?? Infinity));
      const max = Math.max(range.max, facts.autoscaler?.max ?? 0);
      const isTooWide = Math.max(max, facts.replicas) - Math.min(min, facts.replicas) > WIDEST_RANGE;
      facts.autoscaler = isTooWide ? { name, min: facts.replicas, max: facts.replicas } : { name, min, max };
      if (isTooWide) facts.unknown ??= { trigger: 'autoscaler', name };
    }
  }
}
