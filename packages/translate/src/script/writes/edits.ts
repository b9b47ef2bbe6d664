// What `kubectl set`, `label`, `annotate` and `rollout restart` make of an object (kubernetes/kubectl, pkg/cmd).
import { type Fields, type KubeObject, listOf, templatePathOf, valueAt } from '../../manifests/objects.js';
import type { KubectlCall } from '../kubectl.js';
import { Unaccounted } from '../unaccounted.js';

/** It may change the object that it is given. */
export type Edit = (object: KubeObject) => KubeObject;

/** Each key with its value, or with null for `KEY-`. A value can be a secret, so no message quotes it. */
function changesOf(pairs: readonly string[], call: KubectlCall): Map<string, string | null> {
  const changes = new Map<string, string | null>();
  for (const pair of pairs) {
    const [, key, value = null] = /^(\w[\w./-]*)(?:=(.*)|-)$/s.exec(pair) ?? [];
    if (key === undefined || changes.has(key)) throw new Unaccounted('script-argument', `${pair.split('=')[0]}`);
    changes.set(key, value);
  }
  if (changes.size === 0) throw new Unaccounted('script-argument', call.name);
  return changes;
}

function templateOf(object: KubeObject): Fields {
  const path = templatePathOf(object);
  if (path === undefined) throw new Unaccounted('script-argument', object.kind);
  return valueAt(object, path);
}

const eachContainer =
  (name: string, change: (container: Fields) => void): Edit =>
  (object) => {
    const { containers, initContainers } = templateOf(object).spec;
    const chosen = [...containers, ...listOf(initContainers)].filter((one) => name === '*' || one.name === name);
    if (chosen.length === 0) throw new Unaccounted('script-argument', name);
    for (const container of chosen) change(container);
    return object;
  };

export function setEnv(call: KubectlCall, pairs: readonly string[]): Edit {
  const changes = changesOf([...call.all('env'), ...pairs], call);
  const entryOf = (name: string, value: string | null | undefined): Fields[] =>
    value === null ? [] : [{ name, ...(value && { value }) }];
  return eachContainer(call.text('containers') ?? '*', (container) => {
    const old = listOf(container.env);
    const added = [...changes].filter(([name]) => !old.some((entry) => entry.name === name));
    container.env = [
      ...old.flatMap((entry) => (changes.has(entry.name) ? entryOf(entry.name, changes.get(entry.name)) : entry)),
      ...added.flatMap(([name, value]) => entryOf(name, value)),
    ];
    if (container.env.length === 0) delete container.env;
  });
}

export function setResources(call: KubectlCall): Edit {
  const amounts = ['requests', 'limits'].flatMap((flag) =>
    (call.text(flag)?.split(',') ?? []).map((pair) => {
      const [, resource, amount] = /^(\w[\w./-]*)=(\d+(?:\.\d+)?(?:m|[kMGT]|[KMGT]i)?)$/.exec(pair) ?? [];
      if (resource === undefined) throw call.badValue(flag);
      return { flag, resource, amount };
    }),
  );
  if (amounts.length === 0) throw new Unaccounted('script-argument', call.name);
  return eachContainer(call.text('containers') ?? '*', (container) => {
    for (const { flag, resource, amount } of amounts) {
      container.resources = { ...container.resources, [flag]: { ...container.resources?.[flag], [resource]: amount } };
    }
  });
}

export const setImage = (container: string, image: string): Edit =>
  eachContainer(container, (one) => {
    one.image = image;
  });

/** `mark` stands for the time, which differs for each restart. */
export const restart =
  (mark: number): Edit =>
  (object) => {
    const template = templateOf(object);
    const annotations = { ...template.metadata?.annotations, restartedAt: `restart ${mark}` };
    template.metadata = { ...template.metadata, annotations };
    return object;
  };

export function setMetadata(call: KubectlCall, pairs: readonly string[]): Edit {
  const field = call.verb === 'label' ? 'labels' : 'annotations';
  const changes = changesOf(pairs, call);
  return (object) => {
    const entries = new Map<string, unknown>(Object.entries(object.metadata[field] ?? {}));
    for (const [key, value] of changes) {
      const isValid = field === 'annotations' || /^([A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?)?$/.test(value ?? '');
      const overwrites = value !== null && (entries.get(key) ?? value) !== value;
      if (!isValid || (overwrites && !call.isOn('overwrite'))) throw new Unaccounted('script-argument', key);
      if (value === null) entries.delete(key);
      else entries.set(key, value);
    }
    object.metadata[field] = Object.fromEntries(entries);
    return object;
  };
}
