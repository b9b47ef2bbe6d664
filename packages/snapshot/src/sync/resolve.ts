// Puts together what the kernel is told of each sync.
import { at, type ServicePort, type SyncFacts, type WorkloadChange, type WorkloadFacts } from '@planproof/kernel';
import type { Store } from '../read/store.js';
import type { Scope } from '../resolve/controllers.js';
import type { DraftWorkload } from '../resolve/drafts.js';
import type { Population } from '../resolve/population.js';
import type { Quotas } from '../resolve/quotas.js';
import type { Shapes } from '../resolve/shapes.js';
import { addedCharges, chargesOf, countObjects } from './object-counts.js';
import { markSelections } from './selections.js';
import { lostTargetsOf, Services } from './services.js';
import { formsOf, type Stage } from './stage.js';
import { type Variant, Variants } from './variants.js';

const namespacesOf = ({ writes }: Stage): Set<string> => new Set(writes.map(({ facts }) => facts.namespace ?? ''));

/** Its three parts run at three points of the snapshot's assembly. */
export class Syncs {
  private readonly variants: Variant[][];
  private readonly indexOf: Map<DraftWorkload, number>;
  private readonly cluster: Store;
  private ports: ServicePort[][] = [];

  /** Before the population is taken: it adds each new variant to it. */
  constructor(
    scope: Scope,
    workloads: DraftWorkload[],
    private readonly stages: readonly Stage[],
  ) {
    this.cluster = scope.store;
    this.variants = new Variants(scope, workloads, stages).all;
    this.indexOf = new Map(workloads.map((workload, index) => [workload, index]));
  }

  /** Before the shapes are made. */
  select(population: Population): void {
    const services = new Services(population, this.indexOf);
    this.ports = this.stages.map((stage, index) => {
      const variants = at(this.variants, index);
      markSelections(stage, variants, population);
      const moved = variants.filter(({ write, deletedWith }) => write ?? deletedWith);
      return services.portsIn(stage, new Set(moved.map(({ workload }) => workload)), namespacesOf(stage));
    });
  }

  facts(shapes: Shapes, quotas: Quotas, factsOf: (draft: DraftWorkload) => WorkloadFacts): SyncFacts[] {
    const { cluster, stages } = this;
    const countedIn = (store: Store) => ({ store, quotas, volumes: shapes.volumes });
    countObjects(countedIn(cluster));
    const budgets = formsOf(cluster, stages, 'PodDisruptionBudget');
    return stages.map((stage, index) => {
      const { before, store, writes } = stage;
      const chargesIn = (one: Store, object: unknown) => (object ? chargesOf(object, countedIn(one)) : []);
      for (const write of writes)
        write.facts.charges = addedCharges(chargesIn(before, write.before), chargesIn(store, write.after));
      const only = <K extends 'PodDisruptionBudget' | 'ResourceQuota'>(kind: K, has: Store, lacks: Store) =>
        has.all(kind).filter((form) => lacks.get(kind, form.metadata.name, form.metadata.namespace) !== form);
      const budgetsOnlyIn = (has: Store, lacks: Store): number[] =>
        only('PodDisruptionBudget', has, lacks).map((form) => budgets.indexOf(form));
      const linesOnlyIn = (has: Store, lacks: Store): number[] =>
        only('ResourceQuota', has, lacks).flatMap((form) => quotas.linesOf(form));
      return {
        writes: stage.facts,
        workloads: at(this.variants, index).map((variant) => this.changeOf(variant, shapes, factsOf)),
        budgets: { starts: budgetsOnlyIn(store, before), ends: budgetsOnlyIn(before, store) },
        quotas: { starts: linesOnlyIn(store, before), ends: linesOnlyIn(before, store) },
        ports: at(this.ports, index),
        lostTargets: lostTargetsOf(stage, namespacesOf(stage)),
      };
    });
  }

  private changeOf(variant: Variant, shapes: Shapes, factsOf: (draft: DraftWorkload) => WorkloadFacts): WorkloadChange {
    const { workload, next, rolls, setsCount, deletedWith, write } = variant;
    // These rest on the live pods, or on the rest of the cluster.
    const { webhook, evictionWebhook, peerGroup, unknown = next.facts.unknown } = workload.facts;
    const to = { ...factsOf(next), webhook, evictionWebhook, peerGroup, unknown };
    const isWritten =
      write !== undefined || JSON.stringify(to.autoscaler) !== JSON.stringify(variant.previous.facts.autoscaler);
    const daemonPod = write && to.kind === 'fixed' && next.groups[0]?.revisions[0];
    const nodes = daemonPod ? shapes.nodesThatAccept(daemonPod) : undefined;
    const awaitsDeletion =
      rolls && to.rollout?.blockedBy === 'on-delete' && (!nodes || runsOn(nodes, factsOf(workload)));
    const index = this.indexOf.get(workload) ?? 0;
    return {
      workload: index,
      to,
      isWritten,
      rolls: rolls && !awaitsDeletion,
      awaitsDeletion,
      setsCount,
      deletedWith,
      nodes,
    };
  }
}

/** Whatever its strategy, a DaemonSet starts and stops pods at once where the nodes that it wants have changed. */
function runsOn(nodes: readonly number[], { groups }: WorkloadFacts): boolean {
  const occupied = new Set(groups.flatMap(({ pods }) => pods.map(({ node }) => node)));
  return occupied.size === nodes.length && nodes.every((node) => occupied.has(node));
}
