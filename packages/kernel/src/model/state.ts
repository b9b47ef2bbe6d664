// What the simulator knows at one moment. It stands for every run at once, so most numbers are bounds.
// Time is the count of steps so far, the rollback's included. docs/model.md has the reasoning.
import type { Findings } from '../findings.js';
import type { GoalEntry } from '../formats/goal.js';
import type { StepOf } from '../formats/plan.js';
import type { Policy } from '../formats/policy.js';
import type { BudgetFacts, Cause, NodeFacts, PodState, Shape, Snapshot, WorkloadFacts } from '../formats/snapshot.js';

export interface Node {
  readonly facts: NodeFacts;
  readonly index: number;
  cordoned: boolean;
  /** When it first took pods after its last drain; infinite if it has not. */
  openSince: number;
  /** When it last stopped taking pods; infinite while it is open. */
  closedAt: number;
  drainedAt: number;
  /** The room that its pinned pods leave. */
  readonly free: number[];
  /** The snapshot's pods that are, or may be, still on it, but for those that a drain leaves. */
  readonly pods: Pod[];
  /** The DaemonSet and mirror pods. */
  readonly fixedPods: Pod[];
  /** The workloads that `pods` may still lack. `nodeNamed` leaves none: model/directory.ts. */
  readonly unbuilt: number[];
}

export type Pool = { readonly nodes: Node[]; readonly members: Set<Node> };

/** Pods that the scheduler placed, or will place, on any node of the pool that was open between two times. */
export interface Roaming {
  readonly shape: Shape;
  since: number;
  /** Infinite until a wait has seen them placed. */
  until: number;
  /** While their workload sleeps, the family's span extends theirs. */
  family?: Family | undefined;
}

interface Member {
  readonly group: Group;
  readonly shape: Shape;
  /** The number of rollouts before these pods were made. */
  readonly revision: number;
  /** At most this many. */
  count: number;
}

/** A pod of the snapshot. It is pinned while it is sure to exist; after that it is on its node, or gone. */
export interface Pod extends Member {
  readonly name: string;
  readonly node: Node;
  state: PodState;
  pinned: boolean;
}

/** Pods of one group and revision whose nodes are not known. */
export interface Cohort extends Member, Roaming {
  readonly node?: undefined;
  readonly pinned: false;
  /** `pending` since before the plan: nothing waits for these. */
  readonly state: 'new' | 'pending';
  /** The step since which each run has had such a pod to place, if there is one. */
  surelyMovingSince?: number | undefined;
  /** It has a finding, so where it lands is not judged again. */
  reported: boolean;
}

export type Occupant = Pod | Cohort;

export interface Group {
  readonly workload: Workload;
  readonly revisions: readonly number[];
  readonly pods: Pod[];
  cohorts: Cohort[];
  /** How many pods it has once nothing moves, and how many of those are pinned. */
  size: number;
  pinned: number;
  /** At most this many of them have no node. */
  unplaced: number;
  /** How many pods that are not pinned the quotas are charged for. */
  charged: number;
  hasNewClaim?: boolean;
  /** The pods that an autoscaler may add. Their count is 0, since room is checked at today's count. */
  isExtra?: true;
}

/** A workload's availability at one replica count. An autoscaled one has a level for each count in its range. */
export interface Level {
  readonly count: number;
  /** At least this many pods are ready. */
  ready: number;
  /** At most this many were evicted and are not known to be back. */
  evicted: number;
}

export interface Workload {
  readonly facts: WorkloadFacts;
  readonly groups: Group[];
  readonly budgets: Budget[];
  /** What a step that touches it runs into. */
  unknown: Cause | undefined;
  replicas: number;
  images: Record<string, string>;
  revision: number;
  /** How many of the plan's steps name it, or drain a node that it is on in the snapshot. */
  movers: number;
  /** The latest run of `set-image` steps. */
  lastImage?: { at: number; containers: string[] };
  levels: Level[];
  /** Pods that no wait brings back. */
  sick: number;
  pinnedReady: number;
  /** What its controller may still be doing. */
  change?: 'growing' | 'shrinking' | 'rolling' | undefined;
  /** The first step whose pods no wait has seen yet. */
  movingSince?: number | undefined;
  /** Ready pods that each run has evicted since the plan last paused, and when the last of them went. */
  surelyDown: { count: number; at: number };
  /** How many evictions may have counted against a Job. */
  failures: number;
  /** Set while drains skip it: steps/sleep.ts. */
  asleepSince?: number | undefined;
  nextTrialAt: number;
  /** Set once the plan disturbs it. */
  history?: { timeline: { step: number; ready: number }[]; losesData: Set<string> };
}

export interface Budget {
  readonly facts: BudgetFacts;
  readonly index: number;
  members: Workload[];
  /** The members of which it selects only some pods. */
  partial: Workload[];
}

/** Cohorts alike enough that one proof finds a node for them all. `shape` is as large as the largest of them. */
export interface Family extends Roaming {
  shape: Shape;
  /** For each conflict and then each spread of the shape, the most pods that can take part. */
  rivals: number[];
  /** The last proof holds until the world's `roomSpent` reaches this. */
  provedUntil: number;
  /** The step of the last proof, or of the last attempt. */
  triedAt: number;
  readonly reported: boolean;
  readonly sleepers: Set<Workload>;
}

/** Each number is a place in one of the snapshot's lists, or a mark. */
interface Directory {
  readonly nodes: Map<string, Node>;
  readonly workloads: Map<string, number>;
  readonly budgetsOf: Map<number, number[]>;
  readonly unbuiltByMark: Map<number, number[]>;
}

export type DrainOptions = Pick<StepOf<'drain'>, 'pace' | 'deleteEmptyDirData'>;

export interface World {
  readonly snapshot: Snapshot;
  readonly policy: Policy;
  /** The goal's entries that accept harm, as `FIELD OBJECT`. */
  readonly accepted: ReadonlySet<`${GoalEntry['field']} ${string}`>;
  /** The plan drains only `nodes`, none more harshly than `options`, and no more than `streak` come between two waits for all. */
  readonly worstDrains: { options: DrainOptions; streak: number; nodes: Set<string> };
  /** Workloads start to sleep once more occupants than this are loose. */
  readonly awakeLimit: number;
  /** What a finding about the whole plan names. */
  readonly planObject: string;
  findings: Findings;
  readonly nodes: Node[];
  readonly directory: Directory;
  /** Those that have been built, by their place in the snapshot. */
  readonly workloads: Map<number, Workload>;
  readonly budgets: Map<number, Budget>;
  readonly poolAt: (index: number) => Pool;
  /** The amount of each resource that weighs 1. A weight is the size of a pod or a node as one whole number. */
  readonly weightUnits: number[];
  readonly quotaUsed: number[];
  readonly marked: Map<number, Occupant[]>;
  now: number;
  work: number;
  /** All that is not pinned, and its weight for each pool (`ANY_POOL` for the snapshot's own pods). */
  readonly loose: Set<Occupant>;
  readonly looseWeight: Map<number, number>;
  /** The cohorts that each drain looks at: all but those of sleeping workloads. */
  readonly awake: Set<Cohort>;
  readonly moving: Set<Workload>;
  /** Workloads that were disturbed since the last attempt to put them to sleep. */
  readonly disturbed: Set<Workload>;
  readonly families: Map<string, Family>;
  /** All the weight that has come loose or been cordoned off. It only grows. */
  roomSpent: number;
  /** Marks whose even spread a scale or a rollout may have upset. */
  readonly unevenMarks: Set<number>;
  quotaOverdrawn: boolean;
  scaledDown: boolean;
  /** A node that was not ready, and so is in no pool, but that `maintain` has brought back. */
  revived?: string;
  /** Nodes that were empty when they were opened, and have had no pod but from `vacated`. */
  readonly holes: Set<Node>;
  /** Set while all that moves comes from one node: that node, and the most that can have left it. */
  vacated?: { node: Node; load: number[] } | undefined;
  /** The last steps at which all pods were back, and at which some had time to come back. */
  restedAt: number;
  pausedAt: number;
  readonly drainTimes: number[];
  /** What the plan has done that leaves no other trace, as `FIELD OBJECT`. */
  readonly events: Set<`${GoalEntry['field']} ${string}`>;
}

/** Ten to twenty seconds of the slowest loops. A count, not a clock, so that the verdict never depends on the machine. */
const WORK_LIMIT = 100_000_000;

class WorkLimitReached extends Error {}

export function spend(world: World, work: number): void {
  world.work += work;
  // A plan that is refuted already gets less, since only the list of its failures can still change.
  if (world.work > WORK_LIMIT / (world.findings.failures.size > 0 ? 10 : 1)) throw new WorkLimitReached();
}

export function withinWorkLimit(world: World, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof WorkLimitReached)) throw error;
    world.findings.unknown(world.planObject, { trigger: 'work-limit' });
  }
}
