import { pathOf, readCluster } from '@planproof/cluster';
import { toSnapshot } from '@planproof/snapshot';
import type { Lab } from '@planproof/testkit/lab';

/** The lab loads no ConfigMap, and no pod can be replaced without those that it mounts. These are empty. */
export async function createMissingConfigMaps(lab: Lab): Promise<void> {
  const objects: unknown[] = [];
  await readCluster(lab.cluster, (object) => objects.push(object));
  const lacks = toSnapshot(objects).shapes.flatMap((shape) => shape.lacks ?? []);
  for (const object of new Set(lacks.map((lack) => lack.object))) {
    const [kind, namespace, name] = object?.split('/') ?? [];
    if (kind !== 'configmap') continue;
    await lab.call({ method: 'POST', path: pathOf('ConfigMap', { namespace }), body: { metadata: { name } } });
  }
}
