// Which fields of a live object an apply may remove: those that the same tool set before.
import { copyOf, type Fields, isFields, type Json, type KubeObject, listOf } from './objects.js';

/** The `fieldsV1` of a managed fields entry: `f:NAME` for a field, `k:{KEYS}` for a list item, `.` for the item itself. */
export type FieldSet = { [member: string]: FieldSet | undefined };

/** For kubectl and Helm 3, the manifest that was applied before. For server-side apply, who owns which field. */
export type Ownership =
  { isServerSide: false; applied: Json } | { isServerSide: boolean; own: FieldSet; others: FieldSet[] };

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** These apply an object. Others that use server-side apply, such as a secret reloader, set a few fields of it. */
const DELIVERY_TOOLS = /^(kubectl|helm|helm-controller|kustomize-controller|argocd-.*|kapp.*|pulumi.*|Terraform)$/;

export function lastAppliedOf({ metadata }: KubeObject): Json {
  const text = metadata.annotations?.[LAST_APPLIED];
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

const sizeOf = ({ fieldsV1 }: Fields): number => JSON.stringify(fieldsV1).length;

const managersOf = ({ metadata }: KubeObject): Fields[] =>
  listOf(metadata.managedFields).filter((entry) => isFields(entry?.fieldsV1));

function applierAmong(managers: Fields[]): Fields | undefined {
  const [largest] = managers.filter(({ subresource }) => !subresource).sort((a, b) => sizeOf(b) - sizeOf(a));
  const appliers = managers.filter(({ operation, subresource }) => operation === 'Apply' && !subresource);
  return appliers.find(({ manager }) => DELIVERY_TOOLS.test(manager)) ?? appliers.find((one) => one === largest);
}

/** By server-side apply alone. With kubectl's annotation, a server-side apply first moves fields between managers. */
export const isAppliedBy = (live: KubeObject, manager: string): boolean =>
  applierAmong(managersOf(live))?.manager === manager && lastAppliedOf(live) === undefined;

/**
 * The tool that last applied the object is taken to apply it again. Where the object does not say which that was,
 * a field goes if `base` or kubectl's annotation has it: another tool can have taken over since the annotation.
 * The list is empty if nothing says what was applied before.
 */
export function ownershipsOf(live: KubeObject, base: KubeObject | undefined): Ownership[] {
  const managers = managersOf(live);
  const applier = applierAmong(managers);
  if (applier) {
    const others = managers.filter((other) => other !== applier).map(({ fieldsV1 }) => fieldsV1);
    return [{ isServerSide: true, own: applier.fieldsV1, others }];
  }
  const helm = managers.find(({ manager }) => /^helm(-controller)?$/.test(manager));
  if (helm && !base) return [{ isServerSide: false, own: helm.fieldsV1, others: [] }];
  const manifests = helm ? [base] : [lastAppliedOf(live), base];
  return manifests.filter(isFields).map((applied) => ({ isServerSide: false, applied }));
}

/** As if the tool had set all of the object, but for what the server, an autoscaler or `rollout restart` sets. */
export function wholeOwnership({ metadata, status, ...body }: KubeObject): Ownership {
  const own = copyOf({ ...body, metadata: { labels: metadata.labels, annotations: metadata.annotations } });
  const { spec = {} } = own as Fields;
  const ofServer = `replicas clusterIP clusterIPs ipFamilies ipFamilyPolicy internalTrafficPolicy externalTrafficPolicy
    allocateLoadBalancerNodePorts healthCheckNodePort volumeName storageClassName finalizers`;
  for (const field of ofServer.split(/\s+/)) delete spec[field];
  for (const port of listOf(spec.ports)) delete port.nodePort;
  const template = spec.template?.metadata ?? {};
  delete template.annotations?.['kubectl.kubernetes.io/restartedAt'];
  if (Object.keys(template.annotations ?? {}).length === 0) delete template.annotations;
  return { isServerSide: false, applied: body.kind === 'Namespace' ? { metadata: own.metadata } : own };
}
