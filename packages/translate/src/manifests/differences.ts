// The fields in which two stored objects differ.
import { parseQuantity } from '@planproof/snapshot';
import { isQuantityAt } from './defaults.js';
import { childOf, isFields, type Json, type KubeObject, type Path } from './objects.js';

function isSameAmount(before: Json, after: Json): boolean {
  const amount = parseQuantity(String(before));
  return amount !== undefined && amount === parseQuantity(String(after));
}

const hasSameNames = (before: Json[], after: Json[]): boolean =>
  before.length === after.length && before.every((item, index) => item?.name === after[index]?.name);

/** With `bySpelling`, `1Gi` differs from `1073741824`. */
export function differences(before: Json, after: Json, path: Path = [], bySpelling = false): Path[] {
  if (before === after) return [];
  const within = (key: string | number): Path[] =>
    differences(childOf(before, key), childOf(after, key), [...path, key], bySpelling);
  if (isFields(before) && isFields(after))
    return [...new Set([...Object.keys(after), ...Object.keys(before)])].flatMap(within);
  if (Array.isArray(before) && Array.isArray(after) && hasSameNames(before, after))
    return [...after.keys()].flatMap(within);
  return !bySpelling && isQuantityAt(path.at(-2), path.at(-1)) && isSameAmount(before, after) ? [] : [path];
}

export const differ = (before: Json, after: Json): boolean => differences(before, after).length > 0;

/** The server or a delivery tool sets these labels and annotations, whatever the manifest says. */
const SET_BY_TOOLS =
  /^((\w+\.toolkit\.fluxcd|argocd\.argoproj)\.io\/|meta\.helm\.sh\/|(deployment|kubectl)\.kubernetes\.io\/|deprecated\.daemonset\.|app\.kubernetes\.io\/(managed-by|instance)$|kubernetes\.io\/(change-cause|metadata\.name)$)/;

function comparable({ apiVersion, kind, status, metadata, ...body }: KubeObject): Json {
  const usersOwn = (map: Json = {}): Json =>
    Object.fromEntries(Object.entries(map).filter(([key]) => !SET_BY_TOOLS.test(key)));
  const { labels, annotations, finalizers, ownerReferences } = metadata;
  return {
    metadata: { labels: usersOwn(labels), annotations: usersOwn(annotations), finalizers, ownerReferences },
    ...body,
  };
}

/** A StatefulSet and a DaemonSet compare their templates as text: EqualRevision in pkg/controller/history. */
export const changedFields = (before: KubeObject, after: KubeObject): Path[] =>
  differences(comparable(before), comparable(after), [], /^(StatefulSet|DaemonSet)$/.test(after.kind));
