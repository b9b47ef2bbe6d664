// An estimate of the kernel's count of room, kept up node by node. A check of a wide wave takes
// seconds, and this says beforehand which wave is worth one. No proof rests on it.
import {
  at,
  getOrAdd,
  groupBy,
  matchesNode,
  PER_NODE,
  type Policy,
  type Shape,
  type Snapshot,
  sum,
} from '@planproof/kernel';
import { inventoryOf } from '../inventory.js';
import type { Site, Task } from '../propose/task.js';

/** Pods of one size, and some nodes of which one must stay free for them. */
interface Need {
  pool: number;
  /** For each of those nodes, the weight of other pods that leaves it too little room. */
  prices: Map<number, number>;
  /** The prices of the open nodes, less the weight of all moving pods that can go to the pool. */
  spare: number;
}

/** For what the moves add, such as temporary replicas. */
const MARGIN = 1.03;

const spreadOver = ({ spreads }: Shape): number | undefined =>
  spreads.find(({ topology }) => topology !== PER_NODE)?.topology;

/** Room for `one` is then room for `other`. */
const isHarderToPlace = (one: Shape, other: Shape): boolean =>
  one.pool === other.pool &&
  spreadOver(one) === spreadOver(other) &&
  one.requests.every((amount, resource) => amount >= at(other.requests, resource));

export class Room {
  private readonly snapshot: Snapshot;
  private readonly elastic: Policy['assume']['elasticNodes'];
  private readonly closed: Set<number>;
  private readonly needs = new Map<string, Need[]>();
  /** Of the pods that move so far, those that stand for all smaller ones, and their needs. */
  private largest: Shape[] = [];
  private readonly pressing = new Set<Need>();
  private readonly weightByPool = new Map<number, number>();
  private readonly overlaps = new Map<string, boolean>();

  /** `avoided` are nodes that will be cordoned and not drained. */
  constructor({ snapshot, policy }: Task, avoided: Site[]) {
    this.snapshot = snapshot;
    this.elastic = policy.assume.elasticNodes;
    const cordoned = snapshot.nodes.flatMap(({ unschedulable }, index) => (unschedulable ? index : []));
    this.closed = new Set([...cordoned, ...avoided.map(({ index }) => index)]);
  }

  /** Adds a node to those that are drained together, unless room would then be short. */
  take(site: Site): boolean {
    const shapes = this.movingFrom(site);
    const weights = new Map(
      [...groupBy(shapes, ({ pool }) => pool)].map(([pool, own]) => [pool, sum(own, (one) => this.weightOf(one))]),
    );
    const costTo = ({ pool, prices }: Need): number =>
      (this.closed.has(site.index) ? 0 : (prices.get(site.index) ?? 0)) + this.weightOn(pool, weights);
    const fits = (need: Need): boolean => costTo(need) < need.spare;
    if (![...this.pressing].every(fits)) return false;
    const largest = [...this.largest];
    for (const shape of shapes.toSorted((a, b) => this.weightOf(b) - this.weightOf(a))) {
      if (!largest.some((other) => isHarderToPlace(other, shape))) largest.push(shape);
    }
    const added = largest.slice(this.largest.length).flatMap((shape) => this.needsOf(shape));
    if (!added.every(fits)) return false;

    for (const need of [...this.needs.values()].flat()) need.spare -= costTo(need);
    for (const need of added) this.pressing.add(need);
    this.largest = largest;
    for (const [pool, weight] of weights) this.weightByPool.set(pool, (this.weightByPool.get(pool) ?? 0) + weight);
    this.closed.add(site.index);
    return true;
  }

  /** The pods that will replace those of a node. One that only its own node takes waits for that node. */
  private movingFrom({ residents, index }: Site): Shape[] {
    const { shapes, pools } = this.snapshot;
    return [...residents]
      .flatMap(({ groups }) => groups)
      .flatMap(({ pods, revisions }) => pods.flatMap(({ node }) => (node === index ? revisions.slice(0, 1) : [])))
      .map((revision) => at(shapes, revision))
      .filter(({ pool }) => at(pools, pool).nodes.length > 1);
  }

  /** The scheduler may put all that moves in one zone, so a pod that is spread over zones needs room in each. */
  private needsOf(shape: Shape): Need[] {
    const { pool, requests } = shape;
    const { nodes: facts, pools, topologies } = this.snapshot;
    const topology = spreadOver(shape);
    return getOrAdd(this.needs, `${pool} ${topology} ${requests}`, () => {
      const domainOf = (node: number): number => (topology === undefined ? 0 : at(at(topologies, topology), node));
      const cannotGrow = (nodes: number[]): boolean =>
        !nodes.some((node) => matchesNode(this.elastic, at(facts, node)));
      return [...groupBy(at(pools, pool).nodes, domainOf).values()].filter(cannotGrow).map((nodes) => {
        const prices = new Map(nodes.map((node) => [node, this.priceOf(node, requests)]));
        const open = sum([...prices], ([node, price]) => (this.closed.has(node) ? 0 : price));
        return { pool, prices, spare: open - this.weightOn(pool, this.weightByPool) };
      });
    });
  }

  private weightOf({ requests }: Shape): number {
    const { weightUnits } = inventoryOf(this.snapshot).index;
    return MARGIN * Math.max(...requests.map((amount, resource) => Math.ceil(amount / at(weightUnits, resource))));
  }

  private priceOf(node: number, requests: number[]): number {
    const { contents, weightUnits } = inventoryOf(this.snapshot).index;
    const { free } = at(contents, node);
    const prices = requests.map((amount, resource) =>
      amount > 0 ? Math.floor((at(free, resource) - amount) / at(weightUnits, resource)) : Infinity,
    );
    return Math.max(0, Math.min(...prices) + 1);
  }

  /** The part of these weights, each of the pods of one pool, that can land in `pool`. */
  private weightOn(pool: number, weights: Map<number, number>): number {
    const members = inventoryOf(this.snapshot).poolMembers(pool);
    const overlaps = (other: number): boolean =>
      getOrAdd(this.overlaps, `${pool} ${other}`, () =>
        at(this.snapshot.pools, other).nodes.some((node) => members.has(node)),
      );
    return sum([...weights], ([other, weight]) => (overlaps(other) ? weight : 0));
  }
}
