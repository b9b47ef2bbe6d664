import type { Harm, Plan, PolicyInput, WorkloadTarget } from '@planproof/kernel';
import {
  type Amount,
  type BudgetPart,
  DEFAULTS,
  isWorkload,
  type NodePart,
  type Part,
  placesOf,
  type QuotaPart,
  qualified,
  splitName,
  type WorkloadPart,
} from '@planproof/testkit';
import { type Excuses, excusesOf } from './excuses.js';
import { type Form, formsOf, objectOf, ofKind, type Write, writesOf } from './forms.js';
import { type Template, templateOf, templatesDiffer } from './template.js';

/** The oracle reads the description that a cluster was built from, so it shares nothing with the snapshot reader. */
export interface Question {
  parts: Part[];
  plan: Pick<Plan, 'goal' | 'steps' | 'rollback'>;
  /** Names are taken literally, not as globs. */
  policy: PolicyInput;
  /** In place of steps: manifests that make the cluster these parts, and the objects whose deletion is accepted. */
  sync?: { after: Part[]; accept: string[] } | undefined;
  /** What the verdict tells the approver. The executor waits for no pod that it announces as preempted or returning. */
  harms?: Harm[] | undefined;
}

export interface Node {
  part: NodePart;
  index: number;
  cpu: number;
  memory: number;
  slots: number;
  labels: Record<string, string>;
  domain: { node: string; zone: string | undefined };
  /** It is being removed, so its pods can go at any moment. */
  isLeaving: boolean;
}

export interface Workload extends Excuses {
  /** As it is at first. One that a sync makes is there with no pods. */
  part: WorkloadPart;
  write: Write | undefined;
  template: Template;
  /** That of each revision that the change starts. */
  nextTemplate: Template;
  index: number;
  /** As a verdict names it. */
  object: string;
  name: string;
  namespace: string;
  app: string;
  /** A Deployment, StatefulSet or ReplicaSet. */
  isService: boolean;
  /** A drain leaves DaemonSet and mirror pods where they are. */
  staysOnNode: boolean;
  /** An operator makes its pods again. */
  isRecreated: boolean;
  isAutoscaled: boolean;
  /** The node for which an operator makes its one pod. */
  tiedTo: Node | undefined;
  /** The ordinals, or for a Deployment the count, of the pods that crash at first. */
  crashing: number[];
  minReady: number | 'majority';
  budgets: Budget[];
  quotas: Form<QuotaPart>[];
}

export interface Budget extends Form<BudgetPart> {
  object: string;
  members: Workload[];
  /** An operator opens it, so it only holds evictions back. */
  isHandedOver: boolean;
}

/** All that stays the same during a run. */
export interface World {
  nodes: Node[];
  workloads: Workload[];
  writes: Write[];
  forms: Form[];
  accepted: string[];
}

export function worldOf(question: Question): World {
  const { parts, policy, sync } = question;
  const nodes = parts.filter((part) => part.kind === 'Node').map(nodeOf);
  const writes = sync ? writesOf(parts, sync.after) : [];
  const forms = formsOf(parts, writes);
  const quotas = ofKind(forms, 'ResourceQuota');
  const autoscaled = ofKind(forms, 'HorizontalPodAutoscaler').map(({ part }) => qualified(part.name));
  const workloads: Workload[] = [];
  for (const { part: given, write } of forms) {
    if (!isWorkload(given) || (write?.before && given === write.after)) continue;
    const part = given === write?.after ? { ...given, on: [], replicas: 0 } : given;
    const after = (write?.after ?? part) as WorkloadPart;
    const [object, name] = [objectOf(part), qualified(part.name)];
    const { namespace, name: app } = splitName(name);
    const template = templateOf(part, forms);
    const owner = part.kind === 'Pod' && part.owner !== 'node' ? part.owner : undefined;
    workloads.push({
      part,
      write,
      template,
      nextTemplate: after !== part && templatesDiffer(part, after) ? templateOf(after, forms) : template,
      index: workloads.length,
      object,
      name,
      namespace,
      app,
      isService: part.kind === 'Deployment' || part.kind === 'StatefulSet' || part.kind === 'ReplicaSet',
      staysOnNode: part.kind === 'DaemonSet' || (part.kind === 'Pod' && part.owner === 'node'),
      isRecreated: !!owner && !!policy.assume?.recreated?.includes(owner.kind),
      isAutoscaled: autoscaled.includes(name),
      tiedTo: owner && nodes.find((node) => node.part.name === part.labels?.node),
      crashing: placesOf(part).flatMap(({ state }, ordinal) => (state === 'crashing' ? [ordinal] : [])),
      minReady: policy.minReady?.[name] ?? 0,
      budgets: [],
      quotas: quotas.filter((quota) => splitName(quota.part.name).namespace === namespace),
      ...excusesOf(object, name, question),
    });
  }
  for (const form of ofKind(forms, 'PodDisruptionBudget')) {
    const { namespace, name } = splitName(form.part.name);
    const apps = form.part.apps ?? [name];
    const members = workloads.filter((each) => each.namespace === namespace && apps.includes(each.app));
    const isHandedOver = !!policy.assume?.handover?.includes(`${namespace}/${name}`);
    const budget = { ...form, object: `budget/${namespace}/${name}`, members, isHandedOver };
    for (const member of members) member.budgets.push(budget);
  }
  return { nodes, workloads, writes, forms, accepted: sync?.accept ?? [] };
}

export const worldAtRest = (parts: Part[]): World => worldOf({ parts, plan: { goal: [], steps: [] }, policy: {} });

export const OS_LABEL = 'kubernetes.io/os';
export const AUTOSCALER_TAINT = 'ToBeDeletedByClusterAutoscaler';

const nodeOf = (part: NodePart, index: number): Node => ({
  part,
  index,
  cpu: part.cpu ?? DEFAULTS.nodeCpu,
  memory: part.memory ?? DEFAULTS.nodeMemory,
  slots: part.pods ?? DEFAULTS.nodePods,
  labels: { [OS_LABEL]: 'linux', ...part.labels },
  domain: { node: part.name, zone: part.zone },
  isLeaving: !!part.deleting || !!part.taints?.includes(AUTOSCALER_TAINT),
});

export const idOf = ({ deployment, statefulset }: WorkloadTarget): string =>
  deployment ? `deployment/${deployment}` : `statefulset/${statefulset}`;

export const namesIn = (step: { node?: string | undefined; nodes?: string[] | undefined }): string[] =>
  step.nodes ?? [step.node ?? ''];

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
