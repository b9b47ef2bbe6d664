// What an apply makes of a live object. For kubectl and Helm 3: k8s.io/apimachinery/pkg/util/strategicpatch.
// For server-side apply, with conflicts forced as Flux and Argo CD do: sigs.k8s.io/structured-merge-diff/merge/update.go.
import { childOf, type Fields, isBuiltIn, isFields, type Json, type KubeObject, listOf } from './objects.js';
import type { FieldSet, Ownership } from './ownership.js';

/** The lists that are merged item by item, by their holder and name, and the fields that tell the items apart. */
const MERGE_KEYS = new Map<string, string[]>([
  ...['containers', 'initContainers', 'volumes', 'imagePullSecrets', 'resourceClaims', 'schedulingGates'].map(
    (list): [string, string[]] => [`spec.${list}`, ['name']],
  ),
  ...['containers', 'initContainers'].flatMap((holder): [string, string[]][] => [
    [`${holder}.env`, ['name']],
    [`${holder}.ports`, ['containerPort', 'protocol']],
    [`${holder}.volumeMounts`, ['mountPath']],
    [`${holder}.volumeDevices`, ['devicePath']],
  ]),
  ['spec.hostAliases', ['ip']],
  ['spec.topologySpreadConstraints', ['topologyKey', 'whenUnsatisfiable']],
  ['spec.ports', ['port', 'protocol']],
  ['metadata.ownerReferences', ['uid']],
  ['.secrets', ['name']],
  ['.webhooks', ['name']],
]);

/** Unions: a patch keeps only the keys that the manifest has. */
const RETAINS_KEYS = new Set(['strategy', 'volumes', 'resourceClaims']);

/** Server-side apply replaces these whole. */
const ATOMIC = new Set([
  ...['selector', 'labelSelector', 'namespaceSelector', 'objectSelector', 'podSelector', 'nodeSelector', 'roleRef'],
  ...['secretKeyRef', 'configMapKeyRef', 'fieldRef', 'resourceFieldRef'],
  'requiredDuringSchedulingIgnoredDuringExecution',
]);

/** Who has a field: the tool that applies, as a field set or as the value that it applied, and other managers. */
interface Owners {
  applied?: Json;
  own?: FieldSet | undefined;
  others: FieldSet[];
}

interface Place {
  object: KubeObject;
  isServerSide: boolean;
  holder: string;
  name: string;
}

const isOwn = ({ applied, own }: Owners): boolean => applied !== undefined || own !== undefined;

const ownersOfField = ({ applied, own, others }: Owners, key: string): Owners => ({
  applied: childOf(applied, key),
  own: own?.[`f:${key}`],
  others: others.map((set) => set[`f:${key}`]).filter((set) => set !== undefined),
});

const keyOf = (item: Json, keys: string[]): string =>
  keys.map((key) => childOf(item, key) ?? (key === 'protocol' ? 'TCP' : '')).join(' ');

function ownersOfItem({ applied, own, others }: Owners, item: Json, keys: string[]): Owners {
  const isSame = (other: Json): boolean => keyOf(other, keys) === keyOf(item, keys);
  const within = (set: FieldSet = {}): FieldSet | undefined =>
    Object.entries(set).find(([member]) => member.startsWith('k:') && isSame(JSON.parse(member.slice(2))))?.[1];
  return {
    applied: listOf(applied).find(isSame),
    own: within(own),
    others: others.map(within).filter((set) => set !== undefined),
  };
}

/** What is left of a value that the tool gives up. Defaults go with it, and the server fills them in again. */
function leftToOthers(live: Json, owners: Owners, place: Place): Json {
  if (owners.others.length === 0) return undefined;
  if (Array.isArray(live)) return merged(live, keysOf(place) ? [] : live, owners, place);
  if (!isFields(live) || ATOMIC.has(place.name)) return live;
  const within = (key: string): Place => ({ ...place, holder: place.name, name: key });
  return definedFields(Object.keys(live), (key) => leftToOthers(live[key], ownersOfField(owners, key), within(key)));
}

function definedFields(keys: Iterable<string>, fieldOf: (key: string) => Json): Fields {
  const entries = [...keys].map((key) => [key, fieldOf(key)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

const keysOf = ({ object, holder, name }: Place): string[] | undefined =>
  isBuiltIn(object) ? MERGE_KEYS.get(`${holder}.${name}`) : undefined;

function mergedFields(live: Fields, wanted: Fields, owners: Owners, place: Place): Fields {
  const isUnion = !place.isServerSide && RETAINS_KEYS.has(place.name) && Object.keys(wanted).length > 0;
  const keys = new Set([...(isUnion && isBuiltIn(place.object) ? [] : Object.keys(live)), ...Object.keys(wanted)]);
  return definedFields(keys, (key) => {
    const [has, wants, ownersHere] = [childOf(live, key), childOf(wanted, key), ownersOfField(owners, key)];
    const here = { ...place, holder: place.name, name: key };
    if (wants === null && !place.isServerSide) return undefined;
    if (wants !== undefined && wants !== null) return merged(has, wants, ownersHere, here);
    return isOwn(ownersHere) ? leftToOthers(has, ownersHere, here) : has;
  });
}

/** The manifest's items stand in its order. Each of the others stays before the first of them that it came before. */
function mergedItems(live: Json[], wanted: Json[], keys: string[], owners: Owners, place: Place): Json[] {
  const unmatched = new Set(live.keys());
  const ours = wanted.map((item) => {
    const position = [...unmatched].find((index) => keyOf(live[index], keys) === keyOf(item, keys)) ?? -1;
    unmatched.delete(position);
    return { position, value: merged(live[position], item, ownersOfItem(owners, item, keys), place) };
  });
  const foreign = [...unmatched].filter((index) => {
    const ownersHere = ownersOfItem(owners, live[index], keys);
    return !isOwn(ownersHere) || ownersHere.others.some((set) => '.' in set);
  });
  const items: Json[] = [];
  for (const { position, value } of ours) {
    while ((foreign[0] ?? Infinity) < position) items.push(live[foreign.shift() ?? 0]);
    items.push(value);
  }
  return [...items, ...foreign.map((index) => live[index])];
}

function merged(live: Json, wanted: Json, owners: Owners, place: Place): Json {
  const { object, isServerSide, name } = place;
  const isReplaced = isServerSide ? ATOMIC.has(name) : name === 'selector' && object.kind === 'PodDisruptionBudget';
  if (isFields(live) && isFields(wanted) && !isReplaced) return mergedFields(live, wanted, owners, place);
  const keys = Array.isArray(live) && Array.isArray(wanted) && keysOf(place);
  return keys ? mergedItems(live, wanted, keys, owners, place) : wanted;
}

/** The object after the apply, before the server's defaults. */
export function applied(live: KubeObject, wanted: KubeObject, ownership: Ownership): KubeObject {
  const place = { object: wanted, isServerSide: ownership.isServerSide, holder: '', name: '' };
  return merged(live, wanted, { others: [], ...ownership }, place);
}

/** A strategic merge patch with no directives, or for a custom resource a JSON merge patch. Null removes a field. */
export const mergePatch = (current: KubeObject, patch: Fields): KubeObject =>
  // A patch names no keys to retain, so unions merge as any other field.
  patched(current, patch, { object: current, isServerSide: false, holder: '', name: '' });

function patched(live: Json, patch: Json, place: Place): Json {
  if (isFields(patch)) {
    const keys = new Set([...Object.keys(isFields(live) ? live : {}), ...Object.keys(patch)]);
    return definedFields(keys, (key) => {
      const [has, wants] = [childOf(live, key), childOf(patch, key)];
      if (wants === undefined) return has;
      return wants === null ? undefined : patched(has, wants, { ...place, holder: place.name, name: key });
    });
  }
  const keys = Array.isArray(live) && Array.isArray(patch) && keysOf(place);
  if (!keys) return patch;
  const matchOf = (item: Json): Json => live.find((one: Json) => keyOf(one, keys) === keyOf(item, keys));
  const whole = patch.map((item: Json) => patched(matchOf(item), item, place));
  const placeholders = live.map((item: Json) =>
    whole.some((one: Json) => keyOf(one, keys) === keyOf(item, keys))
      ? Object.fromEntries(keys.map((key) => [key, item[key]]))
      : item,
  );
  return mergedItems(placeholders, whole, keys, { others: [] }, place);
}
