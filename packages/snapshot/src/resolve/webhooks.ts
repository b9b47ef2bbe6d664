// Admission webhooks that the requests of a plan must pass: k8s.io/apiserver/pkg/admission/plugin/webhook.
import type { WorkloadFacts } from '@planproof/kernel';
import type { Kept } from '../read/kinds.js';
import { equalTo, type Labels, type Requirement } from '../read/parts.js';
import type { Store } from '../read/store.js';
import type { Blueprint } from './drafts.js';
import type { Nodes } from './nodes.js';
import type { Population } from './population.js';
import { selects } from './selectors.js';

type Webhook = Kept<'ValidatingWebhookConfiguration'>['webhooks'][number];

/** What a step, a controller or the scheduler asks of the API server for a workload's pods. */
interface Request {
  operation: string;
  resource: string;
  subresource?: string;
  /** Set for an object of the group `apps`. */
  kind?: WorkloadFacts['kind'];
}

const NEW_POD: Request = { operation: 'CREATE', resource: 'pods' };
const BINDING: Request = { ...NEW_POD, subresource: 'binding' };
const EVICTION: Request = { ...NEW_POD, subresource: 'eviction' };
const CORDON: Request = { operation: 'UPDATE', resource: 'nodes' };
const REQUESTS: Request[] = [
  NEW_POD,
  BINDING,
  EVICTION,
  { operation: 'DELETE', resource: 'pods' },
  { operation: 'UPDATE', resource: 'deployments', kind: 'deployment' },
  { operation: 'UPDATE', resource: 'deployments', subresource: 'scale', kind: 'deployment' },
  { operation: 'CREATE', resource: 'replicasets', kind: 'deployment' },
  { operation: 'UPDATE', resource: 'replicasets', kind: 'deployment' },
  { operation: 'UPDATE', resource: 'statefulsets', kind: 'statefulset' },
  { operation: 'UPDATE', resource: 'statefulsets', subresource: 'scale', kind: 'statefulset' },
  { operation: 'CREATE', resource: 'controllerrevisions', kind: 'statefulset' },
];

/** predicates/rules/rules.go. `*` covers no subresource, and `pods/*` covers the pods themselves. */
function covers(rule: Webhook['rules'][number], { operation, resource, subresource = '', kind }: Request): boolean {
  const is =
    (wanted: string) =>
    (listed = '') =>
      listed === '*' || listed === wanted;
  return (
    rule.apiGroups.some(is(kind ? 'apps' : '')) &&
    rule.operations.some(is(operation)) &&
    rule.resources.map((path) => path.split('/')).some(([main, sub]) => is(resource)(main) && is(subresource)(sub))
  );
}

/** An object selector sees the labels of the request's own object. An Eviction, a Binding and a Scale have none. */
function labelsIn({ resource, subresource, kind }: Request, { labels, group }: Blueprint): Labels {
  if (subresource) return {};
  return resource === `${kind}s` ? (group.workload.facts.labels ?? {}) : labels;
}

const isAsked = ({ objectSelector }: Webhook, request: Request, blueprint: Blueprint): boolean =>
  (!request.kind || request.kind === blueprint.group.workload.facts.kind) &&
  selects(objectSelector ?? [], labelsIn(request, blueprint));

/** It exists to hold evictions. A policy engine lists them too, but beside all else. */
const guardsEvictions = ({ rules }: Webhook): boolean =>
  rules.some(
    (rule) => covers(rule, EVICTION) && rule.resources.includes('pods/eviction') && !rule.resources.includes('*'),
  );

/**
 * These get each eviction in the cluster, and let all pods go but their own: pod-eviction-admitter.go in
 * kubevirt/kubevirt, ValidatingWebhook.java in strimzi/drain-cleaner.
 */
const GUARDED_PODS = new Map<string, Requirement[]>([
  [
    'virt-launcher-eviction-interceptor.kubevirt.io',
    [{ key: 'kubevirt.io', operator: 'In', values: ['virt-launcher'] }],
  ],
  ['strimzi-drain-cleaner.strimzi.io', [{ key: 'strimzi.io/name', operator: 'Exists', values: [] }]],
]);

/** The pods behind the webhook's Service. Nothing if they are outside the cluster, or the dump cannot show them. */
function backendsOf(store: Store, population: Population, { clientConfig }: Webhook): Blueprint[] | undefined {
  if (!clientConfig.service || !store.has('Service')) return undefined;
  const { name, namespace } = clientConfig.service;
  const service = store.get('Service', name, namespace);
  if (!service) return [];
  const selector = equalTo(service.spec.selector);
  return selector.length > 0 ? population.select([namespace], selector) : undefined;
}

/** Marks each workload whose evictions a webhook decides, that serves a webhook, or that needs one which is down. */
export function markWebhooks(store: Store, population: Population, nodes: Nodes): void {
  const configurations = [...store.all('MutatingWebhookConfiguration'), ...store.all('ValidatingWebhookConfiguration')];
  for (const webhook of configurations.flatMap(({ webhooks }) => webhooks)) {
    const { name, rules, failurePolicy } = webhook;
    const namespaceSelector = webhook.namespaceSelector ?? [];
    // `failurePolicy` is only about a call that fails. A denial always holds: validating/dispatcher.go.
    if (guardsEvictions(webhook)) {
      for (const blueprint of population.select([], GUARDED_PODS.get(name) ?? [], namespaceSelector))
        if (isAsked(webhook, EVICTION, blueprint)) blueprint.group.workload.facts.evictionWebhook ??= name;
    }

    const requests = REQUESTS.filter((request) => rules.some((rule) => covers(rule, request)));
    const guardsNodes = rules.some((rule) => covers(rule, CORDON));
    const backends =
      failurePolicy !== 'Ignore' && (requests.length > 0 || guardsNodes) && backendsOf(store, population, webhook);
    if (!backends) continue;
    const askedFor = (blueprint: Blueprint): Request[] => requests.filter((one) => isAsked(webhook, one, blueprint));
    const startsPod = (request: Request): boolean => request === NEW_POD || request === BINDING;
    for (const backend of backends) {
      const { facts } = backend.group.workload;
      // With its backend down, the uncordon that would let that start again can be refused.
      const admitsItself =
        guardsNodes ||
        (selects(namespaceSelector, population.labelsOfNamespace(backend.namespace)) &&
          askedFor(backend).some(startsPod));
      if (!facts.webhook?.admitsItself) facts.webhook = { name, admitsItself };
    }
    if (backends.some(({ pods }) => pods?.some(({ state }) => state === 'ready'))) continue;
    for (const node of guardsNodes ? nodes.all : [])
      if (selects(webhook.objectSelector ?? [], node.labels)) node.unknown ??= { trigger: 'webhook-down', name };
    for (const blueprint of population.select([], [], namespaceSelector)) {
      for (const request of askedFor(blueprint))
        (startsPod(request) ? blueprint : blueprint.group.workload.facts).unknown ??= { trigger: 'webhook-down', name };
    }
  }
}
