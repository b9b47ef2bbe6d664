// Manifests as the goal of a plan, for `propose --manifests`. A plan can set only counts and images.
import { type GoalEntry, goalEntrySchema } from '@planproof/kernel';
import { LiveObjects } from './live.js';
import { fieldName, idOf, type KubeObject, type Path, valueAt } from './objects.js';
import { writesOf } from './writes.js';
import { changesObject, Server, type Written } from './written.js';

/** A change in the manifests that no goal can express. It names fields, never their values, which may be secret. */
export interface OtherChange {
  /** `changed`: these fields differ. `absent`: the cluster's objects do not hold it. `removed`: only the base does. */
  cause: 'changed' | 'absent' | 'removed' | 'repeated';
  /** Such as `configmap/shop/settings`. */
  object: string;
  fields: string[];
}

export interface ManifestInput {
  manifests: Iterable<object>;
  /** The cluster's objects, as the API server gives them. */
  live: Iterable<object> | LiveObjects;
  /** The manifests before the change. They stand for the live objects of a kind that `live` has none of. */
  base?: Iterable<object> | undefined;
  /** For manifests that name none. */
  namespace?: string | undefined;
}

/** The goal entry for a changed field, if it is a workload's count or one of its images. */
function entryFor({ id, before, after, write }: Written, path: Path): GoalEntry | undefined {
  const [, kind, name] = /^(deployment|statefulset)\/(.*)$/.exec(id) ?? [];
  if (kind === undefined) return undefined;
  const change = { [kind]: name, field: path.at(-1), from: valueAt(before, path), to: valueAt(after, path) };
  // A count that a removed line resets is seldom meant.
  if (path.join('.') === 'spec.replicas' && valueAt(write.object, path) !== undefined)
    return goalEntrySchema.safeParse(change).data;
  if (!/^spec\.template\.spec\.(containers|initContainers)\.\d+\.image$/.test(path.join('.'))) return undefined;
  return goalEntrySchema.safeParse({ ...change, container: valueAt(after, [...path.slice(0, -1), 'name']) }).data;
}

/** Turns changed replicas and images into a goal, and names every other change. The goal is whole only if there is none. */
export function goalFromManifests(input: ManifestInput): { goal: GoalEntry[]; otherChanges: OtherChange[] } {
  const { namespace = 'default' } = input;
  const live = input.live instanceof LiveObjects ? input.live : new LiveObjects();
  if (!(input.live instanceof LiveObjects)) for (const object of input.live) live.add(object);
  const manifests = [...input.manifests] as KubeObject[];
  const { writes } = writesOf(manifests, [...(input.base ?? [])] as KubeObject[], live, namespace);
  const goal: GoalEntry[] = [];
  const otherChanges: OtherChange[] = [];
  const seen = new Set<string>();
  for (const object of manifests.map((one) => idOf(live.placed(one, namespace)))) {
    if (seen.has(object)) otherChanges.push({ cause: 'repeated', object, fields: [] });
    seen.add(object);
  }
  for (const written of new Server(live, namespace).sync(writes)) {
    const { id: object, before, after, paths, refusal } = written;
    const fields = paths.flatMap((path) => {
      const entry = entryFor(written, path);
      if (entry) goal.push(entry);
      return entry ? [] : [fieldName(path, after, before)];
    });
    if (refusal && before) fields.push(fieldName(refusal.path, written.write.object));
    if (fields.length > 0) otherChanges.push({ cause: 'changed', object, fields });
    else if (refusal || (paths.length === 0 && changesObject(written)))
      otherChanges.push({ cause: after || refusal ? 'absent' : 'removed', object, fields });
  }
  return { goal, otherChanges };
}
