// Large clusters, made one namespace at a time. The same description always gives the same objects.
import {
  autoscaler,
  budget,
  daemonSet,
  deployment,
  job,
  type KubeObject,
  objectsOn,
  type Part,
  quota,
  statefulSet,
  type Template,
} from '@planproof/testkit';
import { Dice } from '../generator/dice.js';
import { fattened } from './fat.js';
import { Fleet, type FleetSpec, type Host, MIB_PER_MILLICORE } from './fleet.js';

export interface ClusterSpec extends FleetSpec {
  /** Pods and templates of about 4 kB, with the environments, probes and statuses of real ones. */
  fat?: boolean;
}

const PODS_PER_NODE = 30;
const DAEMONS = ['logs', 'network'];
const WORKLOADS_PER_NAMESPACE = 20;
/** Their mean fills about two thirds of a node's CPU. */
const CPU_SIZES = [100, 100, 250, 250, 250, 500, 500, 1000];

/** A Job that does not count an eviction as a failure: the only kind that survives an upgrade. */
const SURVIVES_EVICTIONS = {
  spec: { podFailurePolicy: { rules: [{ action: 'Ignore', onPodConditions: [{ type: 'DisruptionTarget' }] }] } },
};

/** The minimal standard generator of Park and Miller. fast-check keeps each draw, which a million draws cannot afford. */
function seededDice(seed: number): Dice {
  let state = seed;
  return new Dice(() => {
    state = (state * 48_271) % 2_147_483_647;
    return state;
  });
}

class Workloads {
  podsLeft: number;

  constructor(
    private readonly spec: ClusterSpec,
    private readonly fleet: Fleet,
    private readonly dice: Dice,
  ) {
    this.podsLeft = spec.nodes * (PODS_PER_NODE - DAEMONS.length);
  }

  inNamespace(namespace: string): Part[] {
    const parts: Part[] = [];
    for (let index = 0; index < WORKLOADS_PER_NAMESPACE && this.podsLeft > 0; index++) {
      const make = this.dice.weighted([
        [85, this.service],
        [10, this.database],
        [5, this.batch],
      ]);
      parts.push(...make(`${namespace}/app-${index}`));
    }
    const hasQuota = this.spec.irregular && this.dice.chance(30);
    return [...parts, ...(hasQuota ? [quota(`${namespace}/all`, { pods: 2000 })] : [])];
  }

  private readonly service = (name: string): Part[] => {
    const { dice, spec } = this;
    const template = this.template();
    const pool = this.fleet.has('memory') && dice.chance(12) ? 'memory' : 'general';
    const replicas = dice.weighted([
      [60, dice.between(3, 6)],
      [35, dice.between(7, 20)],
      [5, dice.between(21, 80)],
    ]);
    const on = this.place(replicas, pool, template);
    if (on.length < 3) return [];
    // Rules that keep pods apart need spare nodes.
    const canSpread = on.length < spec.nodes / 20;
    if (canSpread && dice.chance(30)) template.apart = [{ by: 'node' }];
    if (pool === 'memory') template.nodeSelector = { pool };
    if (pool === 'memory' && spec.roomy) template.tolerates = [pool];
    if (spec.irregular && dice.chance(25)) template.spread = [{ by: 'zone' }];
    else if (spec.irregular && dice.chance(2)) template.near = [{ by: 'zone' }];
    if (spec.irregular && canSpread && dice.chance(1)) template.hostPort = 10_000 + (this.podsLeft % 50_000);
    return [
      deployment(name, { ...template, on }),
      budget(name, dice.pick([{ maxUnavailable: 1 }, { maxUnavailable: '25%' }, { minAvailable: '50%' }])),
      ...(dice.chance(15) ? [autoscaler(name, { min: 3, max: 2 * on.length })] : []),
    ];
  };

  private readonly database = (name: string): Part[] => {
    const template = this.template();
    const on = this.place(this.dice.pick([3, 3, 5]), 'general', template);
    if (on.length < 3) return [];
    const volumes = this.spec.irregular ? 'zone' : 'anywhere';
    return [
      statefulSet(name, { ...template, on, volumes, apart: [{ by: 'node' }] }),
      budget(name, { maxUnavailable: 1 }),
    ];
  };

  private readonly batch = (name: string): Part[] => {
    const pool = this.fleet.has('batch') ? 'batch' : 'general';
    const template = { ...this.template(), ...(pool === 'batch' && { nodeSelector: { pool }, tolerates: ['batch'] }) };
    const on = this.place(this.dice.between(1, pool === 'batch' ? 40 : 10), pool, template);
    return on.length === 0 ? [] : [job(name, { ...template, on, raw: SURVIVES_EVICTIONS })];
  };

  private template(): Template {
    const { dice, spec } = this;
    const cpu = dice.pick(CPU_SIZES) + (spec.irregular ? dice.between(-40, 40) : 0);
    const memory = Math.round((cpu * MIB_PER_MILLICORE * dice.pick([2, 3, 4])) / 4);
    return { cpu, memory };
  }

  private place(count: number, pool: Host['pool'], template: Template): string[] {
    const on = this.fleet.place(count, pool, template);
    // A failed placement uses up a pod too, so that a full cluster ends the generation.
    this.podsLeft -= Math.max(1, on.length);
    return on;
  }
}

/** About 30 pods a node: Deployments with budgets and autoscalers, StatefulSets with volumes, Jobs and DaemonSets. */
export function* generateCluster(spec: ClusterSpec): Generator<KubeObject> {
  const dice = seededDice(20_000 + spec.nodes);
  const fleet = new Fleet(spec, dice);
  const nodes = new Map(fleet.hosts.map(({ part }) => [part.name, part]));
  const clusterWide = new Set<string>();
  function* objectsOf(parts: Part[]): Generator<KubeObject> {
    for (const object of objectsOn(nodes, parts)) {
      const { namespace, uid } = object.metadata;
      if (!namespace && clusterWide.has(uid)) continue;
      if (!namespace) clusterWide.add(uid);
      yield spec.fat ? fattened(object, dice) : object;
    }
  }

  yield* objectsOf([...nodes.values()]);
  for (const host of fleet.hosts) host.usedCpu += DAEMONS.length * 100;
  for (const name of DAEMONS)
    yield* objectsOf([daemonSet(`system/${name}`, { on: [...nodes.keys()], cpu: 100, tolerates: ['*'] })]);
  const workloads = new Workloads(spec, fleet, dice);
  for (let team = 0; workloads.podsLeft > 0; team++) yield* objectsOf(workloads.inNamespace(`team-${team}`));
}
