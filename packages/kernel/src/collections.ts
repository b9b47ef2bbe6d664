export const sum = <T>(items: readonly T[], measure: (item: T) => number): number =>
  items.reduce((total, item) => total + measure(item), 0);

/** The largest measure; minus infinity for no items. Unlike `Math.max(...)`, it takes a list of any length. */
export const largest = <T>(items: readonly T[], measure: (item: T) => number): number =>
  items.reduce((found, item) => Math.max(found, measure(item)), -Infinity);

export const smallest = <T>(items: readonly T[], measure: (item: T) => number): number =>
  items.reduce((found, item) => Math.min(found, measure(item)), Infinity);

export function getOrAdd<K, V>(map: Map<K, V>, key: K, create: () => V): V {
  const found = map.get(key);
  if (found !== undefined) return found;
  const created = create();
  map.set(key, created);
  return created;
}

export function addTo<K, T>(lists: Map<K, T[]>, key: K, item: T): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

function missing(index: number): never {
  throw new RangeError(`the snapshot points to a missing entry (${index})`);
}

/** Follows one of a snapshot's indexes. */
export const at = <T>(list: readonly T[], index: number): T => list[index] ?? missing(index);

export function removeFrom<T>(list: T[], item: T): void {
  const index = list.indexOf(item);
  if (index >= 0) list.splice(index, 1);
}

/** By code unit, so that no locale takes part. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
