import type { $ZodShape, $ZodType } from 'zod/v4/core';
import type { Document, Path } from './document.js';
import { definitionOf, isMapping, matchWord, resolve } from './shape.js';

const TRUTH = new Map([
  ...['true', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', 'no', 'off'].map((word) => [word, false] as const),
]);
// No leading zero and no group of three decimals: `010` and `1.000` mean different numbers to different people.
const PLAIN_NUMBER = /^\s*[+-]?(0|[1-9]\d*)(\.\d{1,2})?\s*$/;

const toBoolean = (value: unknown): unknown =>
  typeof value === 'string' ? (TRUTH.get(value.trim().toLowerCase()) ?? value) : value;

type Checked = { value?: unknown; issues?: unknown };
const check = (schema: $ZodType, value: unknown): Checked => schema['~standard'].validate(value) as Checked;

/** What a key with no value means. It stays null, and so is refused, where "none" and "the default" differ. */
function readBlank(schema: $ZodType): unknown {
  if (!check(schema, null).issues) return null;
  const { type } = definitionOf(resolve(schema, null));
  const absent = check(schema, undefined);
  if (!absent.issues) return Array.isArray(absent.value) && absent.value.length > 0 ? null : undefined;
  return type === 'array' ? [] : type === 'object' ? {} : null;
}

/**
 * The document's value as a careful person would have typed it. Each change has only one possible meaning;
 * anything else is left as it is, for the schema to refuse.
 */
export function loosen(root: $ZodType, document: Document): unknown {
  const path: PropertyKey[] = [];

  const readChild = (schema: $ZodType, value: unknown, key: PropertyKey): unknown => {
    path.push(key);
    const result = read(schema, value);
    path.pop();
    return result;
  };

  const readMapping = (shape: $ZodShape, mapping: Record<string, unknown>): unknown => {
    const result = { ...mapping };
    const typedKeys = Object.keys(mapping);
    for (const typed of typedKeys) {
      const key = Object.hasOwn(shape, typed) ? typed : matchWord(typed, Object.keys(shape));
      if (key === undefined) continue;
      if (key !== typed) {
        // A second spelling of one key stays, and is refused.
        if (Object.hasOwn(mapping, key) || matchWord(key, typedKeys) !== typed) continue;
        delete result[typed];
      }
      const schema = shape[key] as $ZodType;
      const value = mapping[typed] === null ? readBlank(schema) : readChild(schema, mapping[typed], typed);
      if (value === undefined) delete result[key];
      else result[key] = value;
    }
    return result;
  };

  const read = (wrapped: $ZodType, value: unknown): unknown => {
    const schema = resolve(wrapped, value);
    const definition = definitionOf(schema);
    switch (definition.type) {
      case 'object':
        return isMapping(value) ? readMapping(definition.shape, value) : value;
      case 'record':
        if (!isMapping(value)) return value;
        return Object.fromEntries(
          Object.entries(value).map(([key, item]) => [key, readChild(definition.valueType, item, key)]),
        );
      case 'array':
        return Array.isArray(value) ? value.map((item, index) => readChild(definition.element, item, index)) : value;
      case 'enum':
      case 'literal': {
        const choices = schema._zod.values as Set<unknown>;
        if (choices.has(value)) return value;
        return matchWord(value, choices) ?? [toBoolean(value), toNumber(value)].find((it) => choices.has(it)) ?? value;
      }
      case 'boolean':
        return toBoolean(value);
      case 'number':
        return toNumber(value);
      case 'string':
        return toText(value, path, document);
      case 'union': {
        if (typeof value !== 'string' || !check(schema, value).issues) return value;
        const readings = definition.options.map((option) => read(option, value));
        return readings.find((reading) => !check(schema, reading).issues) ?? value;
      }
      default:
        return value;
    }
  };

  return document.value === null && definitionOf(resolve(root, {})).type === 'object' ? {} : read(root, document.value);
}

const toNumber = (value: unknown): unknown =>
  typeof value === 'string' && PLAIN_NUMBER.test(value) ? Number(value) : value;

function toText(value: unknown, path: Path, document: Document): unknown {
  if (typeof value !== 'number' && typeof value !== 'boolean') return value;
  return document.typedAt(path) ?? (Number.isSafeInteger(value) ? String(value) : value);
}
