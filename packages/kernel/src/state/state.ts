// What is known at one moment. It stands for every run at once, so most numbers are bounds.
// docs/design.md defines pinned, loose, cohort, mark and weight.
import type {
  BudgetFacts,
  Cause,
  Charge,
  NodeFacts,
  PodState,
  QuotaFacts,
  Shape,
  WorkloadFacts,
} from '../formats/snapshot.js';
import type { Givens } from './givens.js';

/**
 * Invariant: in every run, each pod that exists is a `Pod` on its node, or one of a `Cohort` on a node that
 * whereabouts.ts allows it; each pinned pod exists; and each workload has the ready pods of one of its `bounds`, or more.
 */
export interface State extends Givens {
  readonly clock: Clock;
  readonly nodes: readonly Node[];
  readonly quotas: readonly Quota[];
  /** The forms of budgets that a sync has yet to bring, or has ended. No workload lists them. */
  readonly absentBudgets: Set<number>;
  readonly loaded: Loaded;
  readonly loose: Loose;
  readonly roomTaken: RoomTaken;
  readonly motion: Motion;
  /** The classes that hold the cohorts of summarised workloads: summary/summary.ts. */
  readonly classes: Map<string, CohortClass>;
  readonly effort: Effort;
}

/** Time is the count of steps so far, the rollback's included. */
export interface Clock {
  now: number;
  /** The steps that had run when the snapshot was made. */
  startedAt: number;
  /** The last step after which no pod was on its way. */
  restedAt: number;
  /** The time of the plan's last step, once the rollback has begun. */
  rollbackAfter?: number;
}

/** Invariant: since `drainedAt`, it took no pod outside `openSince` to `closedAt`, but those that tolerate a cordon. */
export interface Node {
  readonly facts: NodeFacts;
  readonly object: string;
  readonly index: number;
  /** Infinite if it has been cordoned ever since its last drain. */
  openSince: number;
  /** Infinite while it is open. */
  closedAt: number;
  drainedAt: number;
  /** The room that its pinned pods leave, and the weight of its other pods. */
  readonly free: number[];
  looseWeight: number;
  /** The pods that a drain evicts, and those that it leaves: DaemonSet and mirror pods. */
  readonly pods: PodList<Pod>;
  readonly fixedPods: PodList<Pod>;
  /** Evicted pods that are tied to it. They keep their room, and come back with the uncordon. */
  readonly awayPods: Pod[];
}

/** The nodes that accept a pod on the facts that never change. */
export interface Pool {
  readonly nodes: readonly Node[];
  readonly members: ReadonlySet<Node>;
}

/** One limit of a ResourceQuota. Invariant: `used` is the most that it holds once all that moves has come to rest. */
export interface Quota {
  readonly facts: QuotaFacts;
  hard: number;
  used: number;
}

/** One pod template of a workload, as a ReplicaSet or a ControllerRevision holds it. Compare variants by identity. */
export interface Variant {
  /** The pod that admission makes of it. */
  readonly shape: Shape;
  /** The shapes that the coming rollouts give it in turn, if a selector can tell revisions apart. */
  readonly next: readonly Shape[];
}

interface OfGroup {
  readonly group: Group;
  /** What such a pod is. Only the shape of a variant holds the constraints on where a pod can go. */
  readonly shape: Shape;
  /** What its controller makes in its place. */
  variant: Variant;
  /** Such a pod is in a crash loop, and so is its replacement. */
  readonly crashing?: boolean | undefined;
  /** At most this many. */
  count: number;
}

/** A pod whose node is known. It is pinned while it is sure to exist; after that it is on its node, or gone. */
export interface Pod extends OfGroup {
  readonly name: string;
  readonly node: Node;
  state: PodState;
  pinned: boolean;
  /** Its controller has chosen by readiness which pods to delete, so a bound can count this one, whatever its state. */
  wasRanked?: true;
}

/** The time in which the scheduler placed, or will place, some pods. */
export interface Span {
  since: number;
  /** Infinite until a wait has seen them ready. */
  until: number;
}

/** Pods of one group and variant whose nodes are not known. */
export interface Cohort extends OfGroup, Span {
  readonly node?: undefined;
  readonly pinned: false;
  /** Nothing waits for `pending` ones: they wait since before the plan, or replace a crashing or a leaving pod. */
  readonly state: 'new' | 'pending';
  /** Set while its workload is summarised. The class's span then extends its own. */
  class?: CohortClass | undefined;
}

export type Pods = Pod | Cohort;

/**
 * Pods that stand in for each other: all of a Deployment's, or one ordinal of a StatefulSet.
 * Invariant: the quotas are charged for its pinned pods, and for `charged` pods of `variant`.
 */
export interface Group {
  readonly workload: Workload;
  readonly ordinal: number;
  /** What its controller makes now. */
  variant: Variant;
  readonly pods: Pod[];
  cohorts: Cohort[];
  /** How many pods it has at rest, how many are pinned, and at most how many have no node. */
  size: number;
  pinned: number;
  unplaced: number;
  charged: number;
  /** One of its new pods has made a claim, whose volume is now on some node. */
  hasNewClaim: boolean;
  /** A scale-down has deleted the claims that its variant knows. */
  lostClaims?: true;
  readonly tiedToNode: boolean;
  /** The pods that an autoscaler may add. Their count is 0, since room is checked at today's count. */
  readonly isExtra: boolean;
}

/** Invariant: if the workload has this count, at least `ready` pods are ready, and at most `evicted` are not yet back. */
export interface ReadyBound {
  readonly replicas: number;
  readonly ready: number;
  readonly evicted: number;
}

export interface Workload {
  /** A sync replaces them. */
  facts: WorkloadFacts;
  readonly groups: Group[];
  readonly budgets: Budget[];
  replicas: number;
  images: Readonly<Record<string, string>>;
  /** The variant of a StatefulSet's ordinals beyond its groups. */
  laterOrdinals: Variant | undefined;
  /** What the model lacks of it. */
  unknown: Cause | undefined;

  /** One for each count that it can have, lowest first: an autoscaler holds any one count of its range. */
  bounds: readonly ReadyBound[];
  /** At most this many pods are not Ready at rest. */
  unready: number;
  pinnedReady: number;
  /** Of the `unready`, these are Ready on a node that is being removed. Kubernetes counts them, and the rules do not. */
  leaving: number;
  /** How many of its pods drains may have evicted. A Job counts them as failures. */
  evictions: number;

  /** What its controller may still be doing. */
  change?: 'scale-up' | 'scale-down' | 'rollout' | undefined;
  /** The first step whose pods no wait has seen yet. */
  movingSince?: number | undefined;
  /** The last step that changed its template, and the containers whose images the steps in a row up to it set. */
  lastRollout?: { at: number; containers: readonly string[] };
  /** While a sync rolls it: the most that an old pod takes from each quota, and what that adds to their use. */
  oldPods?: { charges: readonly Charge[]; held: readonly Charge[] } | undefined;
  /** A DaemonSet's pods that no wait has seen yet. */
  newDaemons?: readonly Pod[] | undefined;
  summarisedAt?: number | undefined;
  /** Its fewest ready pods from each of these steps on. Set once the plan disturbs it. */
  timeline?: { step: number; ready: number }[];
}

/** A PodDisruptionBudget. */
export interface Budget {
  readonly facts: BudgetFacts;
  readonly index: number;
  members: readonly Workload[];
  /** The members of which it selects only some pods. */
  partial: readonly Workload[];
}

/** Read it only with `podsIn`, which loads the rest first. */
export interface PodList<T extends Pods> {
  unloaded: readonly number[];
  readonly loaded: T[];
}

/** Invariant: a workload that is not loaded is as the snapshot shows it, with all pods pinned: lookup.ts. */
export interface Loaded {
  readonly workloads: Map<number, Workload>;
  readonly budgets: Map<number, Budget>;
  readonly pools: Map<number, Pool>;
  readonly marks: Map<number, PodList<Pods>>;
}

/** Invariant: these list and add up all pods that are not pinned. Only pods.ts changes them. */
export interface Loose {
  readonly all: Set<Pods>;
  /** The cohorts of workloads that are not summarised. */
  readonly followed: Set<Cohort>;
  readonly cohortWeightByPool: Map<number, number>;
}

/** The weight that the plan has taken from the room on open nodes. A pod that comes loose takes no more than it had. */
export interface RoomTaken {
  /** These two only grow. */
  byNewPods: number;
  byCordons: number;
  /** Of the nodes that the plan has cordoned, and not yet opened again. */
  stillCordoned: number;
}

/** What the steps have set going, and what they have upset. */
export interface Motion {
  /** The workloads with pods that no wait has seen, but for the summarised ones. */
  readonly workloads: Set<Workload>;
  /** The workloads of tied pods that an uncordon has let back, and no wait has seen. They need no room. */
  readonly returning: Set<Workload>;
  /** Invariant: each was empty when it was opened, and has taken no pod but from `vacated`. */
  readonly emptyNodes: Set<Node>;
  /** Set while all that moves comes from one node: that node, and the most that can have left it. */
  vacated?: { node: Node; load: readonly number[] } | undefined;
  /** The marks whose even spread a scale or a rollout may have upset. */
  readonly unevenMarks: Set<number>;
  /** Some step has asked a quota for more than it allows. */
  hasOverdrawnQuota: boolean;
}

/** One proof of a node for many like pods: scheduling/bulk.ts. */
export interface BulkProof {
  readonly key: string;
  /** As large as the largest of the pods. */
  shape: Shape;
  /** For each conflict and then each spread constraint of the shape, the most other pods that it counts. */
  peers: readonly number[];
  /** The last count: when it was made, what was taken by then, and the weight that it had to spare. */
  last?: { at: number; taken: Readonly<RoomTaken>; spare: number } | undefined;
}

/** Invariant: its span covers each drain that can have met a cohort of its members. */
export interface CohortClass extends Span {
  readonly members: Set<Workload>;
  readonly proof: BulkProof;
  /** False if its pods have a finding already, so that where they land decides nothing. */
  readonly needsProof: boolean;
}

/** All that a query changes. It bears on how long a check takes, and on no answer within the limit. */
export interface Effort {
  spent: number;
  limit: number;
  /** With more loose pods than this, only the proofs that need no pass over them are tried. */
  mostToCount: number;
  readonly proofs: Map<string, BulkProof>;
}
