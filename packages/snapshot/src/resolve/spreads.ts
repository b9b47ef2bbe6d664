// Topology spread constraints: plugins/podtopologyspread/filtering.go.
import { getOrAdd, groupBy, type Spread } from '@planproof/kernel';
import { type Blueprint, isLeaving } from './drafts.js';
import type { Nodes } from './nodes.js';
import type { Filter, Pools } from './pools.js';
import type { Population } from './population.js';
import { type Marks, podsOf, selectorFor } from './terms.js';

export interface NodeFilters {
  selectors: Filter[];
  taints: Filter;
  toleratesCordon: boolean;
}

export class Spreads {
  private readonly selections = new Map<string, { mark: number; selected: Blueprint[] }>();
  private readonly spreads = new Map<string, { spread: Spread; selected: Blueprint[]; carriers: Set<Blueprint> }>();
  private readonly domainCounts = new Map<string, number>();

  constructor(
    private readonly population: Population,
    private readonly nodes: Nodes,
    private readonly pools: Pools,
    private readonly marks: Marks,
  ) {}

  /** A node needs the key of each constraint, to take the pod and to be counted. */
  keyFilters({ specs }: Blueprint): Filter[] {
    const constraints = specs.flatMap((spec) => spec.topologySpreadConstraints);
    return constraints.map(({ topologyKey }) => this.pools.withDomain(this.nodes.topologyOf(topologyKey), 'spread'));
  }

  of(blueprint: Blueprint, { selectors, taints, toleratesCordon }: NodeFilters): Spread[] {
    const found = blueprint.specs
      .flatMap((spec) => spec.topologySpreadConstraints)
      .flatMap((constraint) => {
        const selector = selectorFor(constraint, blueprint.labels);
        // An empty selector counts no pod, so it refuses no node.
        if (!selector?.length) return [];
        const { mark, selected } = getOrAdd(this.selections, JSON.stringify([blueprint.namespace, selector]), () => {
          const staying = this.population.select([blueprint.namespace], selector).filter((one) => !isLeaving(one));
          return { mark: this.marks.markFor(staying), selected: staying };
        });
        const honorsTaints = constraint.nodeTaintsPolicy === 'Honor';
        const filters = [
          ...(constraint.nodeAffinityPolicy === 'Ignore' ? [] : selectors),
          ...(honorsTaints ? [taints] : []),
          ...this.keyFilters(blueprint),
        ];
        const spread = {
          topology: this.nodes.topologyOf(constraint.topologyKey),
          mark,
          maxSkew: constraint.maxSkew,
          minDomains: constraint.minDomains ?? 1,
          counted: this.pools.narrow(this.pools.everyNode, filters),
          skipsCordoned: honorsTaints && !toleratesCordon,
        };
        const entry = getOrAdd(this.spreads, JSON.stringify(spread), () => ({
          spread,
          selected,
          carriers: new Set<Blueprint>(),
        }));
        entry.carriers.add(blueprint);
        return [entry.spread];
      });
    return [...new Set(found)];
  }

  /** Call it once each new pod has been through `of`. docs/design.md shows why drains keep these ceilings. */
  addCeilings(): void {
    for (const { spread, selected, carriers } of this.spreads.values()) {
      const { topology, counted, maxSkew, minDomains, skipsCordoned } = spread;
      const pods = podsOf(selected);
      const members = new Set(selected);
      const obeys = (one: Blueprint): boolean =>
        one.group.pending === 0 &&
        one.group.workload.facts.retries === undefined &&
        (one.pods ? one.group.revisions.length > 0 : carriers.has(one));
      const isClosedSet = selected.every(obeys) && [...carriers].every((carrier) => members.has(carrier));
      // The extra pods of an autoscaler raise the lowest count, and so the ceiling of the other workloads.
      const workloads = [...new Set(selected.map(({ group }) => group.workload))];
      if (workloads.length > 1 && workloads.some(({ facts }) => facts.autoscaler)) continue;
      // The pods of a node that is being removed can move at any time, beside those that a drain moves.
      if (pods.some(({ node }) => this.nodes.all[node]?.leaving)) continue;
      if (skipsCordoned || !isClosedSet || !pods.every(({ node }) => this.pools.membersOf(counted).has(node))) continue;

      const domainOf = (node: number): number => this.nodes.domainOf(topology, node);
      const domains = getOrAdd(
        this.domainCounts,
        `${topology} ${counted}`,
        () => new Set(this.pools.nodesOf(counted).map(domainOf)).size,
      );
      const counts = [...groupBy(pods, ({ node }) => domainOf(node)).values()]
        .map(({ length }) => length)
        .sort((a, b) => a - b);
      const [lowest, highest] = [counts.length < domains ? 0 : (counts[0] ?? 0), counts.at(-1) ?? 0];
      const lowestStaysZero = pods.length <= domains || domains < minDomains;
      if (lowestStaysZero && highest <= maxSkew) spread.ceiling = maxSkew;
      else if (!lowestStaysZero && maxSkew === 1 && highest - lowest <= 1) spread.ceiling = highest;
    }
  }
}
