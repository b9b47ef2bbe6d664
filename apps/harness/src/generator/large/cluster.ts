import type { PolicyInput } from '@planproof/kernel';
import {
  budget,
  DEFAULTS,
  daemonSet,
  deployment,
  job,
  type NodePart,
  node,
  type Part,
  pending,
  quota,
  replicasOf,
  sick,
  splitName,
  statefulSet,
  type Template,
  type WorkloadPart,
} from '@planproof/testkit';
import { feasibleNodes } from '../../oracle/scheduler.js';
import { FIRST_REVISION, initialState, inPhase, podOf, swapPod } from '../../oracle/state.js';
import { worldAtRest } from '../../oracle/world.js';
import { APPS, randomBudgets, randomService, randomTemplate } from '../clusters.js';
import type { Dice } from '../dice.js';

const NODE_COUNTS = [50, 50, 50, 50, 60, 60, 60, 80, 80, 100, 150, 300];

/**
 * Plain services fill it, in `shop`. A few teams, each in its own namespace, run workloads as odd as those of the small
 * cases. For a plan whose drains are not all paced, the plain services have no budgets and may have downtime.
 */
export function largeCluster(dice: Dice, isPaced: boolean): { parts: Part[]; policy: PolicyInput } {
  const nodes = randomNodes(dice);
  const nodeCpu = nodes[0]?.cpu ?? DEFAULTS.nodeCpu;
  const teams = Array.from({ length: dice.between(2, 8) }, (_, index) => team(dice, `team${index}`, nodeCpu));
  if (dice.chance(30)) teams.push([onMostNodes(dice, nodes)]);
  const wanted = dice.shuffled([...teams.flat(), ...plainServices(dice, nodes, nodeCpu)]);
  const daemons = dice.chance(25) ? [daemonSet('logs', { on: nodes.map(({ name }) => name) })] : [];
  const workloads = placed(dice, [...nodes, ...daemons], wanted);
  const plain = workloads.filter(({ name }) => name.startsWith('shop/'));
  const guarded = plain.filter(({ on }) => isPaced && on.length > 1);
  const mayGoDown = workloads.filter((part) =>
    plain.includes(part) ? !guarded.includes(part) : dice.chance(replicasOf(part) === 1 ? 80 : 15),
  );
  // A Pending pod that only an empty node can take competes for the node that an upgrade has just emptied.
  const waiting = dice.chance(6) ? [deployment('batch', { on: [pending()], cpu: nodeCpu - 150 })] : [];
  const limits = [
    ...guarded.map(({ name }) => budget(name, { maxUnavailable: 1 })),
    ...budgetsAndQuotas(
      dice,
      workloads.filter((part) => !plain.includes(part)),
    ),
  ];
  return {
    parts: [...nodes, ...daemons, ...workloads, ...waiting, ...limits],
    policy: { allowDowntime: mayGoDown.map(({ name }) => name) },
  };
}

function randomNodes(dice: Dice): NodePart[] {
  const cpu = dice.pick([2000, 2000, 4000]);
  const zones = dice.pick([['a'], ['a', 'b'], ['a', 'b', 'c'], ['a', 'b', 'c'], ['a', 'a', 'a', 'a', 'a', 'b', 'c']]);
  const [ssd, dedicated, small] = [dice.pick([8, 15, 50]), dice.pick([0, 0, 10]), dice.pick([0, 0, 0, 20])];
  const pods = dice.chance(15) ? { pods: dice.pick([8, 12]) } : {};
  return Array.from({ length: dice.pick(NODE_COUNTS) }, (_, index) =>
    node(`n${index + 1}`, {
      cpu: index > 0 && dice.chance(small) ? cpu / 2 : cpu,
      zone: zones[index % zones.length] as string,
      ...pods,
      ...(dice.chance(ssd) && { labels: { disk: 'ssd' } }),
      ...(dice.chance(dedicated) && { taints: ['dedicated'] }),
    }),
  );
}

/** Until it is placed, a workload has a Pending pod for each one that it wants. */
const unplaced = (replicas: number): WorkloadPart['on'] => Array.from({ length: replicas }, pending);

function team(dice: Dice, namespace: string, nodeCpu: number): WorkloadPart[] {
  const apps = APPS.slice(0, dice.between(1, 3));
  const services = apps.map((app): WorkloadPart => {
    const replicas = dice.pick([1, 2, 2, 3, 3, 3, 4, 6, 12, 24]);
    const { emptyDir, ...template } = randomTemplate(dice, app, apps);
    return {
      ...randomService(dice, app, replicas),
      ...template,
      ...(dice.chance(20) && { cpu: Math.round(nodeCpu * dice.pick([0.3, 0.5, 0.55, 0.8])) }),
      ...(dice.chance(10) && { memory: dice.pick([3000, 5000]) }),
      ...(dice.chance(12) && { nodeSelector: { disk: 'ssd' } }),
      ...(dice.chance(4) && { priority: 100 }),
      ...(emptyDir && { emptyDir: 'data' }),
      name: `${namespace}/${app}`,
      on: unplaced(replicas),
    };
  });
  const report = job(`${namespace}/report`, { backoffLimit: dice.pick([1, 6]), on: unplaced(1) });
  return dice.chance(10) ? [...services, report] : services;
}

/** One pod to a node, on so many of a pool's nodes that a few cordons leave it none. */
function onMostNodes(dice: Dice, nodes: NodePart[]): WorkloadPart {
  const pool = nodes.filter(({ labels, taints }) => labels && !taints).length;
  const apart = dice.pick<Template>([{ apart: [{ by: 'node' }] }, { hostPort: 443 }]);
  const replicas = Math.max(2, Math.min(pool - dice.between(1, 4), 24));
  return deployment('edge/web', { ...apart, cpu: 50, nodeSelector: { disk: 'ssd' }, on: unplaced(replicas) });
}

function plainServices(dice: Dice, nodes: NodePart[], nodeCpu: number): WorkloadPart[] {
  const shares = dice.pick([[0.1], [0.05, 0.1, 0.15], [0.05, 0.1, 0.25]]);
  const services: WorkloadPart[] = [];
  for (let cpuLeft = nodes.length * nodeCpu * dice.pick([0.25, 0.35, 0.45, 0.55, 0.7]); cpuLeft > 0; ) {
    const [replicas, cpu] = [dice.pick([1, 2, 3, 4, 6, 10]), Math.round(nodeCpu * dice.pick(shares))];
    const make = dice.chance(10) ? statefulSet : deployment;
    const apart = dice.chance(15) && { apart: [{ by: 'node' as const }] };
    services.push(make(`shop/app${services.length}`, { cpu, on: unplaced(replicas), ...apart }));
    cpuLeft -= replicas * cpu;
  }
  return services;
}

/** Places the pods as the scheduler could have, and leaves out those that fit nowhere. */
function placed(dice: Dice, fixed: Part[], wanted: WorkloadPart[]): WorkloadPart[] {
  const world = worldAtRest([...fixed, ...wanted.map((part) => ({ ...part, on: [] }))]);
  let state = initialState(world);
  return world.workloads.slice(-wanted.length).flatMap((workload, index) => {
    const on: WorkloadPart['on'] = [];
    for (const _ of wanted[index]?.on ?? []) {
      const pod = podOf(workload, FIRST_REVISION, on.length, undefined, 'pending');
      const feasible = feasibleNodes(world, state, pod);
      if (feasible.length === 0) break;
      const home = dice.pick(feasible);
      state = swapPod(state, undefined, inPhase(pod, 'ready', home));
      on.push(workload.namespace !== 'shop' && dice.chance(2) ? sick(home.part.name) : home.part.name);
    }
    return on.length > 0 ? [{ ...workload.part, on }] : [];
  });
}

function budgetsAndQuotas(dice: Dice, workloads: WorkloadPart[]): Part[] {
  const namespaces = new Set(workloads.map(({ name }) => splitName(name).namespace));
  return [...namespaces].flatMap((namespace): Part[] => {
    const own = workloads.filter(({ name }) => name.startsWith(`${namespace}/`));
    const bare = own.map((part) => ({ ...part, name: splitName(part.name).name }));
    const pods = own.reduce((sum, part) => sum + replicasOf(part), 0) + dice.pick([-1, 0, 1, 3]);
    const parts = [...randomBudgets(dice, bare), ...(dice.chance(8) ? [quota('limit', { pods })] : [])];
    return parts.map((part) => ({ ...part, name: `${namespace}/${part.name}` }));
  });
}
