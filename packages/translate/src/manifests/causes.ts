// Which manifest, and which field of it, most likely causes a finding. It changes no result.
import type { Failure, Unknown } from '@planproof/kernel';
import { childOf, type Json, type KubeObject, type Path, valueAt } from './objects.js';
import { changesObject, type Written } from './written.js';

export interface Cause {
  /** The very object that was given: in the manifests or, if it is deleted, in the base. */
  manifest: KubeObject;
  path: Path;
}

type Finding = Pick<Failure, 'object' | 'name' | 'related' | 'field'> &
  Partial<Pick<Failure, 'reason'> & Pick<Unknown, 'trigger'>>;

/** The fields that bear on a finding, the likeliest first. */
const FIELDS: Record<string, string> = {
  'no-room': 'resources replicas containers maxUnavailable nodeSelector affinity',
  preempts: 'resources replicas priorityClassName',
  'no-node': 'nodeSelector affinity tolerations topologySpreadConstraints ports volumes replicas',
  'quota-exceeded': 'resources replicas hard containers',
  'quota-needs-value': 'resources containers hard',
  'limit-range': 'resources limits',
  'not-admitted': 'priorityClassName runtimeClassName securityContext volumes labels',
  'not-replaceable': 'hard limits labels',
  'no-ready-pod': 'strategy updateStrategy template',
  'below-minimum': 'minAvailable maxUnavailable replicas strategy template',
  'scale-to-zero': 'replicas',
  autoscaler: 'replicas',
  'no-endpoint': 'selector targetPort ports labels template',
  'lost-target': 'ports backend defaultBackend rules scaleTargetRef',
  'missing-port': 'readinessProbe startupProbe ports',
  'bad-image': 'image',
  'digest-required': 'image',
};

function pathTo(value: Json, text: string, path: Path = []): Path | undefined {
  if (value === text) return path;
  if (typeof value !== 'object' || value === null) return undefined;
  for (const [key, inner] of Object.entries(value)) {
    const found =
      key === 'labels' || key === 'selector'
        ? undefined
        : pathTo(inner, text, [...path, Array.isArray(value) ? Number(key) : key]);
    if (found) return found;
  }
  return undefined;
}

/** Others' items can stand in a merged list, so an item is found by its name. */
function inManifest({ after, write }: Written, path: Path): Path {
  const found: Path = [];
  for (const [depth, key] of path.entries()) {
    const [name, list] = [childOf(valueAt(after, path.slice(0, depth + 1)), 'name'), valueAt(write.object, found)];
    found.push(
      typeof key === 'number' && name && Array.isArray(list) ? list.findIndex((item) => item?.name === name) : key,
    );
  }
  return found;
}

export function causeFinder(written: readonly Written[]): (finding: Finding) => Cause | undefined {
  const changed = new Map(
    written.filter((one) => one.refusal ?? one.unknown ?? changesObject(one)).map((one) => [one.id, one]),
  );
  const governing = [...changed.values()].filter(({ id }) =>
    /^(quota|limitrange|namespace|\w+class|horizontalpodautoscaler)\//.test(id),
  );
  return ({ object, reason, trigger, name, field, related = [] }) => {
    const needed = reason === 'missing-reference' ? related[0] : trigger === 'unseen-reference' ? name : undefined;
    const isNear = ({ id }: Written): boolean => /^\w+class\//.test(id) || id.split('/')[1] === object.split('/')[1];
    const named = (field === 'template' || field === 'pods' ? [...related, object] : [object, ...related]).flatMap(
      (id) => changed.get(id) ?? [],
    );
    // What the change takes away is the cause, and not the workload that still needs it.
    const suspects = [
      ...(needed && changed.has(needed) ? [changed.get(needed) as Written] : []),
      ...named,
      ...governing.filter(isNear),
    ];
    const [first] = suspects;
    if (!first) return undefined;
    const manifest = first.write.object;
    if (first.refusal) return { manifest, path: first.refusal.path };
    if (needed) {
      const [key, neededName = ''] = [reason && name, needed.split('/').at(-1)];
      const path =
        first.id === needed
          ? undefined
          : (pathTo(manifest.spec, key ?? neededName) ?? pathTo(manifest.spec, neededName));
      return { manifest, path: path ? ['spec', ...path] : ['metadata', 'name'] };
    }
    for (const key of FIELDS[reason ?? trigger ?? '']?.split(' ') ?? []) {
      for (const suspect of suspects) {
        const path = suspect.paths.find(
          (one) => one.includes(key) && (one[0] !== 'metadata' || suspect.id.startsWith('namespace/')),
        );
        if (path) return { manifest: suspect.write.object, path: inManifest(suspect, path) };
      }
    }
    return {
      manifest,
      path: inManifest(first, first.paths.find(([top]) => top !== 'metadata') ?? ['metadata', 'name']),
    };
  };
}
