import { addTo, at, getOrAdd, selects } from '@planproof/kernel';
import type { Labels, Requirement } from '../read/parts.js';

export { selects };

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
