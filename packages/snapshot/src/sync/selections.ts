// Changes to what NetworkPolicies and namespace selectors select. The model follows neither, so it gives Unknown.
import type { Kept } from '../read/kinds.js';
import type { Labels, Requirement } from '../read/parts.js';
import type { Store } from '../read/store.js';
import type { Blueprint } from '../resolve/drafts.js';
import type { Population } from '../resolve/population.js';
import { selects } from '../resolve/selectors.js';
import type { Stage, Written } from './stage.js';
import type { Variant } from './variants.js';

type Policy = Kept<'NetworkPolicy'>;
type Allowed = Policy['spec']['ingress'][number]['allows'];

const DIRECTIONS = [
  ['Ingress', 'ingress'],
  ['Egress', 'egress'],
] as const;
const EVERYTHING: Allowed = { peers: [], ports: [] };

const policiesIn = (store: Store, namespace: string): Policy[] =>
  store.all('NetworkPolicy').filter(({ metadata }) => metadata.namespace === namespace);

/** Policies only add up, and a pod that none selects is open: kubernetes.io/docs/concepts/services-networking/network-policies. */
function allowedFor(policies: Policy[], labels: Labels, [type, rules]: (typeof DIRECTIONS)[number]): Allowed[] {
  // With no types, the server's default: Ingress, and Egress if it has such rules.
  const isolates = ({ policyTypes, egress }: Policy['spec']): boolean =>
    policyTypes.length > 0 ? policyTypes.includes(type) : type === 'Ingress' || egress.length > 0;
  const own = policies.filter(({ spec }) => isolates(spec) && selects(spec.podSelector ?? [], labels));
  return own.length === 0 ? [EVERYTHING] : own.flatMap(({ spec }) => spec[rules].map(({ allows }) => allows));
}

const includes = (wider: string[], narrower: string[]): boolean =>
  wider.length === 0 || (narrower.length > 0 && narrower.every((one) => wider.includes(one)));

type Seen = { policies: Policy[]; labels: Labels };

const narrows = (before: Seen, after: Seen): boolean =>
  DIRECTIONS.some((direction) => {
    const left = allowedFor(after.policies, after.labels, direction);
    return allowedFor(before.policies, before.labels, direction).some(
      ({ peers, ports }) => !left.some((one) => includes(one.peers, peers) && includes(one.ports, ports)),
    );
  });

const peersIn = (store: Store): Policy['spec']['ingress'][number]['peers'] =>
  store.all('NetworkPolicy').flatMap(({ spec }) => [...spec.ingress, ...spec.egress].flatMap(({ peers }) => peers));

const isServing = ({ pods, stage, group }: Blueprint, now: number): boolean =>
  group.workload.facts.kind !== 'job' && (pods?.some(({ state }) => state === 'ready') ?? (stage?.number ?? now) < now);

function narrowsTraffic(
  { before, store, number }: Stage,
  { name, namespace }: Written,
  population: Population,
): boolean {
  const forms = [before, store].flatMap((one) => one.get('NetworkPolicy', name, namespace) ?? []);
  const [old, policies] = [policiesIn(before, namespace), policiesIn(store, namespace)];
  const selected = forms.flatMap(({ spec }) => population.select([namespace], spec.podSelector ?? []));
  return selected.some(
    (one) => isServing(one, number) && narrows({ policies: old, labels: one.labels }, { policies, labels: one.labels }),
  );
}

/** New labels can take pods out of what a policy allows, as its subject or as a peer. */
function leavesPolicy({ before, store }: Stage, { workload, previous, next }: Variant): boolean {
  const [from, to] = [previous, next].map(({ groups }) => groups[0]?.revisions[0]?.template?.labels);
  if (!from || !to || from === to) return false;
  const dropsOut = ({ podSelector }: { podSelector?: Requirement[] | undefined }): boolean =>
    podSelector !== undefined && selects(podSelector, from) && !selects(podSelector, to);
  const seen = (one: Store, labels: Labels): Seen => ({ policies: policiesIn(one, workload.namespace), labels });
  return narrows(seen(before, from), seen(store, to)) || peersIn(store).some(dropsOut);
}

function changesSelection({ before, store }: Stage, { name }: Written, population: Population): boolean {
  const [from, to] = [before, store].map((one) => ({
    ...one.get('Namespace', name)?.metadata.labels,
    'kubernetes.io/metadata.name': name,
  }));
  if (JSON.stringify(from) === JSON.stringify(to)) return false;
  const terms = population.blueprints.flatMap(({ specs }) =>
    specs.flatMap((spec) => [...spec.podAffinity, ...spec.podAntiAffinity]),
  );
  // In a new namespace a webhook's additions are assumed away, as for any pod with no live sibling.
  const isNew = !before.get('Namespace', name);
  const webhooks = [...store.all('MutatingWebhookConfiguration'), ...store.all('ValidatingWebhookConfiguration')];
  const others = isNew ? [] : [...webhooks.flatMap((one) => one.webhooks), ...peersIn(store)];
  return [...terms, ...others].some(
    ({ namespaceSelector: selector }) => selector && selects(selector, from ?? {}) !== selects(selector, to ?? {}),
  );
}

export function markSelections(stage: Stage, variants: readonly Variant[], population: Population): void {
  for (const write of stage.writes) {
    const { kind, facts, after } = write;
    if (kind === 'NetworkPolicy' && narrowsTraffic(stage, write, population))
      facts.unknown ??= { trigger: 'network-policy' };
    if (kind === 'Namespace' && after && changesSelection(stage, write, population))
      facts.unknown ??= { trigger: 'namespace-selector' };
  }
  for (const variant of variants)
    if (variant.write && variant.rolls && leavesPolicy(stage, variant))
      variant.write.facts.unknown ??= { trigger: 'network-policy' };
}
