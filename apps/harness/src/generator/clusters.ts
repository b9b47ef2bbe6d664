import {
  type Amount,
  type BudgetPart,
  barePod,
  budget,
  daemonSet,
  deployment,
  finished,
  isWorkload,
  job,
  type NodePart,
  node,
  type Part,
  type PodPlace,
  quota,
  replicaSet,
  replicasOf,
  type StatefulSetPart,
  statefulSet,
  staticPod,
  type Template,
  volume,
  type WorkloadPart,
} from '@planproof/testkit';
import { isAtRest } from '../oracle/explore.js';
import { feasibleNodes } from '../oracle/scheduler.js';
import { FIRST_REVISION, initialState, podOf } from '../oracle/state.js';
import { type Workload, worldAtRest } from '../oracle/world.js';
import type { Dice } from './dice.js';

export const APPS = ['web', 'api', 'db'];
const MAX_SERVICE_PODS = 6;

/** A small cluster at rest. Half of them have nodes of one CPU, which a few pods fill. */
export function randomCluster(dice: Dice): Part[] {
  const nodes = randomNodes(dice);
  const parts: Part[] = [...nodes];
  const apps = APPS.slice(0, dice.pick([1, 1, 2, 2, 2, 3]));
  const hasPriorities = dice.chance(10);
  if (dice.chance(15)) parts.push(daemonSet('logs', { cpu: 100, on: nodes.map(({ name }) => name) }));
  if (dice.chance(4)) parts.push(staticPod('proxy', { cpu: 200, on: [dice.pick(nodes).name] }));

  let podsLeft = MAX_SERVICE_PODS;
  for (const [index, app] of apps.entries()) {
    const replicas = Math.min(dice.pick([1, 2, 2, 2, 3, 3, 4]), podsLeft - (apps.length - index - 1));
    podsLeft -= replicas;
    const service = { ...randomService(dice, app, replicas), ...randomTemplate(dice, app, apps) };
    if (hasPriorities && dice.chance(60)) service.priority = dice.pick([10, 100]);
    parts.push(service);
    const mountsClaim = service.kind === 'Deployment' && replicas === 1 && dice.chance(20);
    if (mountsClaim) service.claim = `${app}-files`;
    addPods(dice, parts, service, replicas);
    if (mountsClaim) parts.push(volume(`${app}-files`, dice.chance(30) ? { accessMode: 'ReadWriteMany' } : {}));
  }
  for (const extra of randomExtras(dice, nodes)) {
    parts.push(extra);
    if (extra.on.length === 0) addPods(dice, parts, extra, 1);
  }

  // Nodes are cordoned and die with their pods on them.
  if (dice.chance(10)) dice.pick(nodes).cordoned = true;
  if (dice.chance(3)) dice.pick(nodes).dead = true;
  const workloads = parts.filter(isWorkload);
  if (!isAtRest(parts)) for (const workload of workloads) delete workload.priority;
  return [...parts, ...randomBudgets(dice, workloads), ...randomQuota(dice, parts)];
}

function randomNodes(dice: Dice): NodePart[] {
  const cpu = dice.pick([1000, 1000, 1000, 1500, 2000, 4000]);
  const zones = dice.pick([['a'], ['a', 'b'], ['a', 'b'], ['a', 'b', 'c']]);
  return Array.from({ length: dice.pick([2, 3, 3, 3, 4, 4]) }, (_, index) => {
    const part = node(`n${index + 1}`, { cpu: dice.chance(15) ? dice.pick([500, 1000, 2000]) : cpu });
    if (dice.chance(97)) part.zone = zones[index % zones.length] as string;
    if (dice.chance(65)) part.labels = { disk: 'ssd' };
    if (dice.chance(6)) part.taints = ['dedicated'];
    if (dice.chance(15)) part.memory = 1024;
    if (dice.chance(5)) part.pods = dice.between(2, 4);
    return part;
  });
}

export function randomService(dice: Dice, app: string, replicas: number): WorkloadPart {
  const kind = dice.weighted([
    [68, 'Deployment'],
    [28, 'StatefulSet'],
    [4, 'ReplicaSet'],
  ]);
  if (kind === 'ReplicaSet') return replicaSet(app, { on: [] });
  if (kind === 'StatefulSet') {
    const part = statefulSet(app, { on: [] });
    if (dice.chance(30)) part.parallel = true;
    if (dice.chance(45)) part.volumes = dice.pick(['zone', 'zone', 'zone', 'node', 'anywhere']);
    if (dice.chance(6)) part.onDelete = true;
    else if (dice.chance(7)) part.partition = dice.between(1, replicas);
    return part;
  }
  const part = deployment(app, { on: [] });
  if (dice.chance(7)) part.recreate = true;
  else if (dice.chance(50))
    [part.maxSurge, part.maxUnavailable] = dice.pick<[Amount, Amount]>([
      [1, 0],
      [0, 1],
      [0, 1],
      [1, 1],
      [2, 0],
      ['50%', '50%'],
      ['100%', 0],
      [0, '25%'],
      [0, 2],
    ]);
  if (dice.chance(2)) part.paused = true;
  return part;
}

export function randomTemplate(dice: Dice, app: string, apps: string[]): Template {
  const template: Template = { cpu: dice.pick([100, 100, 200, 250, 300, 300, 400, 500, 600, 0]) };
  const other = dice.pick(apps);
  const by = dice.pick(['node', 'node', 'zone']);
  const perRevision = dice.chance(20) ? { perRevision: true } : {};
  if (dice.chance(25)) template.memory = dice.pick([256, 512]);
  if (dice.chance(10)) template.nodeSelector = { disk: 'ssd' };
  if (dice.chance(8)) template.tolerates = [dice.pick(['dedicated', 'dedicated', '*'])];
  if (dice.chance(18)) template.apart = [{ by, ...perRevision }];
  else if (other !== app && dice.chance(12)) template.apart = [{ app: other, by }];
  if (dice.chance(5)) template.near = [{ app: other, by: dice.pick(['node', 'zone', 'zone']) }];
  if (dice.chance(14))
    template.spread = [
      {
        by: dice.pick(['node', 'zone', 'zone']),
        ...perRevision,
        ...(dice.chance(25) && { maxSkew: 2 }),
        ...(dice.chance(30) && { honorTaints: true }),
        ...(dice.chance(10) && { minDomains: dice.between(2, 3) }),
      },
    ];
  if (dice.chance(6)) template.hostPort = 8080;
  if (dice.chance(6)) template.emptyDir = 'cache';
  if (dice.chance(5)) template.sidecarCpu = 100;
  return template;
}

function randomExtras(dice: Dice, nodes: NodePart[]): WorkloadPart[] {
  return [
    ...(dice.chance(7) ? [job('report', { cpu: 200, backoffLimit: dice.pick([0, 1, 6]), on: [] })] : []),
    ...(dice.chance(5) ? [barePod('debug', { on: [] })] : []),
    ...(dice.chance(4) ? [job('backup', { cpu: 500, on: [finished(dice.pick(nodes).name)] })] : []),
  ];
}

/** Places pods as the scheduler could have. One that fits nowhere is left out, or now and then stays Pending. */
function addPods(dice: Dice, parts: Part[], part: WorkloadPart, count: number): void {
  const world = worldAtRest(parts);
  const workload = world.workloads.at(-1) as Workload;
  const prefersEmptyNodes = dice.chance(65);
  const oldBelow = part.kind === 'StatefulSet' && dice.chance(40) ? heldBack(part, count) : 0;
  for (let ordinal = 0; ordinal < count; ordinal++) {
    const pod = podOf(workload, FIRST_REVISION, ordinal, undefined, 'pending');
    const feasible = feasibleNodes(world, initialState(world), pod).map(({ part }) => part.name);
    // A rule holds only when a pod is placed: labels change, and other pods go.
    const legal = dice.chance(2) ? world.nodes.map(({ part }) => part.name) : feasible;
    const unused = legal.filter((name) => !part.on.includes(name));
    if (legal.length === 0) {
      if (part.on.length === 0 || dice.chance(40)) part.on.push({ state: 'pending' });
      return;
    }
    const name = dice.pick(prefersEmptyNodes && unused.length > 0 ? unused : legal);
    const place: PodPlace = { ...(dice.chance(4) && { state: 'sick' }), ...(ordinal < oldBelow && { old: true }) };
    part.on.push(place.state || place.old ? { node: name, ...place } : name);
    if (part.kind === 'Deployment' && ordinal === 0 && dice.chance(3)) {
      const [spare] = feasibleNodes(world, initialState(world), pod);
      if (spare) part.on.push({ node: spare.part.name, state: 'terminating' });
    }
  }
}

/** How many pods of a StatefulSet can rest on an older revision. */
const heldBack = (part: StatefulSetPart, count: number): number => (part.onDelete ? count : (part.partition ?? 0));

export const randomLimit = (dice: Dice, replicas: number): Partial<BudgetPart> => ({
  ...dice.weighted<Partial<BudgetPart>>([
    [35, { maxUnavailable: 1 }],
    [20, { minAvailable: 1 }],
    [15, { minAvailable: Math.max(1, replicas - 1) }],
    [12, { minAvailable: dice.pick(['50%', '50%', '66%', '75%']) }],
    [10, { maxUnavailable: dice.pick(['25%', '50%']) }],
    [5, { maxUnavailable: 2 }],
    [3, { maxUnavailable: 0 }],
  ]),
  ...(dice.chance(15) && { alwaysAllow: true }),
});

export function randomBudgets(dice: Dice, workloads: WorkloadPart[]): BudgetPart[] {
  const members = dice.shuffled(workloads).slice(0, 2);
  const isShared = members.length === 2 && dice.chance(12);
  const mayOverlap = dice.chance(15);
  const own = workloads
    .filter((part) => APPS.includes(part.name) && (mayOverlap || !isShared || !members.includes(part)))
    .filter((part) => dice.chance(replicasOf(part) > 1 ? 55 : 15))
    .map((part) => budget(part.name, randomLimit(dice, replicasOf(part))));
  const total = members.reduce((sum, part) => sum + replicasOf(part), 0);
  return isShared
    ? [...own, budget('shared', { apps: members.map(({ name }) => name), ...randomLimit(dice, total) })]
    : own;
}

function randomQuota(dice: Dice, parts: Part[]): Part[] {
  if (!dice.chance(12)) return [];
  const { pods } = initialState(worldAtRest(parts));
  if (dice.chance(50)) return [quota('limit', { pods: pods.length + dice.pick([-1, 0, 0, 1, 1, 2, 3]) })];
  const used = pods.reduce((sum, { template }) => sum + template.cpu, 0);
  return [quota('limit', { cpu: used + dice.pick([0, 100, 300, 500, 1000]) })];
}
