// Puts together all that is known of a kind of pod.
import { addTo, type Charge, type Conflict, getOrAdd, groupBy, type Shape } from '@planproof/kernel';
import { Interner } from '../interner.js';
import { type Amounts, added, greatest, least, NO_AMOUNTS, ONE, toUnits } from '../quantity.js';
import { equalTo, NAME_LABEL, type NodeTerms } from '../read/parts.js';
import type { ClaimSpec, PodSpec } from '../read/pod-spec.js';
import type { Store } from '../read/store.js';
import { Admission, type Admitted } from './admission.js';
import type { Budgets } from './budgets.js';
import { type Blueprint, type DraftGroup, unmodelled } from './drafts.js';
import { addLocalVolumes, canChangeNode } from './local-data.js';
import { CORDON_TAINT, type Nodes } from './nodes.js';
import { Pools, tolerates } from './pools.js';
import type { Population } from './population.js';
import type { QuotaClaim, QuotaSubject, Quotas } from './quotas.js';
import { References } from './references.js';
import { type NodeFilters, Spreads } from './spreads.js';
import { Marks, type Side, Terms } from './terms.js';
import { unfitNodes } from './unfit.js';
import { singleWriterOf, Volumes } from './volumes.js';

/** A shape, and what it takes to fill in the facts that depend on all the other pods. */
interface Early {
  blueprint: Blueprint;
  shape: Shape;
  requests: Amounts;
  leastRequests: Amounts;
  attachments: Amounts;
  mayPreempt: boolean;
}

const POD_SLOT: Amounts = new Map([['pods', ONE]]);

const createShape = (priority: number, pool: number, charges: Charge[]): Shape => ({
  budgets: [],
  charges,
  conflicts: [],
  emptyDirs: [],
  leastRequests: [],
  marks: [],
  pool,
  preempts: false,
  priority,
  requests: [],
  spreads: [],
  toleratesCordon: false,
});

export class Shapes {
  readonly shapes: Interner<Shape> = new Interner();
  readonly resources: string[];
  readonly pools: Pools;
  readonly admission: Admission;
  readonly volumes: Volumes;
  private readonly indexes = new Map<Blueprint, number>();
  private readonly terms: Terms;
  private readonly spreads: Spreads;
  private readonly references: References;
  /** For the cluster, and for its objects as each sync leaves them. */
  private readonly views = new Map<Store, { admission: Admission; volumes: Volumes }>();

  constructor(
    private readonly store: Store,
    private readonly nodes: Nodes,
    private readonly quotas: Quotas,
    private readonly population: Population,
    budgets: Budgets,
  ) {
    const marks = new Marks(population.blueprints);
    this.pools = new Pools(nodes);
    this.admission = this.viewOf(store).admission;
    this.terms = new Terms(population, nodes, marks);
    this.spreads = new Spreads(population, nodes, this.pools, marks);
    this.volumes = this.viewOf(store).volumes;
    this.references = new References(store, population.blueprints);
    const early = population.blueprints.map((one) => (one.pods ? this.ofLivePods(one) : this.ofNewPod(one)));
    this.spreads.addCeilings();
    this.addWhatAMoveCosts(early);

    const names = new Set(POD_SLOT.keys());
    for (const { requests, attachments } of early) {
      for (const name of requests.keys()) names.add(name);
      for (const name of attachments.keys()) names.add(name);
    }
    this.resources = [...names].sort();
    const vectors = new Map<Amounts, number[]>();
    const vectorOf = (amounts: Amounts, attachments = NO_AMOUNTS): number[] => {
      const inUnits = (all: Amounts): number[] => this.resources.map((name) => toUnits(name, all.get(name) ?? 0n));
      if (attachments.size > 0) return inUnits(added([POD_SLOT, amounts, attachments]));
      return getOrAdd(vectors, amounts, () => inUnits(added([POD_SLOT, amounts])));
    };
    const lowestPriority = early.reduce((lowest, { shape }) => Math.min(lowest, shape.priority), Infinity);
    for (const { blueprint, shape, requests, leastRequests, attachments, mayPreempt } of early) {
      shape.requests = vectorOf(requests, attachments);
      shape.leastRequests = vectorOf(leastRequests);
      shape.preempts = mayPreempt && shape.priority > lowestPriority;
      shape.marks = marks.of(blueprint);
      shape.budgets = budgets.of.get(blueprint) ?? [];
      if (blueprint.serves) shape.serves = blueprint.serves;
      this.indexes.set(blueprint, this.shapes.indexOf(shape));
    }
  }

  indexOf(blueprint: Blueprint): number {
    return this.indexes.get(blueprint) as number;
  }

  of(blueprint: Blueprint): Shape {
    return this.shapes.values[this.indexOf(blueprint)] as Shape;
  }

  /** The nodes that pass the pod's taints and selectors, as the DaemonSet controller asks: NodeShouldRunDaemonPod. */
  nodesThatAccept(blueprint: Blueprint): number[] {
    const { taints, selectors } = this.filtersOf(blueprint, this.admittedOf(blueprint));
    return this.pools.nodesOf(this.pools.narrow(this.pools.everyNode, [taints, ...selectors]));
  }

  private viewOf(store: Store): { admission: Admission; volumes: Volumes } {
    return getOrAdd(this.views, store, () => ({
      admission: new Admission(store),
      volumes: new Volumes(store, this.population.blueprints),
    }));
  }

  /** A pod that is made while a sync runs can still get the defaults of the old LimitRanges. */
  private admittedOf(blueprint: Blueprint): Admitted {
    const { stage } = blueprint;
    const admitted = this.viewOf(stage?.store ?? this.store).admission.ofNewPod(blueprint);
    if (!stage?.writes.some(({ kind }) => kind === 'LimitRange')) return admitted;
    const early = this.viewOf(stage.before).admission.ofNewPod(blueprint);
    const larger = (side: 'requests' | 'limits'): Amounts => greatest([admitted.size[side], early.size[side]]);
    const size = { ...admitted.size, requests: larger('requests'), limits: larger('limits') };
    return { ...admitted, size, leastRequests: least([admitted.leastRequests, early.leastRequests]) };
  }

  private addWhatAMoveCosts(early: readonly Early[]): void {
    const nextPools = new Map<DraftGroup, number[]>();
    for (const { blueprint, shape } of early) if (!blueprint.pods) addTo(nextPools, blueprint.group, shape.pool);
    for (const { blueprint, shape } of early) {
      const moves = (): boolean =>
        blueprint.group.workload.facts.kind !== 'fixed' &&
        (nextPools.get(blueprint.group) ?? []).some((pool) => canChangeNode(blueprint, this.pools.nodesOf(pool)));
      addLocalVolumes(shape, blueprint, this.volumes.hostPathClaimsOf(blueprint), moves);
      if (blueprint.specs[0]?.doNotDisrupt) shape.doNotDisrupt = true;
    }
  }

  /** The scheduler is done with these, so only what they hold and what selects them matters. */
  private ofLivePods(blueprint: Blueprint): Early {
    const spec = blueprint.specs[0] as PodSpec;
    const subject = this.admission.ofLivePod(blueprint.namespace, spec);
    const priority = spec.priority ?? this.store.get('PriorityClass', spec.priorityClassName)?.value ?? 0;
    const shape = createShape(priority, this.pools.noNode, this.chargesOf(subject));
    const { requests } = subject.size;
    const attachments = this.volumes.attachmentsOf(blueprint);
    return { blueprint, shape, requests, leastRequests: requests, attachments, mayPreempt: false };
  }

  private ofNewPod(blueprint: Blueprint): Early {
    const { namespace, specs } = blueprint;
    const store = blueprint.stage?.store ?? this.store;
    const admitted = this.admittedOf(blueprint);
    const volumes = this.viewOf(store).volumes.of(blueprint);
    const filters = this.filtersOf(blueprint, admitted);
    const affinity = this.terms.affinityOf(blueprint);
    const sides = this.terms.sidesOf(blueprint);
    const { pools } = this;
    const reachable = pools.narrow(pools.everyNode, [
      filters.taints,
      ...filters.selectors,
      ...this.spreads.keyFilters(blueprint),
      ...(affinity?.topologies ?? []).map((topology) => pools.withDomain(topology, 'affinity')),
      ...sides
        .filter((side) => side.closedDomains.length > 0)
        .map((side) => pools.outside(side.topology, side.closedDomains, side.cause)),
      ...volumes.terms.map((terms) => pools.selectedBy(terms, 'volume')),
    ]);
    const pool = pools.narrow(reachable, [pools.isReady]);
    const refused =
      admitted.refused ??
      this.viewOf(store).admission.refusalOfClaims(namespace, [
        ...volumes.madeClaims,
        ...admitted.spec.ephemeralClaims,
      ]) ??
      this.quotas.refusal(admitted, store);
    // The scheduler can pick a node that is dead, or that throws the pod out again.
    const staysPut = pool === reachable && pools.allPass(pool, pools.toleratedForGoodBy(admitted.tolerations));
    const unknown =
      admitted.unknown ??
      volumes.unknown ??
      (staysPut && this.tolerateAlike(specs) ? undefined : unmodelled('tolerations')) ??
      this.namespaceCause(specs);
    const singleWriter = singleWriterOf(volumes, blueprint, pools.nodesOf(pool));
    const isHeld =
      volumes.isHeld || specs.some((spec) => spec.isGated) || (refused && blueprint.group.unscheduled.length === 0);
    // No proof may count on a dead node, but a pod that is Pending now can still land on one.
    const mayLandOnDead = !isHeld && pool !== reachable && blueprint.group.pending > 0;
    if (mayLandOnDead) blueprint.group.workload.facts.unknown ??= unmodelled('tolerations');
    const openTo = isHeld ? pools.noNode : mayLandOnDead ? reachable : pool;
    const shape = createShape(admitted.priority, openTo, this.chargesOf(admitted));
    shape.toleratesCordon = filters.toleratesCordon;
    shape.conflicts = this.conflictsOf(sides, pool);
    shape.spreads = this.spreads.of(blueprint, filters);
    const unfit = unfitNodes(blueprint, pool, volumes.drivers, this.nodes, pools);
    if (unfit.length > 0) shape.unfit = unfit;
    if (affinity) shape.affinity = affinity;
    if (singleWriter) shape.singleWriter = singleWriter;
    if (volumes.unbound) {
      const charges = this.quotas.forClaims(namespace, this.withClasses(volumes.madeClaims));
      shape.newClaim = { claim: volumes.unbound, charges };
    }
    const lacks = this.references.lacksOf(blueprint);
    if (lacks.length > 0) shape.lacks = lacks;
    if (refused) shape.refused = refused;
    if (unknown) shape.unknown = unknown;
    const { size, leastRequests, mayPreempt } = admitted;
    return { blueprint, shape, requests: size.requests, leastRequests, attachments: volumes.attachments, mayPreempt };
  }

  private chargesOf(subject: QuotaSubject): Charge[] {
    return this.quotas.forPod(subject, this.withClasses(subject.spec.ephemeralClaims));
  }

  private filtersOf(
    { specs, nodeName, home = nodeName }: Blueprint,
    { nodeSelectors, tolerations }: Admitted,
  ): NodeFilters {
    const terms: NodeTerms[] = [];
    for (const labels of nodeSelectors) if (Object.keys(labels).length > 0) terms.push([equalTo(labels)]);
    if (home) terms.push([equalTo({ [NAME_LABEL]: home })]);
    for (const { nodeAffinity } of specs.slice(0, 2)) if (nodeAffinity) terms.push(nodeAffinity);
    return {
      selectors: terms.map((one) => this.pools.selectedBy(one, 'selector')),
      taints: this.pools.toleratedBy(tolerations),
      toleratesCordon: Boolean(nodeName) || tolerates(tolerations, CORDON_TAINT),
    };
  }

  /** One for each topology, so that a pod which is a rival twice over counts once. */
  private conflictsOf(sides: Side[], pool: number): Conflict[] {
    if (sides.length === 0) return [];
    return [...groupBy(sides, ({ topology }) => topology)].map(([topology, own]) => ({
      cause: own.every(({ cause }) => cause === 'host-port') ? 'host-port' : 'anti-affinity',
      marks: [...new Set(own.map(({ mark }) => mark))],
      obeyed:
        own.every(({ obeyed }) => obeyed) && this.pools.allPass(pool, this.pools.withDomain(topology, 'affinity')),
      topology,
    }));
  }

  private withClasses(claims: readonly ClaimSpec[]): QuotaClaim[] {
    return claims.map((spec) => ({ spec, className: this.volumes.classOf(spec)?.metadata.name }));
  }

  /** A toleration can be added to one live pod, so only what all siblings have shows what admission adds. */
  private tolerateAlike(specs: readonly PodSpec[]): boolean {
    const keyOf = ({ tolerations }: PodSpec): string =>
      `${this.pools.toleratedBy(tolerations).key} ${tolerates(tolerations, CORDON_TAINT)}`;
    return specs.length <= 2 || new Set(specs.slice(1).map(keyOf)).size === 1;
  }

  private namespaceCause(specs: readonly PodSpec[]): Shape['unknown'] {
    if (this.store.has('Namespace')) return undefined;
    const terms = specs.flatMap((spec) => [...spec.podAffinity, ...spec.podAntiAffinity]);
    return terms.some((term) => term.namespaceSelector?.length) ? unmodelled('namespaceSelector') : undefined;
  }
}
