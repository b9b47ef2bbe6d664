import { printable } from '@planproof/input';
import {
  compareText,
  type Failure,
  nameOf,
  policySchema,
  type Reason,
  type Snapshot,
  scratchEntryOf,
} from '@planproof/kernel';
import { type Blocker, blockedDrains, namespaceOf, POOL_LABELS } from '@planproof/planner';

const MAX_CANDIDATES = 25;

/** For each name, how many nodes it keeps from being drained. */
type Blocking = Map<string, number>;

/** A list that is empty until its reader removes the # before an entry. Names that block the most nodes are first. */
function candidates(key: string, about: string, names: string[] | Blocking, indent = ''): string {
  const blocking: Blocking = Array.isArray(names) ? new Map(names.map((name) => [name, 0])) : names;
  const sorted = [...blocking].sort(([a, first], [b, second]) => second - first || compareText(a, b));
  const note = (nodes: number): string => (nodes > 0 ? ` # blocks ${nodes} ${nodes === 1 ? 'node' : 'nodes'}` : '');
  const lines = [
    ...about.split('\n').map((line) => `# ${line}`),
    `${key}:`,
    ...sorted.slice(0, MAX_CANDIDATES).map(([name, nodes]) => `  # - ${printable(JSON.stringify(name))}${note(nodes)}`),
    ...(sorted.length > MAX_CANDIDATES ? [`  # (and ${sorted.length - MAX_CANDIDATES} more)`] : []),
  ];
  return lines.map((line) => indent + line).join('\n');
}

function blockingNames(blocked: Blocker[][], reasons: Reason[], namesIn: (failure: Failure) => string[]): Blocking {
  const counts: Blocking = new Map();
  for (const blockers of blocked) {
    const names = blockers.flatMap((one) => ('reason' in one && reasons.includes(one.reason) ? namesIn(one) : []));
    for (const name of new Set(names)) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return counts;
}

/** The default policy, written out, with this cluster's names as comments under the keys where they may belong. */
export function draftPolicy(snapshot: Snapshot): string {
  const { workloads, budgets, nodes } = snapshot;
  const services = workloads.filter(
    ({ kind }) => kind === 'deployment' || kind === 'statefulset' || kind === 'replicaset',
  );
  const namesOf = (objects: { object: string }[]): string[] => objects.map(({ object }) => nameOf(object));
  const namespaces = [...new Set(services.map(({ object }) => namespaceOf(object)))];
  const isOperated = ({ workload }: { workload: number }): boolean => workloads[workload]?.kind === 'other';
  const withBudget = budgets.flatMap(({ members }) => members.flatMap(({ workload }) => workloads[workload] ?? []));
  const policy = policySchema.parse({});
  const { scratchVolumes } = policy;
  const blocked = blockedDrains({ snapshot, policy });
  const outages = blockingNames(blocked, ['no-ready-pod'], ({ object }) => [nameOf(object)]);
  const lone = namesOf(services.filter(({ replicas }) => replicas === 1)).map((name) => [name, 0] as const);
  const volumes = blockingNames(blocked, ['empty-dir', 'node-data'], ({ object, related = [] }) =>
    related.map((name) => scratchEntryOf(object, name)),
  );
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

${candidates('allowDowntime', 'These may have no ready pod for a time. Listed: those that kubectl drain takes down.\nNo plan can move those that block a node.', new Map([...lone, ...outages]))}

${candidates('allowScaleToZero', 'A step may scale these to zero.', [])}

# These may lose the data on their node, and their claims in a scale-down.
# allowDataLoss: [shop/search]

# The fewest ready pods that a step may leave: a count, or majority for a quorum.
# minReady: {shop/zookeeper: majority}

${candidates('scratchVolumes', 'Volumes that hold nothing of value, as NAMESPACE/NAME/VOLUME. Listed: those whose data a drain would lose.\nA bare name counts in every workload. The entries in use are those of service meshes.', volumes)}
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
