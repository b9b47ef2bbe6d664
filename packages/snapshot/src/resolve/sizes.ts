// How much a pod asks for, once admission has filled in its defaults.
import { type Amounts, added, firstOf, greatest, NO_AMOUNTS, ONE } from '../quantity.js';
import type { Kept } from '../read/kinds.js';
import type { ClaimSpec, Container, PodSpec, Resources } from '../read/pod-spec.js';

export type Limits = Kept<'LimitRange'>['spec']['limits'];

export interface Size extends Resources {
  /** Each container's own, init containers too. */
  containers: Resources[];
  /** The pod sets resources for itself as a whole. */
  isPodLevel: boolean;
  /** A resource of which its containers have more than the pod as a whole. */
  overPodLevel: string | undefined;
}

type Sized = Resources & { isSidecar: boolean };

/** A limit is the default request (apis/core/v1/defaults.go); LimitRanges then fill the rest (admission/limitranger). */
function withDefaults({ resources: { requests, limits }, restartPolicy }: Container, ranges: Limits): Sized {
  const own = ranges.filter(({ type }) => type === 'Container');
  return {
    limits: firstOf([limits, ...own.flatMap((range) => [range.default, range.max])]),
    requests: firstOf([
      requests,
      limits,
      ...own.flatMap((range) => [range.defaultRequest, range.default, range.max, range.min]),
    ]),
    isSidecar: restartPolicy === 'Always',
  };
}

/** PodRequests in k8s.io/component-helpers/resource: init containers run one by one, beside the sidecars before them. */
function total(main: Sized[], init: Sized[], side: keyof Resources): Amounts {
  let sidecars = NO_AMOUNTS;
  const peaks = init.map((container) => {
    const peak = added([sidecars, container[side]]);
    if (container.isSidecar) sidecars = peak;
    return peak;
  });
  return greatest([added([sidecars, ...main.map((container) => container[side])]), ...peaks]);
}

/** Such a pod is invalid, and defaults can make it so: validatePodResourceConsistency in apis/core/validation. */
function overPodLevel({ requests, limits }: Resources, main: Sized[], init: Sized[]): string | undefined {
  const over = (amounts: Amounts, most: Amounts): string | undefined =>
    [...most].find(([name, amount]) => (amounts.get(name) ?? 0n) > amount)?.[0];
  return (
    over(total(main, init, 'requests'), firstOf([requests, limits])) ??
    over(greatest(main.map((container) => container.limits)), limits)
  );
}

export function sizeOf(spec: PodSpec, ranges: Limits, overhead: Amounts): Size {
  const main = spec.containers.map((container) => withDefaults(container, ranges));
  const init = spec.initContainers.map((container) => withDefaults(container, ranges));
  const limits = firstOf([spec.resources.limits, total(main, init, 'limits')]);
  const overheadOfLimits = overhead.size > 0 ? new Map([...overhead].filter(([name]) => limits.has(name))) : overhead;
  const isPodLevel = spec.resources.requests.size + spec.resources.limits.size > 0;
  return {
    requests: added([
      firstOf([spec.resources.requests, total(main, init, 'requests'), spec.resources.limits]),
      overhead,
    ]),
    limits: added([limits, overheadOfLimits]),
    containers: [...main, ...init],
    isPodLevel,
    overPodLevel: isPodLevel ? overPodLevel(spec.resources, main, init) : undefined,
  };
}

/** The first resource for which a LimitRange refuses the pod. */
export function outOfRange(size: Size, ranges: Limits): string | undefined {
  for (const { type, min, max, maxLimitRequestRatio } of ranges) {
    for (const { requests, limits } of type === 'Container' ? size.containers : type === 'Pod' ? [size] : []) {
      const request = (name: string): bigint => requests.get(name) ?? 0n;
      const isOverLimit = (name: string, most: bigint): boolean => !limits.has(name) || (limits.get(name) ?? 0n) > most;
      const breach =
        [...min].find(([name, least]) => request(name) < least) ??
        [...max].find(([name, most]) => isOverLimit(name, most) || request(name) > most) ??
        [...maxLimitRequestRatio].find(
          ([name, ratio]) => request(name) === 0n || isOverLimit(name, (request(name) * ratio) / ONE),
        ) ??
        // A default limit below the pod's own request makes the pod invalid.
        [...limits].find(([name, limit]) => type === 'Container' && request(name) > limit);
      if (breach) return breach[0];
    }
  }
  return ranges.length > 0 ? size.overPodLevel : undefined;
}

export function isClaimOutOfRange({ resources }: ClaimSpec, ranges: Limits): boolean {
  const storage = resources.requests.get('storage') ?? 0n;
  return ranges.some(
    ({ type, min, max }) =>
      type === 'PersistentVolumeClaim' &&
      (storage < (min.get('storage') ?? 0n) || storage > (max.get('storage') ?? storage)),
  );
}
