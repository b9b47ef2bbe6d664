// Which nodes accept a pod, on the facts that no plan changes.
import { getOrAdd, NO_DOMAIN, type Refusal, type RefusalCause, type Snapshot } from '@planproof/kernel';
import { Interner } from '../interner.js';
import { NAME_LABEL, type NodeTerms, type Toleration } from '../read/parts.js';
import type { Node, Nodes, Taint } from './nodes.js';

type Pool = Snapshot['pools'][number];

/** One filter. Equal keys must mean equal filters. */
export interface Filter {
  key: string;
  cause: RefusalCause;
  /** The nodes that pass, or a test. A set makes a filter for one node cost no pass over the rest. */
  accepts: (() => Set<Node>) | { test: (node: Node) => boolean };
  byName?: boolean;
}

/** ToleratesTaint in k8s.io/api/core/v1/toleration.go. */
export const tolerates = (tolerations: readonly Toleration[], taint: Taint): boolean =>
  tolerations.some(
    ({ key, operator, value, effect }) =>
      (effect === '' || effect === taint.effect) &&
      (key === '' || key === taint.key) &&
      (operator === 'Exists' || ((operator === '' || operator === 'Equal') && value === taint.value)),
  );

export class Pools {
  readonly pools: Interner<Pool> = new Interner();
  readonly everyNode: number;
  readonly noNode: number;
  private readonly narrowed = new Map<string, number>();
  private readonly members = new Map<number, Set<number>>();

  constructor(private readonly nodes: Nodes) {
    this.noNode = this.pools.indexOf({ nodes: [], refusals: [], byName: true });
    this.everyNode = this.pools.indexOf({ nodes: nodes.all.map(({ index }) => index), refusals: [], byName: false });
  }

  nodesOf(pool: number): number[] {
    return this.pools.values[pool]?.nodes ?? [];
  }

  membersOf(pool: number): Set<number> {
    return getOrAdd(this.members, pool, () => new Set(this.nodesOf(pool)));
  }

  /** The pool that the filters leave. Each step is kept, since most pods share their first filters. */
  narrow(pool: number, filters: readonly Filter[]): number {
    return filters.reduce(
      (before, filter) =>
        getOrAdd(this.narrowed, `${before} ${filter.cause} ${filter.key}`, () => this.apply(before, filter)),
      pool,
    );
  }

  private apply(pool: number, { cause, accepts, byName = false }: Filter): number {
    const before = this.pools.values[pool] as Pool;
    const nodes =
      'test' in accepts
        ? before.nodes.filter((index) => accepts.test(this.nodes.all[index] as Node))
        : [...accepts()]
            .map(({ index }) => index)
            .filter((index) => this.membersOf(pool).has(index))
            .sort((a, b) => a - b);
    const refused = before.nodes.length - nodes.length;
    if (refused === 0 && (before.byName || !byName)) return pool;
    const earlier = before.refusals.find((refusal) => refusal.cause === cause)?.nodes ?? 0;
    const refusals: Refusal[] = [
      ...before.refusals.filter((refusal) => refusal.cause !== cause),
      { cause, nodes: earlier + refused },
    ];
    return this.pools.indexOf({ nodes, refusals, byName: before.byName || byName });
  }

  readonly isReady: Filter = { key: '', cause: 'not-ready', accepts: { test: (node) => node.ready } };

  toleratedBy(tolerations: readonly Toleration[]): Filter {
    const test = (node: Node): boolean => node.taints.every((taint) => tolerates(tolerations, taint));
    return { key: this.keyOf(tolerations), cause: 'taint', accepts: { test } };
  }

  /** A pod whose toleration runs out is evicted again. */
  toleratedForGoodBy(tolerations: readonly Toleration[]): Filter {
    const timed = tolerations.filter(({ tolerationSeconds }) => typeof tolerationSeconds === 'number');
    const test = (node: Node): boolean => !node.taints.some((taint) => tolerates(timed, taint));
    return { key: `for good ${this.keyOf(timed)}`, cause: 'taint', accepts: { test } };
  }

  /** Tolerations differ only in which of the cluster's taints they tolerate, and most clusters have few taints. */
  private keyOf(tolerations: readonly Toleration[]): string {
    return this.nodes.taints.map((taint) => Number(tolerates(tolerations, taint))).join('');
  }

  allPass(pool: number, filter: Filter): boolean {
    return this.narrow(pool, [filter]) === pool;
  }

  selectedBy(terms: NodeTerms, cause: 'selector' | 'volume'): Filter {
    // Each storage driver has its own label for a node, so a volume is taken to name nodes unless it names zones.
    const namesNodes = (key: string): boolean =>
      cause === 'volume' ? !/(zone|region)$/.test(key) : key === NAME_LABEL || /(hostname|nodename|\/node)$/.test(key);
    const byName = terms.flat().some(({ key, operator }) => operator === 'In' && namesNodes(key));
    return { key: JSON.stringify(terms), cause, accepts: () => this.nodes.select(terms), byName };
  }

  withDomain(topology: number, cause: 'spread' | 'affinity'): Filter {
    return {
      key: `${topology}`,
      cause,
      accepts: { test: ({ index }) => this.nodes.domainOf(topology, index) !== NO_DOMAIN },
    };
  }

  outside(topology: number, domains: readonly number[], cause: RefusalCause): Filter {
    const closed = new Set(domains);
    return {
      key: `${topology} ${domains}`,
      cause,
      accepts: { test: ({ index }) => !closed.has(this.nodes.domainOf(topology, index)) },
    };
  }
}
