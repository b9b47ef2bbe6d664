import { digestOf, type GoalEntry, goalEntrySchema } from '@planproof/kernel';
import type { Fields } from './defaults.js';
import { differences, isFields } from './differences.js';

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
  live: Iterable<object>;
  /** The manifests before the change. An object that is the same in both, and not in `live`, is taken as unchanged. */
  base?: Iterable<object> | undefined;
  /** For manifests that name none. */
  namespace?: string | undefined;
}

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

const valueAt = (value: unknown, ...path: string[]): unknown =>
  path.reduce(
    (inner, key) => (typeof inner === 'object' && inner !== null ? (inner as Fields)[key] : undefined),
    value,
  );

/** Such as `deployment/shop/cart`. The API group tells apart kinds of one name. */
function keyOf(object: object, fallback?: string): string {
  const [kind, name] = [valueAt(object, 'kind'), valueAt(object, 'metadata', 'name')];
  const namespace = valueAt(object, 'metadata', 'namespace') ?? fallback;
  const group = /^(.*\..*)\//.exec(String(valueAt(object, 'apiVersion')))?.[1];
  return [[String(kind).toLowerCase(), group].filter(Boolean).join('.'), namespace, name].filter(Boolean).join('/');
}

function lastAppliedOf(live: object): unknown {
  try {
    return JSON.parse(String(valueAt(live, 'metadata', 'annotations', LAST_APPLIED)));
  } catch {
    return undefined;
  }
}

/** The goal entry for a changed field, if it is a workload's count or one of its images. */
function entryFor(key: string, path: string[], wanted: object, live: object): GoalEntry | undefined {
  const [, kind, name] = /^(deployment|statefulset)\/(.*)$/.exec(key) ?? [];
  if (kind === undefined) return undefined;
  const change = { [kind]: name, field: path.at(-1), from: valueAt(live, ...path), to: valueAt(wanted, ...path) };
  if (path.join('.') === 'spec.replicas') return goalEntrySchema.safeParse(change).data;
  if (!/^spec\.template\.spec\.(containers|initContainers)\.\d+\.image$/.test(path.join('.'))) return undefined;
  return goalEntrySchema.safeParse({ ...change, container: valueAt(live, ...path.slice(0, -1), 'name') }).data;
}

/** `spec.template.spec.containers[app].env` */
function fieldName(path: string[], wanted: object): string {
  const segments = path.map((key, index) => {
    const holder = valueAt(wanted, ...path.slice(0, index));
    return Array.isArray(holder) ? `[${valueAt(holder, key, 'name') ?? key}]` : `.${key}`;
  });
  return segments.join('').slice(1);
}

function changedPaths(wanted: object, live: object, base: object | undefined): string[][] {
  const lastApplied = lastAppliedOf(live);
  const comparable = ({ apiVersion, kind, status, ...fields }: Fields): Fields => fields;
  const kind = String(valueAt(wanted, 'kind'));
  const versions = { wanted: comparable(wanted as Fields), live: comparable(live as Fields) };
  // The annotation can be older than the base, if another tool has taken over since.
  const found = [lastApplied, base].flatMap((applied) =>
    differences({ ...versions, applied: applied ?? lastApplied }, [], { kind, knowsApplied: isFields(lastApplied) }),
  );
  const paths = [...new Map(found.map((path) => [JSON.stringify(path), path])).values()];
  // A manifest that never set a count leaves it to an autoscaler. One that drops its count resets it to 1.
  const setsCount = [wanted, lastApplied, base].some((version) => valueAt(version, 'spec', 'replicas') !== undefined);
  return paths.filter(
    ([first, second]) =>
      (first !== 'metadata' ||
        second === 'labels' ||
        second === 'annotations' ||
        second === 'finalizers' ||
        second === 'ownerReferences') &&
      (setsCount || first !== 'spec' || second !== 'replicas'),
  );
}

/** Turns changed replicas and images into a goal, and names every other change. The goal is whole only if there is none. */
export function goalFromManifests(input: ManifestInput): { goal: GoalEntry[]; otherChanges: OtherChange[] } {
  const namespace = input.namespace ?? 'default';
  const live = new Map([...input.live].map((object) => [keyOf(object), object]));
  const identify = (object: object): string => (live.has(keyOf(object)) ? keyOf(object) : keyOf(object, namespace));
  const base = new Map([...(input.base ?? [])].map((object) => [identify(object), object]));
  const goal: GoalEntry[] = [];
  const otherChanges: OtherChange[] = [];
  const seen = new Set<string>();

  for (const wanted of input.manifests) {
    const object = identify(wanted);
    const [current, before] = [live.get(object), base.get(object)];
    if (seen.has(object)) otherChanges.push({ cause: 'repeated', object, fields: [] });
    else if (current !== undefined) {
      const fields = changedPaths(wanted, current, before).flatMap((path) => {
        const entry = entryFor(object, path, wanted, current);
        if (entry) goal.push(entry);
        return entry ? [] : [fieldName(path, wanted)];
      });
      if (fields.length > 0) otherChanges.push({ cause: 'changed', object, fields });
    } else if (before === undefined || /^(deployment|statefulset)\//.test(object)) {
      otherChanges.push({ cause: 'absent', object, fields: [] });
    } else if (digestOf(before) !== digestOf(wanted)) {
      const paths = differences({ wanted, live: before, applied: before }, [], { kind: '', knowsApplied: true });
      otherChanges.push({ cause: 'changed', object, fields: paths.map((path) => fieldName(path, wanted)) });
    }
    seen.add(object);
  }
  for (const object of base.keys()) if (!seen.has(object)) otherChanges.push({ cause: 'removed', object, fields: [] });
  return { goal, otherChanges };
}
