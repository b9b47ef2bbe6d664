// What admission makes of a pod: its size, priority and tolerations, or a refusal.
import { at, type Cause, getOrAdd, groupBy, type Shape } from '@planproof/kernel';
import { type Amounts, distinctAmounts, greatest, least, NO_AMOUNTS } from '../quantity.js';
import type { Kept } from '../read/kinds.js';
import type { Labels, Toleration } from '../read/parts.js';
import { HOST_PROBES_REFUSED_SINCE, SECURITY_LEVELS } from '../read/pod-security.js';
import type { ClaimSpec, Container, PodSpec } from '../read/pod-spec.js';
import type { Store } from '../read/store.js';
import { type Blueprint, unmodelled } from './drafts.js';
import type { QuotaSubject } from './quotas.js';
import { isClaimOutOfRange, type Limits, outOfRange, type Size, sizeOf } from './sizes.js';

export interface Admitted extends QuotaSubject {
  leastRequests: Amounts;
  priority: number;
  mayPreempt: boolean;
  tolerations: Toleration[];
  nodeSelectors: Labels[];
  refused?: Shape['refused'];
  unknown?: Cause | undefined;
}

const placementOf = (spec: PodSpec): string =>
  JSON.stringify([
    spec.nodeSelector,
    spec.nodeAffinity,
    spec.podAffinity,
    spec.podAntiAffinity,
    spec.topologySpreadConstraints,
  ]);

const NO_RANGES: Limits[] = [[]];

const ENFORCED_VERSION = 'pod-security.kubernetes.io/enforce-version';

/** The Pod Security level that a namespace enforces, and at which minor version. Level 2 admits all. */
function securityOf(namespace: Kept<'Namespace'> | undefined): { level: number; version: number } {
  const labels = namespace?.metadata.labels ?? {};
  const level = Math.max(0, SECURITY_LEVELS.indexOf(labels['pod-security.kubernetes.io/enforce'] ?? 'privileged'));
  const pinned = level < 2 ? labels[ENFORCED_VERSION]?.match(/^v1\.(\d+)$/)?.[1] : undefined;
  return { level, version: Number(pinned ?? Infinity) };
}

/** What a namespace asks of a new pod only if the API server is new enough, or runs a plugin. No dump shows that. */
function causeInNamespace(namespace: Kept<'Namespace'> | undefined, spec: PodSpec): Cause | undefined {
  if (!namespace) return undefined;
  if (spec.reachesHost) {
    const { level, version } = securityOf(namespace);
    if (level < 2 && version >= HOST_PROBES_REFUSED_SINCE) return unmodelled(ENFORCED_VERSION);
  }
  // plugin/pkg/admission/podnodeselector. A pod that has the selector already is placed the same either way.
  const isLacking = (pair: string): boolean => {
    const [key = '', value] = pair.split('=').map((text) => text.trim());
    return spec.nodeSelector[key] !== value;
  };
  const [annotation] =
    Object.entries(namespace.metadata.annotations).find(
      ([, pairs]) => pairs !== '' && pairs.split(',').some(isLacking),
    ) ?? [];
  return annotation ? unmodelled(annotation) : undefined;
}

/** The first LimitRange to give a default wins, and they come in no fixed order: admission/limitranger. */
function ordersOf(ranges: Kept<'LimitRange'>[]): Limits[] {
  return ranges.map((first) => [first, ...ranges.filter((one) => one !== first)].flatMap(({ spec }) => spec.limits));
}

/** A sibling with the template's own resources, where its own came from the defaults of its day. */
function withoutOldDefaults(sibling: PodSpec, template: PodSpec): PodSpec {
  const restored = (list: 'containers' | 'initContainers'): Container[] =>
    sibling[list].map((container) => template[list].find(({ name }) => name === container.name) ?? container);
  return { ...sibling, containers: restored('containers'), initContainers: restored('initContainers') };
}

export class Admission {
  private readonly rangeOrders: Map<string, Limits[]>;
  private readonly sizes = new Map<Limits, Map<PodSpec, Size>>();

  constructor(private readonly store: Store) {
    const ranges = groupBy(store.all('LimitRange'), ({ metadata }) => metadata.namespace);
    this.rangeOrders = new Map([...ranges].map(([namespace, own]) => [namespace, ordersOf(own)]));
  }

  ofLivePod(namespace: string, spec: PodSpec): QuotaSubject {
    const size = this.sizeOf(spec, at(NO_RANGES, 0));
    return { namespace, spec, size, priorityClassName: spec.priorityClassName };
  }

  /** A webhook can add to a pod, so it is sized from its template and its siblings, whichever is larger. */
  ofNewPod(blueprint: Blueprint): Admitted {
    const { namespace, specs } = blueprint;
    const spec = at(specs, 0);
    const sibling = specs[1] ?? spec;
    const orders = this.rangeOrders.get(namespace) ?? NO_RANGES;
    const admitted = orders !== NO_RANGES || sibling.hasRangeDefaults ? withoutOldDefaults(sibling, spec) : sibling;
    const asAdmitted = orders.map((ranges) => this.sizeOf(admitted, ranges));
    const sizes = [...asAdmitted, ...specs.flatMap((one) => orders.map((ranges) => this.sizeOf(one, ranges)))];
    const distinct = (side: 'requests' | 'limits'): Amounts[] => distinctAmounts(sizes.map((one) => one[side]));
    const requests = distinct('requests');
    const size = { ...at(asAdmitted, 0), requests: greatest(requests), limits: greatest(distinct('limits')) };

    const className = spec.priorityClassName || admitted.priorityClassName;
    const priorityClass = className
      ? this.store.get('PriorityClass', className)
      : this.store.all('PriorityClass').find((one) => one.globalDefault);
    // A class that only the live pods have came from a webhook, or was the default before today's.
    const isAmbiguous =
      className !== spec.priorityClassName &&
      !priorityClass?.globalDefault &&
      this.store.all('PriorityClass').some((one) => one.globalDefault);
    const runtimeClass = this.store.get('RuntimeClass', spec.runtimeClassName);
    const priority = priorityClass?.value ?? admitted.priority ?? (className ? undefined : 0);
    const lacksRuntime = spec.runtimeClassName !== '' && !runtimeClass;
    // With no class in the dump, only a pod that has it shows that it exists.
    const isRuntimeInUse =
      specs.length > 1 &&
      (!blueprint.stage ||
        blueprint.group.live.some((live) => live.specs[0]?.runtimeClassName === spec.runtimeClassName));
    const lacksClass = className !== '' && !priorityClass && this.store.has('PriorityClass');
    // A template may state a priority only if it is that of its class: plugin/pkg/admission/priority.
    const stated = blueprint.fromTemplate && spec.priority === admitted.priority ? spec.priority : undefined;
    const refusing =
      (lacksClass || (priorityClass && (stated ?? priority) !== priority) ? 'Priority' : undefined) ??
      (lacksRuntime && this.store.has('RuntimeClass') ? 'RuntimeClass' : undefined);
    return {
      namespace,
      spec: admitted,
      size,
      leastRequests: least(requests),
      priorityClassName: priorityClass?.metadata.name ?? className,
      priority: priority ?? 0,
      mayPreempt: (priorityClass?.preemptionPolicy || admitted.preemptionPolicy) !== 'Never',
      tolerations: [
        ...(spec === sibling ? [] : spec.tolerations),
        ...admitted.tolerations,
        ...(runtimeClass?.scheduling.tolerations ?? []),
      ],
      nodeSelectors: [spec.nodeSelector, admitted.nodeSelector, runtimeClass?.scheduling.nodeSelector ?? {}],
      refused: this.refusalOf(namespace, admitted, asAdmitted, refusing),
      unknown:
        causeOf(blueprint) ??
        blueprint.unknown ??
        causeInNamespace(this.store.get('Namespace', namespace), admitted) ??
        (priority === undefined || isAmbiguous ? unmodelled('priorityClassName') : undefined) ??
        (lacksRuntime && !isRuntimeInUse && blueprint.fromTemplate ? unmodelled('runtimeClassName') : undefined),
    };
  }

  refusalOfClaims(namespace: string, claims: readonly ClaimSpec[]): Shape['refused'] {
    const [ranges = []] = this.rangeOrders.get(namespace) ?? [];
    return claims.some((claim) => isClaimOutOfRange(claim, ranges))
      ? { reason: 'limit-range', name: 'storage' }
      : undefined;
  }

  private refusalOf(namespace: string, spec: PodSpec, sizes: Size[], refusing: string | undefined): Shape['refused'] {
    const home = this.store.get('Namespace', namespace);
    const { level, version } = securityOf(home);
    const plugin =
      refusing ??
      (home?.metadata.deletionTimestamp ? 'NamespaceLifecycle' : undefined) ??
      (spec.securityLevel > level || (spec.securitySince ?? 0) > version ? 'PodSecurity' : undefined);
    if (plugin) return { reason: 'not-admitted', name: plugin };
    const [ranges = []] = this.rangeOrders.get(namespace) ?? [];
    const resource = sizes.map((size) => outOfRange(size, ranges)).find(Boolean);
    return resource === undefined ? undefined : { reason: 'limit-range', name: resource };
  }

  private sizeOf(spec: PodSpec, ranges: Limits): Size {
    return getOrAdd(
      getOrAdd(this.sizes, ranges, () => new Map()),
      spec,
      () => {
        const overhead = this.store.get('RuntimeClass', spec.runtimeClassName)?.overhead.podFixed ?? NO_AMOUNTS;
        return sizeOf(spec, ranges, greatest([spec.overhead, overhead]));
      },
    );
  }
}

/** What the model does not cover in how such a pod gets its node. */
function causeOf({ specs, nodeName }: Blueprint): Cause | undefined {
  for (const { schedulerName, hasResourceClaims, isGated, unknownField, tolerations } of specs) {
    if (schedulerName && schedulerName !== 'default-scheduler')
      return { trigger: 'other-scheduler', name: schedulerName };
    if (hasResourceClaims) return { trigger: 'resource-claims' };
    if (isGated) return unmodelled('schedulingGates');
    if (unknownField) return unmodelled(unknownField);
    if (tolerations.some(({ operator }) => !['', 'Equal', 'Exists'].includes(operator)))
      return unmodelled('tolerations');
  }
  if (nodeName) return unmodelled('nodeName');
  // A webhook that steers each pod its own way.
  return specs.length > 2 && new Set(specs.slice(1).map(placementOf)).size > 1 ? unmodelled('affinity') : undefined;
}
