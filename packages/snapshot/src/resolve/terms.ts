// Which pods each anti-affinity term, host port and affinity term is about: plugins/interpodaffinity, plugins/nodeports.
import { addTo, type Conflict, getOrAdd, groupBy, NO_DOMAIN, PER_NODE, type Shape } from '@planproof/kernel';
import { Interner } from '../interner.js';
import type { Labels, Requirement } from '../read/parts.js';
import type { AffinityTerm, Container, PodSpec } from '../read/pod-spec.js';
import { type Blueprint, type DraftPod, isLeaving, unmodelled } from './drafts.js';
import type { Nodes } from './nodes.js';
import type { Population } from './population.js';

/** A mark is a set of pods. Terms that select the same pods share one. */
export class Marks {
  private readonly sets = new Interner<null>();
  private readonly ids: Map<Blueprint, number>;
  private readonly byBlueprint = new Map<Blueprint, number[]>();

  constructor(blueprints: readonly Blueprint[]) {
    this.ids = new Map(blueprints.map((blueprint, id) => [blueprint, id]));
  }

  markFor(members: readonly Blueprint[]): number {
    const isNew = this.sets.values.length;
    const mark = this.sets.indexOf(null, `${members.map((member) => this.ids.get(member)).sort()}`);
    if (mark === isNew) for (const member of members) addTo(this.byBlueprint, member, mark);
    return mark;
  }

  of(blueprint: Blueprint): number[] {
    return this.byBlueprint.get(blueprint) ?? [];
  }
}

interface Keyed {
  labelSelector?: Requirement[] | null | undefined;
  matchLabelKeys: string[];
  mismatchLabelKeys?: string[];
}

/** The API server merges these keys into a live pod's selector, so they are taken out and merged for `labels`. */
export function selectorFor(
  { labelSelector, matchLabelKeys, mismatchLabelKeys = [] }: Keyed,
  labels: Labels,
): Requirement[] | undefined {
  const own = (keys: string[], operator: 'In' | 'NotIn'): Requirement[] =>
    keys.filter((key) => key in labels).map((key) => ({ key, operator, values: [labels[key] ?? ''] }));
  const isMerged = ({ key, operator }: Requirement): boolean =>
    operator === 'In' ? matchLabelKeys.includes(key) : operator === 'NotIn' && mismatchLabelKeys.includes(key);
  return labelSelector
    ? [
        ...labelSelector.filter((one) => !isMerged(one)),
        ...own(matchLabelKeys, 'In'),
        ...own(mismatchLabelKeys, 'NotIn'),
      ]
    : undefined;
}

export function podsOf(blueprints: readonly Blueprint[]): DraftPod[] {
  const pods: DraftPod[] = [];
  for (const one of blueprints) if (!isLeaving(one)) for (const pod of one.pods ?? []) pods.push(pod);
  return pods;
}

function hostPortsOf({ containers, initContainers }: PodSpec): Container['ports'] {
  const ports: Container['ports'] = [];
  for (const one of containers) ports.push(...one.ports);
  for (const one of initContainers) if (one.restartPolicy === 'Always') ports.push(...one.ports);
  return ports;
}

interface Exclusion {
  topology: number;
  cause: Conflict['cause'];
  carriers: Set<Blueprint>;
  selected: () => Blueprint[];
}

/** A conflict of one pod, and the domains that DaemonSet and mirror pods close to it for good. */
export interface Side extends Omit<Conflict, 'marks'> {
  mark: number;
  closedDomains: number[];
}

export class Terms {
  private readonly sides = new Map<Blueprint, Side[]>();
  private readonly selections = new Map<string, Blueprint[]>();
  private readonly affinityMarks = new Map<string, number>();

  constructor(
    private readonly population: Population,
    private readonly nodes: Nodes,
    private readonly marks: Marks,
  ) {
    for (const { topology, cause, carriers, selected } of this.exclusions()) {
      const [carrying, matched] = [[...carriers], selected()];
      const obeyed = this.isObeyed(topology, podsOf(carrying), podsOf(matched));
      // The scheduler keeps each side from the other, whichever comes first.
      for (const [own, rivals] of [
        [carrying, matched],
        [matched, carrying],
      ] as const) {
        if (rivals.length === 0 || own.every((blueprint) => blueprint.pods)) continue;
        const fixed = podsOf(rivals.filter(({ group }) => group.workload.facts.kind === 'fixed'));
        const closedDomains = fixed
          .map(({ node }) => nodes.domainOf(topology, node))
          .filter((domain) => domain !== NO_DOMAIN);
        const side = { topology, cause, obeyed, closedDomains, mark: marks.markFor(rivals) };
        for (const blueprint of own) addTo(this.sides, blueprint, side);
      }
    }
  }

  sidesOf(blueprint: Blueprint): Side[] {
    return this.sides.get(blueprint) ?? [];
  }

  /** A partner must match all of the pod's terms at once. */
  affinityOf(blueprint: Blueprint): Shape['affinity'] {
    const terms = blueprint.specs.flatMap((spec) => spec.podAffinity);
    if (terms.length === 0) return undefined;
    const mark = getOrAdd(this.affinityMarks, `${terms.map((term) => this.keyOf(term, blueprint))}`, () => {
      const [first = new Set<Blueprint>(), ...rest] = terms.map((term) => new Set(this.select(term, blueprint)));
      return this.marks.markFor([...first].filter((partner) => rest.every((selected) => selected.has(partner))));
    });
    return { mark, topologies: [...new Set(terms.map((term) => this.nodes.topologyOf(term.topologyKey)))] };
  }

  private exclusions(): Iterable<Exclusion> {
    const exclusions = new Map<string, Exclusion>();
    const carry = (blueprint: Blueprint, key: string, exclusion: Omit<Exclusion, 'carriers'>): void => {
      getOrAdd(exclusions, key, () => ({ ...exclusion, carriers: new Set<Blueprint>() })).carriers.add(blueprint);
    };
    const portUsers = new Map<string, { blueprint: Blueprint; address: string }[]>();
    for (const blueprint of this.population.blueprints) {
      for (const spec of blueprint.specs) {
        for (const term of spec.podAntiAffinity) {
          const topology = this.nodes.topologyOf(term.topologyKey);
          carry(blueprint, `${topology} ${this.keyOf(term, blueprint)}`, {
            topology,
            cause: 'anti-affinity',
            selected: () => this.rivalsOf(term, blueprint),
          });
        }
        for (const { hostPort, protocol, hostIP } of hostPortsOf(spec)) {
          const [port, address] = [`${protocol || 'TCP'} ${hostPort}`, hostIP === '0.0.0.0' ? '' : hostIP];
          const users = getOrAdd(portUsers, port, () => []);
          users.push({ blueprint, address });
          const selected = (): Blueprint[] => [
            ...new Set(
              users
                .filter((user) => !address || !user.address || user.address === address)
                .map((user) => user.blueprint),
            ),
          ];
          carry(blueprint, `${port} ${address}`, { topology: PER_NODE, cause: 'host-port', selected });
        }
      }
    }
    return exclusions.values();
  }

  /** Without the namespaces' labels, any pod with the right labels of its own may be one. */
  private rivalsOf(term: AffinityTerm, blueprint: Blueprint): Blueprint[] {
    const isUnsure = term.namespaceSelector?.length && !this.population.knowsNamespaces;
    const selector = isUnsure && selectorFor(term, blueprint.labels);
    for (const rival of selector ? this.population.select([], selector, []) : [])
      rival.unknown ??= unmodelled('namespaceSelector');
    return this.select(term, blueprint);
  }

  private keyOf(term: AffinityTerm, { namespace, labels }: Blueprint): string {
    return JSON.stringify([namespacesOf(term, namespace), term.namespaceSelector, selectorFor(term, labels)]);
  }

  private select(term: AffinityTerm, blueprint: Blueprint): Blueprint[] {
    return getOrAdd(this.selections, this.keyOf(term, blueprint), () => {
      const selector = selectorFor(term, blueprint.labels);
      return selector
        ? this.population.select(namespacesOf(term, blueprint.namespace), selector, term.namespaceSelector)
        : [];
    });
  }

  private isObeyed(topology: number, carriers: DraftPod[], selected: DraftPod[]): boolean {
    const domainOf = ({ node }: DraftPod): number => this.nodes.domainOf(topology, node);
    const byDomain = groupBy(selected, domainOf);
    return carriers.every(
      (pod) => domainOf(pod) === NO_DOMAIN || (byDomain.get(domainOf(pod)) ?? []).every((other) => other === pod),
    );
  }
}

const namespacesOf = ({ namespaces, namespaceSelector }: AffinityTerm, own: string): string[] =>
  namespaces.length === 0 && !namespaceSelector ? [own] : namespaces;
