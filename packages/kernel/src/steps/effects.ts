// What a step says that it does. A step yields each effect and pauses, so a rule sees the state of that moment.
import type { Pace, Plan, Step, StepOf } from '../formats/plan.js';
import type { Shape } from '../formats/snapshot.js';
import type { ServicePort, SyncFacts, WorkloadChange } from '../formats/sync.js';
import type { Budget, Cohort, Node, Pods, ReadyBound, Workload } from '../state/state.js';

export interface EffectData {
  /** Before a step, with what it names. */
  begins: { step: Step; nodes: readonly Node[]; workloads: readonly Workload[] };
  /** After a step. */
  ends: { step: Step };

  /** Before a drain, with all that can be on its nodes: terminating pods too, but no summarised cohort. */
  drains: { nodes: readonly Node[]; pods: readonly Pods[] };
  /** Before the evictions change anything. For a summarised workload it comes once, in its trial, for all later drains. */
  evicts: { evictions: readonly Eviction[]; options: DrainOptions; asked: BudgetsAsked; handedOver: BudgetsAsked };
  /** Before the evictions, for each workload whose pod an operator must first relieve of its role. */
  handsOver: {
    budget: Budget;
    workload: Workload;
    hasStandby: boolean;
    /** All instances of the system, and the most ready pods of them that the drain evicts. */
    peers: readonly Workload[];
    evicted: number;
    pace: Pace;
  };
  /** The drain holds evictions back: for these budgets, and for the floors of these workloads. */
  paces: { asked: BudgetsAsked; heldByFloor: readonly Eviction[] };
  /** After a drain, when the evicted pods are gone. */
  drained: { nodes: readonly Node[] };

  /** Before a sync changes anything, with both forms of each quota in force. */
  writes: { facts: SyncFacts };
  /** Before a sync deletes a workload, or gives it new facts. */
  removes: { workload: Workload; deletedWith: readonly string[] };
  revises: { workload: Workload; change: WorkloadChange };
  /** All of a sync is under way. These ports had a ready endpoint before it. */
  reroutes: { ports: readonly ServedPort[] };
  /** After a sync, with the workloads that it did not roll, and the shapes in which each group made pods before. */
  leaves: { bystanders: readonly { workload: Workload; shapes: readonly Shape[]; hadQuota: boolean }[] };

  /** Before a workload's count is set, even to what it is. `isKept` if its autoscaler sets it, or will leave it so. */
  scales: { workload: Workload; to: number; isKept: boolean };
  /** After its count has gone up. `withRollout` if the same write began one, which was judged at the new count. */
  grew: { workload: Workload; withRollout?: boolean };
  /** Before a rollout. Only one that `begins` replaces pods. */
  rolls: {
    workload: Workload;
    cause: 'image' | 'restart' | 'template';
    start: 'begins' | 'joins' | 'overlaps' | 'is-blocked';
  };

  /** A controller may delete these pods. */
  deletes: { workload: Workload; pods: readonly Pods[]; cause: 'rollout' | 'scale-down' | 'deletion' };
  /** A controller may create pods of this cohort. */
  creates: { cohort: Cohort };
  /** A ready pod goes, and just after that the workload is at one of `left`. Nothing made it ask these budgets. */
  losesReady: { workload: Workload; left: readonly ReadyBound[]; budgets: readonly Budget[] };

  /** The scheduler is at work, and the most is in motion that the step allows. */
  schedules: { inDrain: boolean };
  /** The step cannot end until the new pods of these workloads are ready: those of `cohorts` that the model covers. */
  awaits: { workloads: readonly Workload[]; cohorts: readonly Cohort[] };

  /** After the last step of the plan, and of its rollback. */
  stops: object;
  /** After the whole plan, before its rollback. */
  completes: { plan: Plan };
}

export type Effect = { [Kind in keyof EffectData]: { kind: Kind } & EffectData[Kind] }[keyof EffectData];
export type Effects<Result = void> = Generator<Effect, Result>;

export interface ServedPort extends Omit<ServicePort, 'workloads'> {
  readonly workloads: readonly Workload[];
  /** Those of them that had a ready endpoint of it. */
  readonly servers: readonly Workload[];
}

export interface DrainOptions extends Pick<StepOf<'drain'>, 'deleteEmptyDirData'> {
  pace?: Pace | undefined;
}

/** The pods of one workload that a drain can find. */
export interface Eviction {
  readonly workload: Workload;
  readonly pods: readonly Pods[];
  /** At most this many pods, and of those at most `ready` are ready. */
  readonly count: number;
  readonly ready: number;
  /** Whether a controller makes new pods in their place. */
  readonly isReplaced: boolean;
}

/** For each budget, the evictions that ask it, cut down to the pods that it selects. */
export type BudgetsAsked = ReadonlyMap<Budget, readonly Eviction[]>;
