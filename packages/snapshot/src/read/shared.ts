import { getOrAdd, inKeyOrder } from '@planproof/kernel';
import type { Raw } from './pod-spec.js';

/** A key of `a` that is undefined counts as absent, and `b` has none such. */
function isSameJson(a: Raw, b: Raw): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a)) {
    if (!Array.isArray(b) || a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) if (!isSameJson(a[index], b[index])) return false;
    return true;
  }
  let keys = 0;
  for (const key in a) {
    if (a[key] === undefined) continue;
    if (!isSameJson(a[key], b[key])) return false;
    keys++;
  }
  for (const _ in b) keys--;
  return keys === 0 && !Array.isArray(b);
}

interface Shared<Value> {
  copy: unknown;
  value: Value;
}

/** Reads equal parts of objects once, and gives them the same value. Most equal the one just before. */
export class SharedValues<Value> {
  private readonly byText = new Map<string, Shared<Value>>();
  private last: Shared<Value> | undefined;

  constructor(private readonly read: (raw: unknown) => Value) {}

  of(raw: unknown): Value {
    if (!this.last || !isSameJson(raw, this.last.copy)) {
      const text = JSON.stringify(inKeyOrder(raw));
      // JSON writes NaN and Infinity as null, which would read as a missing field.
      if (text.includes('null')) this.read(raw);
      this.last = getOrAdd(this.byText, text, () => {
        // The caller can change its object before the next call.
        const copy = JSON.parse(text);
        return { copy, value: this.read(copy) };
      });
    }
    return this.last.value;
  }
}
