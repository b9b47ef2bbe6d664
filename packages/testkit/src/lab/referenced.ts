import type { Json, KubeObject } from '../index.js';

function* configMapsIn(value: Json): Generator<Json> {
  for (const [field, inner] of Object.entries(typeof value === 'object' && value ? value : {})) {
    if (/^configMap(Ref|KeyRef)?$/.test(field)) yield inner;
    else yield* configMapsIn(inner);
  }
}

/** A dump with no ConfigMap, or no ServiceAccount, has left that kind out. These stand in for those that its pods need. */
export function standInsFor(objects: KubeObject[]): KubeObject[] {
  const made = new Map<string, KubeObject>();
  const standIn = (kind: string, namespace: string | undefined, name: string): KubeObject => {
    const id = `${kind}/${namespace}/${name}`;
    const object = made.get(id) ?? { apiVersion: 'v1', kind, metadata: { namespace, name } };
    made.set(id, object as KubeObject);
    return object as KubeObject;
  };
  for (const { metadata, spec } of objects) {
    const pod = spec?.template?.spec;
    if (pod?.serviceAccountName) standIn('ServiceAccount', metadata.namespace, pod.serviceAccountName);
    for (const { name, key, items = key ? [{ key }] : [] } of configMapsIn(pod)) {
      const map = standIn('ConfigMap', metadata.namespace, name);
      for (const item of items) map.data = { ...map.data, [item.key]: '' };
    }
  }
  const dumped = new Set(objects.map(({ kind }) => kind));
  return [...made.values()].filter(({ kind }) => !dumped.has(kind));
}
