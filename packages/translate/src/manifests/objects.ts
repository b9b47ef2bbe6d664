// Kubernetes objects as plain JSON, and the names that a verdict gives them.

/** Nothing but its name has been checked, so each use must allow for anything. */
// biome-ignore lint/suspicious/noExplicitAny: the reader checks all that a verdict depends on.
export type Json = any;
export type Fields = Record<string, Json>;
export type Path = (string | number)[];

export interface KubeObject extends Fields {
  apiVersion: string;
  kind: string;
  metadata: Fields & { name: string; namespace?: string | undefined };
}

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const listOf = (value: unknown): Json[] => (Array.isArray(value) ? value : []);

export const childOf = (value: Json, key: string | number): Json =>
  typeof value === 'object' && value !== null && Object.hasOwn(value, key) ? value[key] : undefined;

export const copyOf = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

export const valueAt = (value: Json, path: Path): Json => path.reduce(childOf, value);

export const groupOf = ({ apiVersion = '' }: { apiVersion?: string }): string =>
  apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));

const OWN_GROUP =
  /^(|apps|batch|policy|autoscaling|extensions|(admissionregistration|apiextensions|apiregistration|certificates|coordination|discovery|events|flowcontrol\.apiserver|networking|node|rbac\.authorization|resource|scheduling|storage)\.k8s\.io)$/;

/** Whether Kubernetes itself serves the object's API group. */
export const isBuiltIn = (object: { apiVersion?: string }): boolean => OWN_GROUP.test(groupOf(object));

const SHORT_KINDS = new Map([
  ['PodDisruptionBudget', 'budget'],
  ['ResourceQuota', 'quota'],
]);

/** Such as `deployment`, or `certificate.cert-manager.io`: custom resources can share the name of a kind. */
export function kindIdOf(object: Pick<KubeObject, 'apiVersion' | 'kind'>): string {
  if (!isBuiltIn(object)) return `${object.kind.toLowerCase()}.${groupOf(object)}`;
  return SHORT_KINDS.get(object.kind) ?? object.kind.toLowerCase();
}

/** Such as `deployment/shop/cart` or `namespace/shop`. */
export function idOf(object: KubeObject): string {
  const { namespace, name } = object.metadata;
  return namespace ? `${kindIdOf(object)}/${namespace}/${name}` : `${kindIdOf(object)}/${name}`;
}

/** Where a built-in kind keeps the template of its pods. */
export function templatePathOf(object: KubeObject): string[] | undefined {
  if (!isBuiltIn(object)) return undefined;
  if (object.kind === 'CronJob') return ['spec', 'jobTemplate', 'spec', 'template'];
  const hasTemplate = /^(Deployment|StatefulSet|DaemonSet|ReplicaSet|ReplicationController|Job)$/.test(object.kind);
  return hasTemplate ? ['spec', 'template'] : undefined;
}

/** Such as `spec.template.spec.containers[app].env`. It holds keys and names, and never a value. */
export function fieldName(path: Path, ...objects: Json[]): string {
  const segments = path.map((key, index) => {
    if (typeof key === 'string') return `.${key}`;
    const names = objects.map((object) => valueAt(object, [...path.slice(0, index + 1), 'name']));
    return `[${names.find((name) => typeof name === 'string') ?? key}]`;
  });
  return segments.join('').slice(1);
}
