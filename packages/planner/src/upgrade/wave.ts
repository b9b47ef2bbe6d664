// The next wave of an upgrade: as many of the nodes that are left as the kernel proves at once.
import {
  acceptsHarm,
  type GoalEntry,
  type Plan,
  type PolicyInput,
  type Snapshot,
  type Verdict,
} from '@planproof/kernel';
import { withCheckedLifts } from '../advice/check-lifts.js';
import { hostsOf } from '../advice/hosts.js';
import { withoutLifts } from '../advice/rank.js';
import type { Blocker } from '../proposal.js';
import { isLasting } from '../propose/blockers.js';
import { provedPlan, type Solution, solve } from '../propose/solve.js';
import { harmKey, type Site, type Task, taskOf } from '../propose/task.js';
import { type Order, orderOf } from './order.js';
import { isWorthSteering } from './steering.js';

export interface UpgradeInput {
  snapshot: Snapshot;
  policy?: PolicyInput | undefined;
  /** The nodes that are left to do. A name that the cluster lacks is passed over. */
  nodes: readonly string[];
  /** Each node ends cordoned and empty, where it would else end as it was found. */
  retire?: boolean | undefined;
  /** Each node has a `maintain` step. */
  maintain: boolean;
  /** The entries of harm that a wave's goal may hold. */
  accepted?: readonly GoalEntry[] | undefined;
  acceptDowntime?: boolean | undefined;
  acceptDataLoss?: boolean | undefined;
}

export interface WaveInput extends UpgradeInput {
  /** The most nodes in the wave. */
  width: number;
  name?: string | undefined;
}

/** Its plan ends at rest: each count is as it was, and so is each cordon but those of retired nodes. */
export interface Wave {
  nodes: string[];
  plan: Plan;
  verdict: Verdict;
}

export interface BlockedNode {
  node: string;
  blockers: Blocker[];
}

export interface PlannedWave {
  wave?: Wave;
  /** The nodes that it met and that cannot be drained now. With no wave, that is all of them. */
  blocked: BlockedNode[];
}

/** Up to this many nodes, the kernel is asked if a wave can be wider. Above it the estimate of room stands, or is bisected to this share. */
const PRECISION = 16;

/** So many blocked nodes get advice. */
const MOST_ADVISED = 10;

export function planWave(input: WaveInput): PlannedWave {
  const { wave, blocked } = findWave(input);
  const advised = ({ node, blockers }: BlockedNode, index: number): BlockedNode => ({
    node,
    blockers:
      wave || index >= MOST_ADVISED ? withoutLifts(blockers) : withCheckedLifts(waveTask(input, [node], []), blockers),
  });
  return { ...(wave && { wave }), blocked: blocked.map(advised) };
}

/** As `planWave`, but the lifts of the blockers are not checked. */
export function findWave(input: WaveInput): PlannedWave {
  const whole = waveTask(input, input.nodes, []);
  const search = (avoided: Site[]): PlannedWave =>
    new WaveSearch(input, orderOf(whole, input.width, avoided), avoided.length > 0).run();
  // Pods that land on a node that is to be retired have gained nothing, so that is the last resort.
  const steered = input.retire ? search(whole.sites) : undefined;
  if (steered?.wave) return steered;
  const plain = search([]);
  const better = plain.wave && !input.retire ? steeredToDoneNodes(input, whole, plain.wave) : undefined;
  return better ? { ...plain, wave: better } : plain;
}

export function waveTask(
  input: UpgradeInput & Pick<WaveInput, 'name'>,
  nodes: readonly string[],
  avoids: string[],
): Task {
  const { snapshot, policy, retire, maintain, accepted, acceptDowntime, acceptDataLoss, name = 'wave' } = input;
  const goal = nodes.flatMap((node): GoalEntry[] => [
    ...(retire ? [{ node, field: 'unschedulable', to: true } as const] : []),
    { node, field: 'drained', to: true },
    ...(maintain ? [{ node, field: 'maintained', to: true } as const] : []),
  ]);
  const harm = { acceptDowntime, acceptDataLoss, acceptedHarm: accepted && keysOf(accepted) };
  return taskOf({ snapshot, policy, goal, ...harm, wave: { avoids }, metadata: { name } });
}

const harmKeys = new WeakMap<readonly GoalEntry[], Set<string>>();

function keysOf(accepted: readonly GoalEntry[]): Set<string> {
  const keys = harmKeys.get(accepted) ?? new Set(accepted.map(harmKey));
  harmKeys.set(accepted, keys);
  return keys;
}

const namesOf = (sites: Site[]): string[] => sites.map(({ node }) => node.name);

function othersThan(sites: Site[], names: string[]): string[] {
  const taken = new Set(names);
  return namesOf(sites).filter((name) => !taken.has(name));
}

/** Cordons the nodes that are left for later while the pods move, so that each pod moves once. */
function steeredToDoneNodes(input: WaveInput, whole: Task, { nodes, plan }: Wave): Wave | undefined {
  const task = waveTask(input, nodes, othersThan(whole.sites, nodes));
  if (!isWorthSteering(whole, task)) return undefined;
  const solution = solve(task);
  const addsHarm = solution.best.plan.goal.filter(acceptsHarm).length > plan.goal.filter(acceptsHarm).length;
  return solution.blockers.length > 0 || addsHarm ? undefined : { nodes, ...provedPlan(task, solution) };
}

type Trial = { task: Task; solution: Solution };

/** Starts at the likely width, and on the way sets aside the nodes that would fail at any width. */
class WaveSearch {
  private readonly blocked = new Map<string, Blocker[]>();
  private readonly alone = new Map<string, Trial>();

  constructor(
    private readonly input: WaveInput,
    private readonly order: Order,
    private readonly steers: boolean,
  ) {}

  run(): PlannedWave {
    const { width } = this.input;
    const { sites, likelyWidth } = this.order;
    let widest: Trial | undefined;
    let [count, tooMany] = [Math.max(1, likelyWidth), Infinity];
    for (let queue = namesOf(sites); queue.length > 0; ) {
      const trial = this.attempt(queue.slice(0, count));
      if (trial.solution.blockers.length === 0) widest = trial;
      else if (this.setAside(trial)) {
        queue = queue.filter((name) => !this.blocked.has(name));
        tooMany = Infinity;
        continue;
      } else tooMany = trial.task.sites.length;
      if (count === likelyWidth && count >= PRECISION && widest === trial && this.blocked.size === 0) break;
      const next = nextCount(widest?.task.sites.length ?? 0, tooMany, Math.min(width, queue.length), likelyWidth);
      if (next === undefined) break;
      count = next;
    }
    const blocked = [...this.blocked].map(([node, blockers]) => ({ node, blockers }));
    if (!widest) return { blocked };
    if (tooMany < PRECISION) widest = this.toppedUp(widest);
    return { wave: { nodes: namesOf(widest.task.sites), ...provedPlan(widest.task, widest.solution) }, blocked };
  }

  /** Where the next node is too much, one with fewer pods may still fit. */
  private toppedUp(widest: Trial): Trial {
    const names = namesOf(widest.task.sites);
    const [lightest] = this.order.sites
      .filter(({ node }) => !names.includes(node.name) && !this.blocked.has(node.name))
      .sort((a, b) => a.residents.size - b.residents.size);
    if (!lightest || names.length >= this.input.width) return widest;
    const trial = this.attempt([...names, lightest.node.name]);
    return trial.solution.blockers.length > 0 ? widest : this.toppedUp(trial);
  }

  private attempt(names: string[]): Trial {
    const [only] = names.length === 1 ? names : [];
    const known = only === undefined ? undefined : this.alone.get(only);
    if (known) return known;
    const task = waveTask(this.input, names, this.steers ? othersThan(this.order.sites, names) : []);
    const trial = { task, solution: solve(task) };
    if (only !== undefined) this.alone.set(only, trial);
    return trial;
  }

  /** Returns whether it found a node that is blocked by itself. If not, the nodes are too many together. */
  private setAside({ task, solution: { blockers } }: Trial): boolean {
    const before = this.blocked.size;
    for (const blocker of task.sites.length > 1 ? blockers.filter((one) => isLasting(task, one)) : []) {
      for (const node of namesOf(hostsOf(task, blocker)))
        this.blocked.set(node, [...(this.blocked.get(node) ?? []), forNode(blocker, node)]);
    }
    if (this.blocked.size > before) return true;
    const [first] = blockers;
    const suspects = first ? hostsOf(task, first) : [];
    for (const node of namesOf(suspects.length > 0 ? suspects : task.sites)) {
      const own = this.attempt([node]).solution.blockers;
      if (own.length === 0) break;
      this.blocked.set(node, own);
    }
    return this.blocked.size > before;
  }
}

function forNode({ during, ...blocker }: Blocker, node: string): Blocker {
  return during ? { ...blocker, during: { op: 'drain', node } } : blocker;
}

/** Moves away from the likely width in steps that double, and then halves the gap. Nothing when the gap is closed. */
function nextCount(proved: number, tooMany: number, most: number, likely: number): number | undefined {
  const stepAt = (count: number): number => Math.max(1, Math.floor(count / PRECISION));
  if (proved >= most) return undefined;
  if (tooMany === Infinity) return Math.min(most, proved + Math.max(stepAt(proved), proved - likely));
  if (tooMany - proved <= (proved > 0 ? stepAt(tooMany) : 1)) return undefined;
  if (proved === 0) return Math.max(1, tooMany - Math.max(stepAt(tooMany), likely - tooMany));
  return Math.floor((proved + tooMany) / 2);
}
