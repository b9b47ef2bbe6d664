import { KINDS, type Kind, MANIFEST_KINDS, REFERENCED_KINDS } from '@planproof/cluster';
import { CONTAINER_LISTS, RESTARTED_AT } from './fields.js';
import { DEFAULT_LEASE_NAMESPACE, LEASE } from './lease.js';

export interface RbacOptions {
  /** Of the service account. */
  namespace?: string | undefined;
  leaseNamespace?: string | undefined;
}

const DEFAULT_NAMESPACE = 'planproof';
const RBAC = 'rbac.authorization.k8s.io/v1';
const ADMISSION = 'admissionregistration.k8s.io/v1';

function readRules(leftOut: Kind[] = []): object[] {
  const groups = new Map<string, string[]>();
  for (const { apiVersion, resource } of (Object.keys(KINDS) as Kind[])
    .filter((kind) => !leftOut.includes(kind))
    .map((kind) => KINDS[kind])) {
    const group = apiVersion.replace(/\/?[^/]+$/, '');
    groups.set(group, [...(groups.get(group) ?? []), resource]);
  }
  return [...groups].map(([group, resources]) => ({ apiGroups: [group], resources, verbs: ['get', 'list', 'watch'] }));
}

function grant(account: { name: string; namespace: string }, rules: object[], namespace?: string): object[] {
  const kind = namespace ? 'Role' : 'ClusterRole';
  const metadata = { name: account.name, ...(namespace && { namespace }) };
  const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind, name: account.name };
  return [
    { apiVersion: RBAC, kind, metadata, rules },
    { apiVersion: RBAC, kind: `${kind}Binding`, metadata, roleRef, subjects: [{ kind: 'ServiceAccount', ...account }] },
  ];
}

const identity = (account: { name: string; namespace: string }): object[] => [
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: account.namespace } },
  { apiVersion: 'v1', kind: 'ServiceAccount', metadata: account },
];

/** A service account that may read what a verdict depends on: no Secret, and no write. */
export function readerManifests({ namespace = DEFAULT_NAMESPACE }: RbacOptions = {}): object[] {
  const account = { name: 'planproof-reader', namespace };
  return [...identity(account), ...grant(account, readRules())];
}

/** A service account that may make the operations' writes, and a policy that confines it to their fields. */
export function executorManifests(options: RbacOptions = {}): object[] {
  const { namespace = DEFAULT_NAMESPACE, leaseNamespace = DEFAULT_LEASE_NAMESPACE } = options;
  const account = { name: 'planproof-executor', namespace };
  const patched = [
    { apiGroups: [''], resources: ['nodes'] },
    { apiGroups: ['apps'], resources: ['deployments', 'statefulsets'] },
  ];
  const writeRules = [
    ...patched.map((rule) => ({ ...rule, verbs: ['patch'] })),
    { apiGroups: [''], resources: ['pods/eviction'], verbs: ['create'] },
  ];
  const leaseRule = {
    apiGroups: ['coordination.k8s.io'],
    resources: ['leases'],
    resourceNames: [LEASE.name],
    verbs: ['get', 'update'],
  };
  const metadata = { name: account.name };
  const policy = {
    failurePolicy: 'Fail',
    matchConstraints: {
      resourceRules: patched.map((rule) => ({ ...rule, apiVersions: ['*'], operations: ['UPDATE'] })),
    },
    matchConditions: [
      {
        name: 'executor',
        expression: `request.userInfo.username == 'system:serviceaccount:${namespace}:${account.name}'`,
      },
    ],
    variables: [
      { name: 'new', expression: 'dyn(object)' },
      { name: 'old', expression: 'dyn(oldObject)' },
    ],
    validations: validations(),
  };
  // The policy comes first, so that the rights never stand without it.
  return [
    { apiVersion: ADMISSION, kind: 'ValidatingAdmissionPolicy', metadata, spec: policy },
    {
      apiVersion: ADMISSION,
      kind: 'ValidatingAdmissionPolicyBinding',
      metadata,
      spec: { policyName: account.name, validationActions: ['Deny'] },
    },
    ...identity(account),
    ...grant(account, [...readRules([...REFERENCED_KINDS, ...MANIFEST_KINDS]), ...writeRules]),
    // RBAC cannot limit `create` to one name, so the Lease is made here.
    { apiVersion: LEASE.apiVersion, kind: 'Lease', metadata: { name: LEASE.name, namespace: leaseNamespace } },
    ...grant(account, [leaseRule], leaseNamespace),
  ];
}

/** CEL: two maps are equal but for these keys. Naming what may change also confines fields that Kubernetes adds later. */
function sameExcept(now: string, before: string, keys: readonly string[]): string {
  const isFree = `k in [${keys.map((key) => `'${key}'`).join(', ')}]`;
  return `${now}.all(k, ${isFree} || (k in ${before} && ${now}[k] == ${before}[k])) && ${before}.all(k, ${isFree} || k in ${now})`;
}

function validations(): { expression: string; message: string }[] {
  const both = (path: string): [string, string] => [`variables.new.${path}`, `variables.old.${path}`];
  const onlyImages = (list: string): string => {
    const [now, before] = both(`spec.template.spec.?${list}.orValue([])`);
    const names = `${now}.map(c, c.name) == ${before}.map(c, c.name)`;
    return `${names} && ${now}.all(c, ${before}.all(o, o.name != c.name || (${sameExcept('c', 'o', ['image'])})))`;
  };
  const onWorkloads = [
    sameExcept(...both('spec'), ['replicas', 'template']),
    sameExcept(...both('spec.template.metadata'), ['annotations']),
    sameExcept(...both('spec.template.metadata.?annotations.orValue({})'), [RESTARTED_AT]),
    sameExcept(...both('spec.template.spec'), CONTAINER_LISTS),
    ...CONTAINER_LISTS.map(onlyImages),
  ];
  const isNode = "request.resource.resource == 'nodes'";
  return [
    {
      expression: sameExcept(...both('metadata'), ['generation', 'managedFields', 'resourceVersion']),
      message: "planproof's executor may not change metadata",
    },
    {
      expression: `!(${isNode}) || (${sameExcept(...both('?spec.orValue({})'), ['unschedulable'])})`,
      message: "planproof's executor may only cordon and uncordon a node",
    },
    ...onWorkloads.map((condition) => ({
      expression: `${isNode} || (${condition})`,
      message: "planproof's executor may change only the replicas, images and restart time of a workload",
    })),
  ];
}
