// What each pod, claim and ReplicaSet takes from each quota: pkg/quota/v1/evaluator/core.
import { addTo, type Charge, type QuotaFacts, type Shape } from '@planproof/kernel';
import { type Amounts, added, ONE, toUnits } from '../quantity.js';
import type { Kept } from '../read/kinds.js';
import type { Labels } from '../read/parts.js';
import type { ClaimSpec, PodSpec } from '../read/pod-spec.js';
import type { Store } from '../read/store.js';
import { selects } from './selectors.js';
import type { Size } from './sizes.js';

type Quota = Kept<'ResourceQuota'>;

/** A pod as a quota sees it. */
export interface QuotaSubject {
  namespace: string;
  spec: PodSpec;
  size: Size;
  priorityClassName: string;
}

const COMPUTE = ['cpu', 'memory'];

function inScope(quota: Quota, { spec, size, priorityClassName }: QuotaSubject): boolean {
  if (isUnscoped(quota)) return true;
  const { scopes, scopeSelector } = quota.spec;
  const bestEffort = !COMPUTE.some((name) => size.requests.get(name) || size.limits.get(name));
  const holds = {
    Terminating: spec.hasDeadline,
    NotTerminating: !spec.hasDeadline,
    BestEffort: bestEffort,
    NotBestEffort: !bestEffort,
    CrossNamespacePodAffinity: spec.crossesNamespaces,
  };
  const asLabels = Object.fromEntries([
    ...Object.entries(holds)
      .filter(([, value]) => value)
      .map(([scope]) => [scope, '']),
    ...(priorityClassName ? [['PriorityClass', priorityClassName]] : []),
  ]);
  return (
    scopes.every((scope) => scope in asLabels) &&
    selects(
      scopeSelector.matchExpressions.map(({ scopeName, ...rest }) => ({ key: scopeName, ...rest })),
      asLabels,
    )
  );
}

function usageOf({ requests, limits }: Size): Amounts {
  const usage = new Map<string, bigint>().set('pods', ONE).set('count/pods', ONE);
  for (const [name, amount] of requests) {
    if (!name.includes('/')) usage.set(name, amount);
    usage.set(`requests.${name}`, amount);
  }
  for (const [name, amount] of limits) if (!name.includes('/')) usage.set(`limits.${name}`, amount);
  return usage;
}

/** A new claim as a quota sees it. */
export interface QuotaClaim {
  spec: ClaimSpec;
  className: string | undefined;
}

/** pvcMatchesScopeFunc in persistent_volume_claims.go: no scope but this one selects a claim. */
function claimIsInScope({ spec: { scopes, scopeSelector } }: Quota, { spec }: QuotaClaim): boolean {
  const key = 'VolumeAttributesClass';
  const labels: Labels = spec.volumeAttributesClassName ? { [key]: spec.volumeAttributesClassName } : {};
  return (
    scopes.every((scope) => scope in labels) &&
    scopeSelector.matchExpressions.every(
      ({ scopeName, ...rest }) => scopeName === key && selects([{ key, ...rest }], labels),
    )
  );
}

const usageOfClaims = (quota: Quota, claims: readonly QuotaClaim[]): Amounts[] =>
  claims.filter((claim) => claimIsInScope(quota, claim)).map(claimUsage);

function claimUsage({ spec: { resources }, className }: QuotaClaim): Amounts {
  const storage = resources.requests.get('storage') ?? 0n;
  const prefixes = className ? ['', `${className}.storageclass.storage.k8s.io/`] : [''];
  const entries = prefixes.flatMap((prefix) => [
    [`${prefix}persistentvolumeclaims`, ONE] as const,
    [`${prefix}requests.storage`, storage] as const,
  ]);
  return new Map([...entries, ['count/persistentvolumeclaims', ONE]]);
}

export class Quotas {
  readonly facts: QuotaFacts[] = [];
  private readonly byNamespace = new Map<string, { quota: Quota; lines: Map<string, number> }[]>();
  /** What the pods of the dump add up to, and the part of it that the kernel accounts for itself. */
  private readonly tallies: { all: number; transient: number }[] = [];

  /** @param forms the cluster's quotas, and then the forms that syncs give them. */
  constructor(store: Store, forms: readonly Quota[]) {
    for (const quota of forms) {
      const { namespace, name } = quota.metadata;
      const lines = new Map<string, number>();
      const later = store.get('ResourceQuota', name, namespace) !== quota && { absent: true };
      for (const [resource, hard] of [...quota.spec.hard].sort()) {
        lines.set(resource, this.facts.length);
        const used = toUnits(resource, quota.status.used.get(resource) ?? 0n);
        this.facts.push({
          ...later,
          object: `quota/${namespace}/${name}`,
          resource,
          hard: toUnits(resource, hard),
          used,
        });
        this.tallies.push({ all: 0, transient: 0 });
      }
      addTo(this.byNamespace, namespace, { quota, lines });
    }
  }

  governs(namespace: string): boolean {
    return this.byNamespace.has(namespace);
  }

  linesOf(form: Quota): number[] {
    const own = this.byNamespace.get(form.metadata.namespace)?.find(({ quota }) => quota === form);
    return [...(own?.lines.values() ?? [])];
  }

  forPod(subject: QuotaSubject, claims: readonly QuotaClaim[]): Charge[] {
    return this.charges(subject.namespace, (quota) =>
      added([inScope(quota, subject) ? usageOf(subject.size) : new Map(), ...usageOfClaims(quota, claims)]),
    );
  }

  forClaims(namespace: string, claims: readonly QuotaClaim[]): Charge[] {
    return this.charges(namespace, (quota) => added(usageOfClaims(quota, claims)));
  }

  /** Scopes select only pods and claims, so other objects count where there are none. */
  forObjects(namespace: string, usage: Amounts): Charge[] {
    return this.charges(namespace, (quota) => (isUnscoped(quota) ? usage : new Map()));
  }

  /** A quota on CPU or memory refuses a container that does not say how much it takes, whatever the room. */
  refusal(subject: QuotaSubject, store: Store): Shape['refused'] {
    for (const { quota, lines } of this.byNamespace.get(subject.namespace) ?? []) {
      const isInForce = store.get('ResourceQuota', quota.metadata.name, subject.namespace) === quota;
      if (!isInForce || subject.size.isPodLevel || !inScope(quota, subject)) continue;
      const name = [...lines.keys()].find((resource) => {
        const [, side = 'requests', compute = ''] = /^(?:(requests|limits)\.)?(cpu|memory)$/.exec(resource) ?? [];
        return (
          compute && subject.size.containers.some((container) => !container[side as 'requests' | 'limits'].has(compute))
        );
      });
      if (name)
        return { reason: 'quota-needs-value', name, related: [`quota/${subject.namespace}/${quota.metadata.name}`] };
    }
    return undefined;
  }

  tally(charges: readonly Charge[], isTransient: boolean): void {
    for (const { quota, amount } of charges) {
      const tally = this.tallies[quota] ?? { all: 0, transient: 0 };
      tally.all += amount;
      if (isTransient) tally.transient += amount;
    }
  }

  /** The status can lag behind the pods, and can count what they do not show, so the larger of the two holds. */
  settle(): void {
    this.facts.forEach((line, index) => {
      const { all = 0, transient = 0 } = this.tallies[index] ?? {};
      line.used = Math.min(Math.max(line.used, all) - transient, Number.MAX_SAFE_INTEGER);
    });
  }

  /** Whether one more such pod is refused now, and will be while nothing is scaled down. Ask after `settle`. */
  isFullFor(charges: readonly Charge[]): boolean {
    return charges.some(
      ({ quota, amount }) =>
        !this.facts[quota]?.absent && (this.facts[quota]?.used ?? 0) + amount > (this.facts[quota]?.hard ?? 0),
    );
  }

  private charges(namespace: string, usageFor: (quota: Quota) => Amounts): Charge[] {
    const charges: Charge[] = [];
    for (const { quota, lines } of this.byNamespace.get(namespace) ?? []) {
      const usage = usageFor(quota);
      for (const [resource, line] of lines) {
        const amount = toUnits(resource, usage.get(resource) ?? 0n);
        if (amount > 0) charges.push({ amount, quota: line });
      }
    }
    return charges;
  }
}

const isUnscoped = ({ spec }: Quota): boolean => spec.scopes.length + spec.scopeSelector.matchExpressions.length === 0;
