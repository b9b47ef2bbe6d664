import { parseQuantity } from '@planproof/snapshot';
import { defaultOf, type Fields, isKeptByCluster, SAME_WHEN_EMPTY } from './defaults.js';

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isAbsent = (value: unknown): boolean =>
  value === undefined || value === null || (Array.isArray(value) && value.length === 0);

/** The server writes `0.5` as `500m`, and `1024Mi` as `1Gi`. */
function isSameAmount(wanted: unknown, live: unknown): boolean {
  const amount = parseQuantity(String(wanted));
  return amount !== undefined && amount === parseQuantity(String(live));
}

const isQuantity = (path: string[]): boolean =>
  /^(limits|requests|hard|overhead)$/.test(path.at(-2) ?? '') || /^(sizeLimit|divisor)$/.test(path.at(-1) ?? '');

/** One field of an object: in the manifest, in the cluster, and in the manifest that was applied before. */
export interface Versions {
  wanted: unknown;
  live: unknown;
  applied: unknown;
}

export interface Comparison {
  kind: string;
  /** Whether `applied` is known. Then a live field that it lacks belongs to someone else, and an apply keeps it. */
  knowsApplied: boolean;
}

const childOf = (value: unknown, key: string | number): unknown =>
  typeof value === 'object' && value !== null && Object.hasOwn(value, key) ? (value as Fields)[key] : undefined;

function fieldDifferences(versions: Versions, path: string[], comparison: Comparison): string[][] {
  const [wanted, live] = [versions.wanted as Fields, versions.live as Fields];
  const holderName = path.findLast((key) => !/^\d+$/.test(key)) ?? '';
  return [...new Set([...Object.keys(wanted), ...Object.keys(live)])].flatMap((key) => {
    const child = { wanted: childOf(wanted, key), live: childOf(live, key), applied: childOf(versions.applied, key) };
    if (isAbsent(child.wanted) && isAbsent(child.live)) return [];
    if (child.wanted === undefined && child.applied === undefined) {
      if (comparison.knowsApplied || isKeptByCluster(comparison.kind, path, key)) return [];
    }
    if (isAbsent(child.wanted) || isAbsent(child.live)) {
      const holder = isAbsent(child.wanted) ? live : wanted;
      if (holder[key] === defaultOf(comparison.kind, holderName, key, holder)) return [];
      if (!SAME_WHEN_EMPTY.has(key)) return [[...path, key]];
      child.wanted ??= {};
      child.live ??= {};
    }
    return differences(child, [...path, key], comparison);
  });
}

/** The paths of the fields that applying the manifest may change. It errs on the side of a difference. */
export function differences(versions: Versions, path: string[], comparison: Comparison): string[][] {
  const { wanted, live, applied } = versions;
  if (isFields(wanted) && isFields(live)) return fieldDifferences(versions, path, comparison);
  if (Array.isArray(wanted) && Array.isArray(live) && wanted.length === live.length) {
    return wanted.flatMap((item, index) => {
      const before = childOf(applied, index);
      // Only items with a name are merged field by field. An apply replaces the others whole.
      const isMerged = childOf(item, 'name') !== undefined && childOf(before, 'name') === childOf(item, 'name');
      const within = { ...comparison, knowsApplied: comparison.knowsApplied && isMerged && !path.includes('volumes') };
      return differences({ wanted: item, live: live[index], applied: before }, [...path, String(index)], within);
    });
  }
  return wanted === live || (isQuantity(path) && isSameAmount(wanted, live)) ? [] : [path];
}
