import type { Plan, PolicyInput, WorkloadTarget } from '@planproof/kernel';
import {
  type Amount,
  type BudgetPart,
  DEFAULTS,
  isWorkload,
  type NodePart,
  type Part,
  type QuotaPart,
  qualified,
  splitName,
  type VolumePart,
  type WorkloadPart,
} from '@planproof/testkit';

/** The oracle reads the description that a cluster was built from, so it shares nothing with the snapshot reader. */
export interface Question {
  parts: Part[];
  plan: Pick<Plan, 'goal' | 'steps' | 'rollback'>;
  /** Names are taken literally, not as globs. */
  policy: PolicyInput;
}

export interface Node {
  part: NodePart;
  index: number;
  cpu: number;
  memory: number;
  slots: number;
  domain: { node: string; zone: string | undefined };
}

export interface Workload {
  part: WorkloadPart;
  index: number;
  /** As a verdict names it. */
  object: string;
  name: string;
  namespace: string;
  app: string;
  cpu: number;
  memory: number;
  priority: number;
  /** A Deployment, StatefulSet or ReplicaSet. */
  isService: boolean;
  /** A drain leaves DaemonSet and mirror pods where they are. */
  staysOnNode: boolean;
  budgets: Budget[];
  quotas: QuotaPart[];
  volume: VolumePart | undefined;
  mayHaveDowntime: boolean;
  mayScaleToZero: boolean;
  mayBeDeleted: boolean;
}

export interface Budget {
  part: BudgetPart;
  object: string;
  members: Workload[];
}

/** All that stays the same during a run. */
export interface World {
  nodes: Node[];
  workloads: Workload[];
}

export function worldOf({ parts, plan, policy }: Question): World {
  const nodes = parts.filter((part) => part.kind === 'Node').map(nodeOf);
  const workloads = parts.filter(isWorkload).map((part, index): Workload => {
    const name = qualified(part.name);
    const { namespace, name: app } = splitName(name);
    const object = `${part.kind.toLowerCase()}/${name}`;
    const listed = (names: string[] | undefined): boolean => !!names?.includes(name);
    const critical = listed(policy.criticalWorkloads);
    const goalExcuses =
      !listed(policy.protectedWorkloads) &&
      plan.goal.some((entry) => entry.field === 'downtime' && idOf(entry) === object);
    const inNamespace = (other: Part): boolean => splitName(other.name).namespace === namespace;
    return {
      part,
      index,
      object,
      name,
      namespace,
      app,
      cpu: (part.cpu ?? DEFAULTS.cpu) + (part.sidecarCpu ?? 0),
      memory: (part.memory ?? DEFAULTS.memory) + (part.sidecarCpu ? DEFAULTS.sidecarMemory : 0),
      priority: part.priority ?? 0,
      isService: part.kind === 'Deployment' || part.kind === 'StatefulSet' || part.kind === 'ReplicaSet',
      staysOnNode: part.kind === 'DaemonSet' || (part.kind === 'Pod' && part.owner === 'node'),
      budgets: [],
      quotas: parts.filter((other) => other.kind === 'ResourceQuota').filter(inNamespace),
      volume: parts.filter((other) => other.kind === 'PersistentVolumeClaim').find(({ name }) => name === part.claim),
      mayHaveDowntime: !critical && (listed(policy.allowDowntime) || goalExcuses),
      mayScaleToZero: !critical && (listed(policy.allowScaleToZero) || goalExcuses),
      mayBeDeleted: plan.goal.some((entry) => entry.field === 'deleted' && [name, `${name}-0`].includes(entry.pod)),
    };
  });
  for (const part of parts) {
    if (part.kind !== 'PodDisruptionBudget') continue;
    const { namespace, name } = splitName(part.name);
    const members = workloads.filter(
      (each) => each.namespace === namespace && (part.apps ?? [name]).includes(each.app),
    );
    const budget = { part, object: `budget/${namespace}/${name}`, members };
    for (const member of members) member.budgets.push(budget);
  }
  return { nodes, workloads };
}

export const worldAtRest = (parts: Part[]): World => worldOf({ parts, plan: { goal: [], steps: [] }, policy: {} });

const nodeOf = (part: NodePart, index: number): Node => ({
  part,
  index,
  cpu: part.cpu ?? DEFAULTS.nodeCpu,
  memory: part.memory ?? DEFAULTS.nodeMemory,
  slots: part.pods ?? DEFAULTS.nodePods,
  domain: { node: part.name, zone: part.zone },
});

export const idOf = ({ deployment, statefulset }: WorkloadTarget): string =>
  deployment ? `deployment/${deployment}` : `statefulset/${statefulset}`;

export function nodeNamed(world: World, name: string): Node {
  const node = world.nodes.find(({ part }) => part.name === name);
  if (!node) throw new Error(`no node ${name}`);
  return node;
}

export function workloadNamed(world: World, target: WorkloadTarget): Workload {
  const workload = world.workloads.find(({ object }) => object === idOf(target));
  if (!workload) throw new Error(`no ${idOf(target)}`);
  return workload;
}

export const share = (amount: Amount, total: number, round: (exact: number) => number): number =>
  typeof amount === 'number' ? amount : round((Number.parseInt(amount, 10) * total) / 100);
