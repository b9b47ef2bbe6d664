import { addTo, at, getOrAdd } from '@planproof/kernel';
import type { Labels, Requirement } from '../read/parts.js';

const isInteger = (text = ''): boolean => /^[+-]?\d+$/.test(text);

/** k8s.io/apimachinery/pkg/labels/selector.go. */
function holds({ key, operator, values }: Requirement, labels: Labels): boolean {
  const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
  switch (operator) {
    case 'In':
      return value !== undefined && values.includes(value);
    case 'NotIn':
      return value === undefined || !values.includes(value);
    case 'Exists':
      return value !== undefined;
    case 'DoesNotExist':
      return value === undefined;
    case 'Gt':
      return isInteger(value) && isInteger(values[0]) && Number(value) > Number(values[0]);
    case 'Lt':
      return isInteger(value) && isInteger(values[0]) && Number(value) < Number(values[0]);
  }
}

export const selects = (selector: readonly Requirement[], labels: Labels): boolean =>
  selector.every((requirement) => holds(requirement, labels));

/** Finds what a selector selects without a look at everything. */
export class LabelIndex<T extends { labels: Labels }> {
  private byKey: Map<string, Map<string, T[]>> | undefined;

  constructor(private readonly items: readonly T[]) {}

  select(selector: readonly Requirement[]): T[] {
    let candidates = this.items;
    for (const { key, operator, values } of selector) {
      if (operator !== 'In') continue;
      this.byKey ??= this.createIndex();
      const byValue = this.byKey.get(key);
      const lists = [...new Set(values)].map((value) => byValue?.get(value) ?? []);
      if (lists.reduce((total, { length }) => total + length, 0) < candidates.length)
        candidates = lists.length === 1 ? at(lists, 0) : lists.flat();
    }
    return candidates.filter(({ labels }) => selects(selector, labels));
  }

  private createIndex(): Map<string, Map<string, T[]>> {
    const byKey = new Map<string, Map<string, T[]>>();
    for (const item of this.items) {
      for (const [key, value] of Object.entries(item.labels)) {
        const byValue = getOrAdd(byKey, key, () => new Map<string, T[]>());
        addTo(byValue, value, item);
      }
    }
    return byKey;
  }
}
