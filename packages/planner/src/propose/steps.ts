// Writes the steps of a recipe. It judges nothing: the kernel does.
import {
  at,
  DEFAULT_WAIT_SECONDS,
  largest,
  leastSeconds,
  MAX_STEPS,
  type Pace,
  type Policy,
  type Step,
  type WorkloadFacts,
} from '@planproof/kernel';
import { targetOf } from '@planproof/translate';
import { inventoryOf, podsOf, shapesOf } from '../inventory.js';
import type { Move } from './moves.js';
import type { Route } from './routes.js';
import { type Change, rollsOut, type Site, type Task } from './task.js';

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

export function waitStep({ limits: { maxWaitSeconds = Infinity } }: Policy, seconds = 0): Step {
  const timeoutSeconds = Math.max(1, Math.min(maxWaitSeconds, Math.max(seconds, DEFAULT_WAIT_SECONDS)));
  return timeoutSeconds === DEFAULT_WAIT_SECONDS ? { op: 'wait' } : { op: 'wait', timeoutSeconds };
}

/**
 * A pod that has moved can be on each later node, and so needs its temporary replica again for each.
 * That is two steps for each pair of workload and node. Past so many pairs, a plan keeps the replicas instead.
 */
const MOST_REPEATED_SPARES = MAX_STEPS / 5;

export const startsPods = ({ op }: Step): boolean => ['drain', 'scale', 'set-image', 'rollout-restart'].includes(op);

/** The least time that the slowest workload needs, by its probes and its `minReadySeconds`. */
function slowestStart(task: Task, { moves }: Recipe): number {
  const drained = new Set(task.sites.map(({ index }) => index));
  return largest([...task.residents, ...task.changes.keys(), ...moves.keys()], (workload) => {
    const replicas = Math.max(workload.replicas, task.changes.get(workload)?.replicas ?? 0);
    if (rollsOut(task, workload) || moves.get(workload) === 'restart')
      return leastSeconds(workload, { rolled: replicas });
    const evicted = podsOf(workload).filter(({ node }) => drained.has(node)).length;
    return leastSeconds(workload, { started: Math.max(1, evicted, replicas - workload.replicas) });
  });
}

function targetNodes(sites: Site[]): { node: string } | { nodes: string[] } {
  const nodes = sites.map(({ node }) => node.name);
  return nodes.length === 1 ? { node: at(nodes, 0) } : { nodes };
}

class StepWriter {
  readonly steps: Step[] = [];
  /** Whether a node is cordoned now, for those that a step has named. */
  private readonly cordons = new Map<string, boolean>();
  private readonly replicas = new Map<WorkloadFacts, number>();
  /** Workloads that have temporary replicas now, and how many they have without them. */
  private readonly padded = new Map<WorkloadFacts, number>();
  /** Workloads with new pods, which can be on any node that was open. */
  private readonly roaming = new Set<WorkloadFacts>();
  /** Workloads that a restart has taken off all nodes that are cordoned now. */
  private readonly clear = new Set<WorkloadFacts>();
  private readonly lastSiteOf = new Map<WorkloadFacts, Site>();
  private readonly held: Set<Site>;
  private readonly keepsSpares: boolean;
  private readonly waitSeconds: number;

  constructor(
    private readonly task: Task,
    private readonly recipe: Recipe,
  ) {
    const spares = [...recipe.moves.values()].filter((move) => typeof move === 'number').length;
    this.keepsSpares = spares * task.sites.length > MOST_REPEATED_SPARES && recipe.route.waves.length > 1;
    this.waitSeconds = 2 * slowestStart(task, recipe);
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
      for (const node of task.wave?.avoids ?? []) this.setCordon(node, true);
      this.clear.clear();
      const hitAgain = [...this.roaming].filter((workload) => this.mayRoamOn(workload, wave));
      if (index === 0 && recipe.changesAt === 'first cordon') this.makeChanges();
      this.moveAhead(hitAgain.filter((workload) => this.keepsSpares || this.moveOf(workload) === 'restart'));
      const padsAgain = hitAgain.filter((workload) => !this.clear.has(workload) && !this.padded.has(workload));
      for (const sites of task.wave ? [wave] : wave.map((site) => [site]))
        this.visit(sites, padsAgain, index === waves.length - 1);
    }
    if (this.removeSpares([...this.padded.keys()])) this.wait();
    if (recipe.changesAt === 'end' && waves.length > 0) this.makeChanges();
    for (const node of task.closed) this.setCordon(node, true);
  }

  /** Empties these nodes at once, and does their work. */
  private visit(sites: Site[], roaming: WorkloadFacts[], inLastWave: boolean): void {
    const { route, pace, deletesData, waitsForReturn } = this.recipe;
    const residents = [...new Set(sites.flatMap((site) => [...site.residents]))];
    this.moveAhead([...new Set([...residents, ...roaming.filter((one) => this.mayRoamOn(one, sites))])]);
    // After the waits above, so that the spare node is still empty when the drain starts.
    for (const spare of sites.flatMap((site) => route.spareFor?.get(site) ?? []))
      this.setCordon(spare.node.name, false);
    this.steps.push({ op: 'drain', ...targetNodes(sites), pace, ...(deletesData && { deleteEmptyDirData: true }) });

    const isOver = (one: WorkloadFacts): boolean =>
      (sites.some(({ returns }) => returns) && !this.keepsSpares) || (inLastWave && this.isPast(one, sites));
    const settle = (): boolean => {
      this.wait();
      for (const node of this.task.wave?.avoids ?? []) this.setCordon(node, this.wasCordoned(node));
      return this.removeSpares([...this.padded.keys()].filter(isOver));
    };
    const shrinksEarly = !waitsForReturn && settle();
    const maintained = sites.filter((site) => site.maintained);
    if (maintained.length > 0) this.steps.push({ op: 'maintain', ...targetNodes(maintained) });
    for (const site of sites) if (site.returns && !this.held.has(site)) this.setCordon(site.node.name, false);
    if (waitsForReturn ? settle() : shrinksEarly) this.wait();
    if (!inLastWave) for (const one of residents.filter((it) => this.movesAhead(it))) this.roaming.add(one);
  }

  /** No later drain can find a pod of it. */
  private isPast(workload: WorkloadFacts, sites: Site[]): boolean {
    const last = this.lastSiteOf.get(workload);
    return last !== undefined && sites.includes(last) && !this.roaming.has(workload);
  }

  private movesAhead(workload: WorkloadFacts): boolean {
    const move = this.moveOf(workload);
    return move !== 'evict' && move !== 'shrink';
  }

  private moveOf(workload: WorkloadFacts): Move {
    return this.recipe.moves.get(workload) ?? 'evict';
  }

  private mayRoamOn(workload: WorkloadFacts, wave: Site[]): boolean {
    const { snapshot } = this.task;
    if (!this.movesAhead(workload) || this.padded.has(workload)) return false;
    const { poolMembers } = inventoryOf(snapshot);
    return shapesOf(snapshot, workload).some(({ pool }) => wave.some(({ index }) => poolMembers(pool).has(index)));
  }

  /** Starts the new pods of these workloads before a drain stops their old ones. */
  private moveAhead(workloads: WorkloadFacts[]): void {
    const due = workloads.filter((one) => this.movesAhead(one) && !this.clear.has(one) && !this.padded.has(one));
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

  /** Returns whether there is anything to wait for. */
  private removeSpares(workloads: WorkloadFacts[]): boolean {
    for (const workload of workloads) {
      this.scale(workload, this.padded.get(workload) ?? workload.replicas);
      this.padded.delete(workload);
    }
    return workloads.length > 0;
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
      scaleAndWait(count + (typeof move === 'number' ? move : -Number(move === 'shrink')));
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

  private wasCordoned(node: string): boolean {
    const { snapshot } = this.task;
    return snapshot.nodes[inventoryOf(snapshot).nodes.get(node) ?? -1]?.unschedulable === true;
  }

  private setCordon(node: string, cordoned: boolean): void {
    if ((this.cordons.get(node) ?? this.wasCordoned(node)) === cordoned) return;
    this.cordons.set(node, cordoned);
    this.steps.push({ op: cordoned ? 'cordon' : 'uncordon', node });
  }

  private wait(): void {
    this.steps.push(waitStep(this.task.policy, this.waitSeconds));
  }
}

export function stepsOf(task: Task, recipe: Recipe): Step[] {
  const writer = new StepWriter(task, recipe);
  writer.write();
  // A plan needs a step, even when its goal already holds.
  return writer.steps.length > 0 ? writer.steps : [waitStep(task.policy)];
}
