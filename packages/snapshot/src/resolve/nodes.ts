import { type Cause, getOrAdd, NO_DOMAIN, PER_NODE } from '@planproof/kernel';
import { Interner } from '../interner.js';
import { isLeavingNode } from '../read/health.js';
import type { Kept } from '../read/kinds.js';
import { type Labels, NAME_LABEL, type NodeTerms } from '../read/parts.js';
import type { Store } from '../read/store.js';
import { LabelIndex } from './selectors.js';

export type Taint = Kept<'Node'>['spec']['taints'][number];

export interface Node {
  index: number;
  source: Kept<'Node'>;
  /** With its name as a label, for `matchFields`. */
  labels: Labels;
  ready: boolean;
  leaving: boolean;
  os: string;
  unknown?: Cause;
  /** Those that keep a pod off, but for the cordon's: the kernel follows that one. */
  taints: Taint[];
  /** Its CSI drivers, if the dump shows them. */
  drivers: Kept<'CSINode'>['spec']['drivers'] | undefined;
}

export const CORDON_TAINT: Taint = { key: 'node.kubernetes.io/unschedulable', value: '', effect: 'NoSchedule' };
const NOT_READY_TAINT: Taint = { key: 'node.kubernetes.io/not-ready', value: '', effect: 'NoSchedule' };

function toNode(store: Store, source: Kept<'Node'>, index: number): Node {
  const { metadata, spec, status } = source;
  const ready = status.conditions.some((condition) => condition.type === 'Ready' && condition.status === 'True');
  const taints = spec.taints.filter(
    ({ key, effect }) => effect !== 'PreferNoSchedule' && !(key === CORDON_TAINT.key && effect === CORDON_TAINT.effect),
  );
  // The node controller adds this taint soon after a node fails, if it has not yet.
  if (!ready && !taints.some(({ key }) => key === 'node.kubernetes.io/unreachable')) taints.push(NOT_READY_TAINT);
  const drivers = store.get('CSINode', metadata.name)?.spec.drivers;
  const labels = { ...metadata.labels, [NAME_LABEL]: metadata.name };
  const os = metadata.labels['kubernetes.io/os'] || status.nodeInfo.operatingSystem || 'linux';
  return { index, source, labels, ready, leaving: isLeavingNode(source), os, taints, drivers };
}

export class Nodes {
  readonly all: Node[];
  /** Each distinct taint. */
  readonly taints: Taint[];
  /** Each distinct operating system. */
  readonly systems: string[];
  readonly anyIsLeaving: boolean;
  /** The CSI drivers that some node runs. */
  readonly drivers: Set<string>;
  readonly topologies: Interner<number[]> = new Interner();
  private readonly byName: Map<string, Node>;
  private readonly index: LabelIndex<Node>;
  private readonly topologyByKey = new Map<string, number>();

  constructor(store: Store) {
    this.all = store.all('Node').map((source, index) => toNode(store, source, index));
    this.taints = [
      ...new Map(this.all.flatMap(({ taints }) => taints).map((one) => [JSON.stringify(one), one])).values(),
    ];
    this.systems = [...new Set(this.all.map(({ os }) => os))].sort();
    this.anyIsLeaving = this.all.some(({ leaving }) => leaving);
    this.drivers = new Set(this.all.flatMap(({ drivers = [] }) => drivers.map(({ name }) => name)));
    this.byName = new Map(this.all.map((node) => [node.source.metadata.name, node]));
    this.index = new LabelIndex(this.all);
    if (this.topologyOf(NAME_LABEL) !== PER_NODE) throw new Error('the first topology must be the one by node');
  }

  named(name: string): Node | undefined {
    return this.byName.get(name);
  }

  /** A node with no CSINode has no driver, unless the dump shows the driver nowhere. */
  lacksDriver({ drivers }: Node, driver: string): boolean {
    return drivers ? !drivers.some(({ name }) => name === driver) : this.drivers.has(driver);
  }

  select(terms: NodeTerms): Set<Node> {
    return new Set(terms.flatMap((term) => this.index.select(term)));
  }

  /** Keys that divide the nodes alike share a topology. A new node is a new domain only by its name, not by its zone. */
  topologyOf(key: string): number {
    return getOrAdd(this.topologyByKey, key, () => {
      const values = new Interner<string>();
      const domainOf = ({ labels }: Node): number =>
        Object.hasOwn(labels, key) ? values.indexOf(labels[key] ?? '') : NO_DOMAIN;
      const domains = this.all.map(domainOf);
      return this.topologies.indexOf(domains, `${key === NAME_LABEL || key === 'kubernetes.io/hostname'} ${domains}`);
    });
  }

  domainOf(topology: number, node: number): number {
    return this.topologies.values[topology]?.[node] ?? NO_DOMAIN;
  }
}
