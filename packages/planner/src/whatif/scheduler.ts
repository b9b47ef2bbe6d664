// One likely placement of new pods, for forecasts and advice. No proof rests on it.
import { addTo, at, getOrAdd, NO_DOMAIN, type Shape, type Snapshot, type Spread } from '@planproof/kernel';
import { podsOf } from '../inventory.js';

/** What the score counts for a pod that asks for nothing: pkg/scheduler/util/pod_resources.go. */
const SCORED_REQUESTS = { cpu: 100, memory: 200 * 2 ** 20 };

/** The scheduler's default constraints keep replicas apart, even on a node that is this much fuller. */
const SIBLING_PENALTY = 1;

type Filter = (node: number) => boolean;

export class Scheduler {
  private readonly free: number[][];
  /** The shares of CPU and memory in use, added up. The lowest wins: plugins/noderesources/least_allocated.go. */
  private readonly load: Float64Array;
  private readonly nodesByMark = new Map<number, number[]>();
  private readonly domains = new Map<string, number[]>();
  private readonly scored: [resource: number, least: number][];

  /** `closed` are the nodes that take no pod. */
  constructor(
    private readonly snapshot: Snapshot,
    private readonly closed: Set<number>,
  ) {
    this.free = snapshot.nodes.map(({ allocatable }) => [...allocatable]);
    this.load = new Float64Array(snapshot.nodes.length);
    this.scored = Object.entries(SCORED_REQUESTS)
      .map(([name, least]): [number, number] => [snapshot.resources.indexOf(name), least])
      .filter(([resource]) => resource >= 0);
    for (const workload of snapshot.workloads) {
      for (const { shape, node } of podsOf(workload)) this.bind(at(snapshot.shapes, shape), node);
    }
  }

  bind(shape: Shape, node: number): void {
    this.takeRoom(shape, node, 1);
    for (const mark of shape.marks) addTo(this.nodesByMark, mark, node);
  }

  unbind(shape: Shape, node: number): void {
    this.takeRoom(shape, node, -1);
    for (const nodes of shape.marks.map((mark) => this.marked(mark))) nodes.splice(nodes.indexOf(node), 1);
  }

  /** The emptiest node that passes the filters. `siblings` are the nodes of the workload's other pods. */
  choose(shape: Shape, siblings: number[]): number | undefined {
    const filters = this.filtersFor(shape);
    let [best, lowest]: [number | undefined, number] = [undefined, Infinity];
    for (const node of at(this.snapshot.pools, shape.pool).nodes) {
      const load = this.load[node] ?? 0;
      if (load >= lowest || this.closed.has(node)) continue;
      const score = siblings.includes(node) ? load + SIBLING_PENALTY : load;
      if (score < lowest && filters.every((passes) => passes(node))) [best, lowest] = [node, score];
    }
    return best;
  }

  private takeRoom({ requests }: Shape, node: number, times: 1 | -1): void {
    const [free, { allocatable }] = [at(this.free, node), at(this.snapshot.nodes, node)];
    for (const [resource, amount] of requests.entries()) free[resource] = at(free, resource) - times * amount;
    for (const [resource, least] of this.scored) {
      const share = (at(requests, resource) || least) / (at(allocatable, resource) || Infinity);
      this.load[node] = (this.load[node] ?? 0) + times * share;
    }
  }

  private marked(mark: number): number[] {
    return this.nodesByMark.get(mark) ?? [];
  }

  private domainOf(topology: number, node: number): number {
    return at(at(this.snapshot.topologies, topology), node);
  }

  private isNear(topology: number, marks: number[]): Filter {
    const taken = new Set(marks.flatMap((mark) => this.marked(mark)).map((node) => this.domainOf(topology, node)));
    taken.delete(NO_DOMAIN);
    return (node) => taken.has(this.domainOf(topology, node));
  }

  private filtersFor({ requests, conflicts, spreads, affinity }: Shape): Filter[] {
    const hasRoom: Filter = (node) =>
      requests.every((amount, r) => amount === 0 || amount <= at(at(this.free, node), r));
    const rivals = conflicts.map(({ topology, marks }) => this.isNear(topology, marks));
    const partners =
      affinity && this.marked(affinity.mark).length > 0
        ? affinity.topologies.map((topology) => this.isNear(topology, [affinity.mark]))
        : [];
    return [
      hasRoom,
      (node) => !rivals.some((isNear) => isNear(node)),
      ...partners,
      ...spreads.map((spread) => this.keepsSkew(spread)),
    ];
  }

  private keepsSkew({ topology, mark, maxSkew, minDomains, counted, skipsCordoned }: Spread): Filter {
    const domains = getOrAdd(this.domains, `${topology} ${counted} ${skipsCordoned}`, () => {
      const nodes = at(this.snapshot.pools, counted).nodes.filter((node) => !(skipsCordoned && this.closed.has(node)));
      return [...new Set(nodes.map((node) => this.domainOf(topology, node)))];
    });
    const taken = this.marked(mark).map((node) => this.domainOf(topology, node));
    const countIn = (domain: number): number => taken.filter((one) => one === domain).length;
    const hasEmptyDomain = domains.length < minDomains || domains.length > taken.length;
    const lowest = hasEmptyDomain ? 0 : Math.min(...domains.map(countIn));
    return (node) => countIn(this.domainOf(topology, node)) + 1 - lowest <= maxSkew;
  }
}
