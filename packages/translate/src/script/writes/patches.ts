// The three types of `kubectl patch`.
import { differ } from '../../manifests/differences.js';
import { mergePatch } from '../../manifests/merge.js';
import { childOf, copyOf, isFields, type Json, type KubeObject, valueAt } from '../../manifests/objects.js';
import { Unaccounted } from '../unaccounted.js';

// A patch can hold a secret, so no message quotes it.
const refused = (): Unaccounted => new Unaccounted('script-argument', '--patch');

/** RFC 7386: a list is replaced whole. */
function jsonMerged(target: Json, patch: Json): Json {
  if (!isFields(patch)) return copyOf(patch);
  const fields = new Map(Object.entries(isFields(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) fields.delete(key);
    else fields.set(key, jsonMerged(fields.get(key), value));
  }
  return Object.fromEntries(fields);
}

/** RFC 6902, but for `move` and `copy`. The server refuses the whole patch if one operation fails. */
function runOperation(object: KubeObject, { op, path, value }: Json): void {
  if (typeof path !== 'string' || !path.startsWith('/') || (op !== 'remove' && value === undefined)) throw refused();
  const keys = path
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  const key = keys.pop() ?? '';
  const holder = valueAt(object, keys);
  const exists = childOf(holder, key) !== undefined;
  if (typeof holder !== 'object' || holder === null || key === '__proto__' || (op !== 'add' && !exists))
    throw refused();
  if (op === 'test' && !differ(holder[key], value)) return;
  if (!['add', 'replace', 'remove'].includes(op)) throw refused();
  if (Array.isArray(holder)) {
    const position = key === '-' ? holder.length : Number(key);
    if (!/^(-|0|[1-9]\d*)$/.test(key) || position > holder.length) throw refused();
    holder.splice(position, op === 'add' ? 0 : 1, ...(op === 'remove' ? [] : [copyOf(value)]));
  } else if (op === 'remove') delete holder[key];
  else holder[key] = copyOf(value);
}

const hasDirective = (value: Json): boolean =>
  typeof value === 'object' &&
  value !== null &&
  Object.entries(value).some(([key, child]) => key.startsWith('$') || hasDirective(child));

/** It may change `object`. */
export function patched(object: KubeObject, patch: Json, type = 'strategic'): KubeObject {
  const {
    apiVersion,
    kind,
    metadata: { name, namespace },
  } = object;
  let result = object;
  if (type === 'json' && Array.isArray(patch) && patch.every(isFields))
    for (const one of patch) runOperation(result, one);
  else if (type === 'merge' && isFields(patch)) result = jsonMerged(object, patch);
  else if (type === 'strategic' && isFields(patch) && !hasDirective(patch)) result = mergePatch(object, copyOf(patch));
  else throw refused();
  const { metadata } = result;
  if (
    differ([apiVersion, kind, name, namespace], [result.apiVersion, result.kind, metadata?.name, metadata?.namespace])
  )
    throw refused();
  return result;
}
