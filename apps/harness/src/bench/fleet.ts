// The nodes of a generated cluster, and a scheduler that is just good enough to fill them lawfully.
import { groupBy } from '@planproof/kernel';
import { type NodePart, node, type Template } from '@planproof/testkit';
import type { Dice } from '../generator/dice.js';

const ZONES = ['a', 'b', 'c'];
export const MIB_PER_MILLICORE = 4;
const TRIES = 3;

export interface Host {
  part: NodePart;
  pool: 'general' | 'memory' | 'batch';
  cpu: number;
  usedCpu: number;
}

const zoneOf = (index: number, count: number): string => ZONES[Math.floor((index * ZONES.length) / count)] ?? '';
const nameOf = (index: number, count: number): string =>
  `node-${zoneOf(index, count)}-${String(index).padStart(4, '0')}`;

export const nodeNamesOf = (count: number): string[] =>
  Array.from({ length: count }, (_, index) => nameOf(index, count));

export interface FleetSpec {
  nodes: number;
  /**
   * Nodes of several sizes and pools, a template of its own size for each workload, zone spread, zonal volumes,
   * pod affinity, host ports and quotas.
   */
  irregular?: boolean;
  /** The same pods on nodes so large, and in pools so tainted, that no placement fills a pool in one zone. */
  roomy?: boolean;
}

function createHost(index: number, { nodes: count, irregular, roomy }: FleetSpec, dice: Dice): Host {
  // A pool needs several nodes in each zone to be of any use.
  const pool =
    !irregular || count < 100 ? 'general' : index % 10 === 0 ? 'memory' : index % 10 === 1 ? 'batch' : 'general';
  const cpu = irregular ? dice.pick([8000, 16_000, 16_000, 16_000, 24_000]) : 16_000;
  const size = roomy ? 8 * cpu : cpu;
  const part = node(nameOf(index, count), {
    zone: zoneOf(index, count),
    cpu: size,
    ...(roomy && { pods: 250 }),
    memory: size * MIB_PER_MILLICORE * (pool === 'memory' ? 2 : 1),
    labels: { pool, 'node.kubernetes.io/instance-type': `${pool}-${cpu / 1000}` },
    taints: pool === 'batch' || (roomy && pool === 'memory') ? [pool] : [],
  });
  return { part, pool, cpu, usedCpu: 0 };
}

export class Fleet {
  readonly hosts: Host[];
  private readonly byPlace: Map<string, Host[]>;

  constructor(
    spec: FleetSpec,
    private readonly dice: Dice,
  ) {
    this.hosts = Array.from({ length: spec.nodes }, (_, index) => createHost(index, spec, dice));
    this.byPlace = groupBy(this.hosts, ({ pool, part }) => `${pool} ${part.zone}`);
  }

  has(pool: Host['pool']): boolean {
    return this.byPlace.has(`${pool} a`);
  }

  /** Nodes for up to `count` pods: even over the zones, and each on a node of its own. */
  place(count: number, pool: Host['pool'], { cpu = 0 }: Template): string[] {
    const chosen = new Set<Host>();
    const firstZone = this.dice.between(0, ZONES.length - 1);
    for (let index = 0; index < count; index++) {
      const hosts = this.byPlace.get(`${pool} ${ZONES[(firstZone + index) % ZONES.length]}`) ?? [];
      const [emptiest] = Array.from({ length: TRIES }, () => this.dice.pick(hosts))
        .filter((host) => !chosen.has(host) && host.usedCpu + cpu <= host.cpu)
        .sort((a, b) => a.usedCpu / a.cpu - b.usedCpu / b.cpu);
      if (!emptiest) break;
      emptiest.usedCpu += cpu;
      chosen.add(emptiest);
    }
    return [...chosen].map(({ part }) => part.name);
  }
}
