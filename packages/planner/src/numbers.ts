export const sum = <T>(items: readonly T[], measure: (item: T) => number): number =>
  items.reduce((total, item) => total + measure(item), 0);

export const largest = <T>(items: readonly T[], measure: (item: T) => number): number =>
  items.reduce((found, item) => Math.max(found, measure(item)), -Infinity);
