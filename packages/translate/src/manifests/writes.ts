// What a delivery tool asks of the API server when it syncs rendered manifests.
import type { LiveObjects } from './live.js';
import { idOf, type KubeObject } from './objects.js';

/** An object with no namespace is in the default one of the check. */
export type Write =
  /** `base` is its manifest before the change. */
  | { verb: 'apply'; object: KubeObject; base?: KubeObject | undefined }
  /** Deletes what has its name, and makes it anew. `isEarly` if that comes before the other writes. */
  | { verb: 'replace'; object: KubeObject; isEarly?: boolean }
  /** Of `object`, these read only the kind and the name. */
  | { verb: 'edit'; object: KubeObject; edit: (current: KubeObject) => KubeObject }
  | { verb: 'delete'; object: KubeObject };

const listed = ({ metadata }: KubeObject, annotation: string): string[] | undefined =>
  metadata.annotations?.[annotation]
    ?.toString()
    .split(',')
    .map((entry: string) => entry.trim());

const hooksOf = (object: KubeObject): string[] | undefined =>
  listed(object, 'argocd.argoproj.io/hook') ?? listed(object, 'helm.sh/hook');

/** The tool leaves such an object in the cluster when its manifest is gone. */
const isKept = (object: KubeObject): boolean =>
  hooksOf(object) !== undefined ||
  listed(object, 'helm.sh/resource-policy')?.includes('keep') === true ||
  listed(object, 'argocd.argoproj.io/sync-options')?.includes('Prune=false') === true ||
  listed(object, 'kustomize.toolkit.fluxcd.io/prune')?.includes('disabled') === true;

/** The tool deletes such an object and makes it anew, where a patch is refused. */
export const isForced = (object: KubeObject): boolean =>
  listed(object, 'argocd.argoproj.io/sync-options')?.includes('Force=true') === true ||
  listed(object, 'kustomize.toolkit.fluxcd.io/force')?.includes('enabled') === true;

/** `idleHooks` are those that this sync does not run: tests, and hooks of other events. */
export function writesOf(
  manifests: readonly KubeObject[],
  baseManifests: readonly KubeObject[],
  live: LiveObjects,
  namespace: string,
): { writes: Write[]; idleHooks: string[] } {
  for (const object of [...baseManifests, ...manifests])
    if (object.kind === 'CustomResourceDefinition') live.catalog.define(object, false);
  // Of an object that is there twice, kubectl applies the later one last.
  const byId = (objects: readonly KubeObject[]): Map<string, KubeObject> =>
    new Map(objects.map((object) => [idOf(live.placed(object, namespace)), object]));
  const [wanted, base] = [byId(manifests), byId(baseManifests)];
  const isInstalled = ([id, object]: [string, KubeObject]): boolean =>
    object.kind !== 'Namespace' && !hooksOf(object) && live.get(id) !== undefined;
  const event = base.size > 0 || [...wanted].some(isInstalled) ? 'upgrade' : 'install';
  const [early, later] = [
    [`pre-${event}`, 'PreSync'],
    [`post-${event}`, 'Sync', 'PostSync'],
  ];
  const writes: Write[] = [];
  const idleHooks: string[] = [];
  for (const [id, object] of wanted) {
    const hooks = hooksOf(object);
    const isEarly = hooks?.some((hook) => early.includes(hook)) ?? false;
    if (!hooks) writes.push({ verb: 'apply', object, base: base.get(id) });
    else if (isEarly || hooks.some((hook) => later.includes(hook))) writes.push({ verb: 'replace', object, isEarly });
    else idleHooks.push(id);
  }
  for (const [id, object] of base) if (!wanted.has(id) && !isKept(object)) writes.push({ verb: 'delete', object });
  return { writes, idleHooks };
}
