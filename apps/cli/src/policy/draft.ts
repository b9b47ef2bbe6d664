import { printable } from '@planproof/input';
import { dataVolumesOf, nameOf, policySchema, type Snapshot } from '@planproof/kernel';

type Workload = Snapshot['workloads'][number];

const MAX_CANDIDATES = 25;
/** The labels with which the large providers name a pool that their autoscaler can grow. */
const POOL_LABELS = [
  'karpenter.sh/nodepool',
  'eks.amazonaws.com/nodegroup',
  'cloud.google.com/gke-nodepool',
  'kubernetes.azure.com/agentpool',
];

/** A list that is empty until its reader removes the # before an entry. */
function candidates(key: string, about: string, names: string[], indent = ''): string {
  const sorted = [...new Set(names)].sort();
  const lines = [
    ...about.split('\n').map((line) => `# ${line}`),
    `${key}:`,
    ...sorted.slice(0, MAX_CANDIDATES).map((name) => `  # - ${printable(JSON.stringify(name))}`),
    ...(sorted.length > MAX_CANDIDATES ? [`  # (and ${sorted.length - MAX_CANDIDATES} more)`] : []),
  ];
  return lines.map((line) => indent + line).join('\n');
}

const namespaceOf = ({ object }: Workload): string => object.split('/')[1] ?? '';

/** The default policy, written out, with this cluster's names as comments under the keys where they may belong. */
export function draftPolicy({ workloads, budgets, nodes, shapes }: Snapshot): string {
  const services = workloads.filter(
    ({ kind }) => kind === 'deployment' || kind === 'statefulset' || kind === 'replicaset',
  );
  const namesOf = (objects: { object: string }[]): string[] => objects.map(({ object }) => nameOf(object));
  const namespaces = [...new Set(services.map(namespaceOf))];
  const isOperated = ({ workload }: { workload: number }): boolean => workloads[workload]?.kind === 'other';
  const withBudget = budgets.flatMap(({ members }) => members.flatMap(({ workload }) => workloads[workload] ?? []));
  const defaults = policySchema.parse({});
  const { scratchVolumes } = defaults;
  const movedShapes = workloads
    .filter(({ kind }) => kind !== 'fixed')
    .flatMap(({ groups }) => groups.flatMap(({ pods }) => pods.map(({ shape }) => shapes[shape])));
  const volumes = movedShapes.flatMap((shape) => (shape ? dataVolumesOf(defaults, shape) : []));
  const pools = nodes.flatMap(({ labels }) =>
    POOL_LABELS.filter((key) => key in labels).map((key) => `${key}=${labels[key]}`),
  );

  return `# As it stands, this is the default policy. Remove the # before each entry that you want.
# Workloads are NAMESPACE/NAME, and * matches any text.
apiVersion: planproof/v1
kind: Policy

${candidates('managedNamespaces', 'Where a step may scale, restart or change a workload. To narrow it, remove "*".', namespaces)}
  - "*"

# The nodes that a step may cordon, drain or maintain: names, or selectors such as pool=general.
managedNodes: ["*"]

${candidates(
  'protectedWorkloads',
  'No step may change these. A drain may move their pods.',
  namespaces.filter((name) => name.endsWith('-system')).map((name) => `${name}/*`),
)}

${candidates('criticalWorkloads', 'These must always have a ready pod, whatever a plan accepts. Listed: those with a disruption budget.', namesOf(withBudget.filter(({ kind }) => kind !== 'fixed')))}

${candidates('allowDowntime', 'These may have no ready pod for a time. Listed: those with one replica, which a drain takes down.', namesOf(services.filter(({ replicas }) => replicas === 1)))}

${candidates('allowScaleToZero', 'A step may scale these to zero.', [])}

# These may lose the data on their node, and their claims in a scale-down.
# allowDataLoss: [shop/search]

# The fewest ready pods that a step may leave: a count, or majority for a quorum.
# minReady: {shop/zookeeper: majority}

${candidates('scratchVolumes', 'Volumes that hold nothing of value, by name. The entries in use are those of service meshes.', volumes)}
${scratchVolumes.map((name) => `  - ${name}`).join('\n')}

# Facts that the cluster does not show. Each report lists those that it used.
assume:
${candidates(
  'recreated',
  'Owner kinds whose operator replaces an evicted pod.',
  workloads.flatMap(({ kind, ownerKind }) => (kind === 'other' && ownerKind) || []),
  '  ',
)}
${candidates('handover', 'Budgets that their operator opens once the node is cordoned, such as that of a database primary.', namesOf(budgets.filter(({ members }) => members.some(isOperated))), '  ')}
${candidates('elasticNodes', 'Nodes of which an autoscaler adds more.', pools, '  ')}
${candidates('gitopsPaused', 'Workloads that their GitOps controller will not put back.', namesOf(services.filter(({ gitops }) => gitops)), '  ')}

# When apply needs a person: any of always, drain, critical, scale-down, image.
approvalRequiredFor: [always]

${candidates('approvers', 'With an entry, only its SSH signature approves a plan. Each is an allowed-signers line: NAME KEY-TYPE KEY.', [])}

limits:
  # maxReplicas: ${2 * services.reduce((most, { replicas }) => Math.max(most, replicas), 5)}
  # maxUnschedulableNodes: ${Math.ceil(nodes.length / 5) + nodes.filter(({ unschedulable }) => unschedulable).length}
  # minSchedulableNodes: ${Math.ceil(nodes.filter((it) => it.ready && !it.tainted && !it.unschedulable).length / 2)}
  # maxWaitSeconds: 1800
  # requireImageDigest: true
  # requireRollback: true
`;
}
