// Deployments that are only the template of another controller, which replaces its own pods when they change.
import { groupBy, type WorkloadFacts } from '@planproof/kernel';
import { equalTo } from '../read/parts.js';
import type { Store } from '../read/store.js';
import { selects } from './selectors.js';

type Facts = Pick<WorkloadFacts, 'unknown'>;

/**
 * An Argo Rollout names one in `workloadRef`. Where the dump has no Rollouts, its ReplicaSets show it by their labels.
 * Flagger copies one to NAME-primary.
 */
export function markTemplates(store: Store, byObject: ReadonlyMap<string, Facts>): void {
  const mark = (namespace: string, name: string, controller: string): void => {
    const facts = byObject.get(`deployment/${namespace}/${name}`);
    if (facts) facts.unknown ??= { trigger: 'operator', name: controller };
  };
  for (const { metadata, spec } of store.all('Rollout'))
    if (spec.workloadRef.kind === 'Deployment') mark(metadata.namespace, spec.workloadRef.name, 'Rollout');

  const ofRollouts = store.has('Rollout')
    ? []
    : store.all('ReplicaSet').filter(({ metadata }) => metadata.ownerReferences?.kind === 'Rollout');
  const setsIn = groupBy(ofRollouts, ({ metadata }) => metadata.namespace);
  for (const { metadata, spec } of store.all('Deployment')) {
    const { namespace, name, ownerReferences: owner } = metadata;
    if (owner?.kind === 'Canary') mark(namespace, name.replace(/-primary$/, ''), 'Canary');
    const isCopied = setsIn
      .get(namespace)
      ?.some((set) => selects(equalTo(spec.template.labels), set.spec.template?.labels ?? {}));
    if (isCopied) mark(namespace, name, 'Rollout');
  }
}
