// Writes the steps of a recipe. It judges nothing: the kernel does.
import {
  at,
  DEFAULT_WAIT_SECONDS,
  getOrAdd,
  type Pace,
  type Policy,
  type Step,
  type WorkloadFacts,
} from '@planproof/kernel';
import { targetOf } from '@planproof/translate';
import type { Move } from './moves.js';
import type { Route } from './routes.js';
import { type Change, type Site, shapesOf, type Task } from './task.js';

/** The choices that concern the whole plan. */
export interface Approach {
  route: Route;
  /** When the goal's changes to workloads happen. Once the first nodes are cordoned, they also move pods off them. */
  changesAt: 'first cordon' | 'start' | 'end';
  /** Makes room before it uses room: scales down first, and cordons last. */
  savesRoom: boolean;
  /** Waits for a node's pods only when the node is back, for pods that fit nowhere else. */
  waitsForReturn: boolean;
  /** How many workloads start extra pods between two waits. */
  batch: number;
}

export interface Recipe extends Approach {
  pace: Pace;
  deletesData: boolean;
  /** `evict` for a workload that is not here. */
  moves: Map<WorkloadFacts, Move>;
}

export const waitStep = ({ limits: { maxWaitSeconds = Infinity } }: Policy): Step =>
  maxWaitSeconds < DEFAULT_WAIT_SECONDS ? { op: 'wait', timeoutSeconds: Math.max(1, maxWaitSeconds) } : { op: 'wait' };

export const startsPods = ({ op }: Step): boolean => ['drain', 'scale', 'set-image', 'rollout-restart'].includes(op);

class StepWriter {
  readonly steps: Step[] = [];
  private readonly cordoned: Set<string>;
  private readonly replicas = new Map<WorkloadFacts, number>();
  /** Workloads that have temporary replicas now, and how many they have without them. */
  private readonly padded = new Map<WorkloadFacts, number>();
  /** Workloads with new pods, which can be on any node that was open. */
  private readonly roaming = new Set<WorkloadFacts>();
  /** Workloads that a restart has taken off all nodes that are cordoned now. */
  private readonly clear = new Set<WorkloadFacts>();
  private readonly lastSiteOf = new Map<WorkloadFacts, Site>();
  private readonly held: Set<Site>;
  private readonly poolMembers = new Map<number, Set<number>>();

  constructor(
    private readonly task: Task,
    private readonly recipe: Recipe,
  ) {
    this.cordoned = new Set(task.snapshot.nodes.filter((node) => node.unschedulable).map(({ name }) => name));
    this.held = new Set(recipe.route.spareFor?.values());
    for (const site of recipe.route.waves.flat()) for (const one of site.residents) this.lastSiteOf.set(one, site);
  }

  write(): void {
    const { task, recipe } = this;
    const { waves } = recipe.route;
    for (const node of task.opened) this.setCordon(node, false);
    if (!recipe.savesRoom) for (const node of task.closed) this.setCordon(node, true);
    if (recipe.changesAt === 'start' || waves.length === 0) this.makeChanges();
    for (const [index, wave] of waves.entries()) {
      for (const { node } of wave) this.setCordon(node.name, true);
      this.clear.clear();
      const hitAgain = [...this.roaming].filter((workload) => this.mayRoamOn(workload, wave));
      if (index === 0 && recipe.changesAt === 'first cordon') this.makeChanges();
      this.moveAhead(hitAgain);
      for (const site of wave) this.visit(site, index === waves.length - 1);
    }
    this.removeSpares([...this.padded.keys()]);
    if (recipe.changesAt === 'end' && waves.length > 0) this.makeChanges();
    for (const node of task.closed) this.setCordon(node, true);
  }

  private visit(site: Site, inLastWave: boolean): void {
    const { route, pace, deletesData, waitsForReturn } = this.recipe;
    const { name: node } = site.node;
    const residents = [...site.residents];
    this.moveAhead(residents);
    // After the waits above, so that the spare node is still empty when the drain starts.
    const spare = route.spareFor?.get(site);
    if (spare) this.setCordon(spare.node.name, false);
    this.steps.push({ op: 'drain', node, pace, ...(deletesData && { deleteEmptyDirData: true }) });
    if (!waitsForReturn) this.wait();
    if (site.maintained) this.steps.push({ op: 'maintain', node });
    if (site.returns && !this.held.has(site)) this.setCordon(node, false);
    if (waitsForReturn) this.wait();
    if (inLastWave) this.removeSpares(residents.filter((one) => this.isPast(one, site)));
    else for (const one of residents) if (this.moveOf(one) !== 'evict') this.roaming.add(one);
  }

  /** No later drain can find a pod of it. */
  private isPast(workload: WorkloadFacts, site: Site): boolean {
    return this.lastSiteOf.get(workload) === site && !this.roaming.has(workload);
  }

  private moveOf(workload: WorkloadFacts): Move {
    return this.recipe.moves.get(workload) ?? 'evict';
  }

  private mayRoamOn(workload: WorkloadFacts, wave: Site[]): boolean {
    const { snapshot } = this.task;
    if (this.moveOf(workload) === 'evict' || this.padded.has(workload)) return false;
    return shapesOf(snapshot, workload).some(({ pool }) => {
      const members = getOrAdd(this.poolMembers, pool, () => new Set(at(snapshot.pools, pool).nodes));
      return wave.some(({ index }) => members.has(index));
    });
  }

  /** Starts the new pods of these workloads before a drain stops their old ones. */
  private moveAhead(workloads: WorkloadFacts[]): void {
    const due = workloads.filter(
      (one) => this.moveOf(one) !== 'evict' && !this.clear.has(one) && !this.padded.has(one),
    );
    for (const [index, workload] of due.entries()) {
      const move = this.moveOf(workload);
      if (typeof move === 'number') {
        this.padded.set(workload, this.replicasOf(workload));
        this.scale(workload, this.replicasOf(workload) + move);
      } else {
        this.steps.push({ op: 'rollout-restart', ...targetOf(workload.object) });
        this.clear.add(workload);
      }
      if ((index + 1) % this.recipe.batch === 0 || index === due.length - 1) this.wait();
    }
  }

  private removeSpares(workloads: WorkloadFacts[]): void {
    const due = workloads.filter((workload) => this.padded.has(workload));
    for (const workload of due) {
      this.scale(workload, this.padded.get(workload) ?? workload.replicas);
      this.padded.delete(workload);
    }
    if (due.length > 0) this.wait();
  }

  private makeChanges(): void {
    const growth = ({ workload, replicas }: Change): number => Math.sign(replicas - workload.replicas);
    const changes = [...this.task.changes.values()].sort((a, b) => growth(b) - growth(a));
    for (const change of this.recipe.savesRoom ? changes.reverse() : changes) this.makeChange(change);
  }

  private makeChange({ workload, replicas, rollout }: Change): void {
    const move = this.moveOf(workload);
    const scaleAndWait = (count: number): void => {
      if (count === this.replicasOf(workload)) return;
      this.scale(workload, count);
      this.wait();
    };
    if (rollout.length > 0) {
      const count = (this.recipe.savesRoom ? Math.min : Math.max)(workload.replicas, replicas);
      scaleAndWait(count + (typeof move === 'number' ? move : 0));
      for (const step of rollout) {
        // Only images that are set in a row make one rollout.
        if (step.op === 'rollout-restart' && rollout.length > 1) this.wait();
        this.steps.push(step);
      }
      this.wait();
      this.clear.add(workload);
    }
    scaleAndWait(replicas);
    if (this.recipe.changesAt === 'start' || this.recipe.route.waves.length > 1) this.roaming.add(workload);
  }

  private replicasOf(workload: WorkloadFacts): number {
    return this.replicas.get(workload) ?? workload.replicas;
  }

  private scale(workload: WorkloadFacts, replicas: number): void {
    this.replicas.set(workload, replicas);
    this.steps.push({ op: 'scale', ...targetOf(workload.object), replicas });
  }

  private setCordon(node: string, cordoned: boolean): void {
    if (this.cordoned.has(node) === cordoned) return;
    this.cordoned[cordoned ? 'add' : 'delete'](node);
    this.steps.push({ op: cordoned ? 'cordon' : 'uncordon', node });
  }

  private wait(): void {
    this.steps.push(waitStep(this.task.policy));
  }
}

export function stepsOf(task: Task, recipe: Recipe): Step[] {
  const writer = new StepWriter(task, recipe);
  writer.write();
  // A plan needs a step, even when its goal already holds.
  return writer.steps.length > 0 ? writer.steps : [waitStep(task.policy)];
}
