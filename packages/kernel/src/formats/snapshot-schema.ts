import * as z from 'zod';
import type { Sha256 } from '../digest.js';
import { API_VERSION } from './names.js';
import { NO_DOMAIN, withDigest } from './snapshot.js';
import { TRIGGERS, UNFIT } from './verdict.js';
import { refusalSchema } from './verdict-schema.js';

const count = z.int().min(0);
/** A position in one of the snapshot's lists. */
const index = count;
/** One amount for each of the snapshot's `resources`: CPU in thousandths, all else in whole units. */
const amounts = z.array(count);
const share = z.strictObject({ value: count, percent: z.boolean() });
export type Share = z.output<typeof share>;

/** Something that the reader could not resolve. It matters only if the plan touches it. */
const cause = z.strictObject({ trigger: z.enum(TRIGGERS), name: z.string().optional() });
export type Cause = z.output<typeof cause>;

const charges = z.array(z.strictObject({ quota: index, amount: count }));
export type Charge = z.output<typeof charges>[number];

const nodeSchema = z.strictObject({
  name: z.string(),
  labels: z.record(z.string(), z.string()),
  unschedulable: z.boolean(),
  ready: z.boolean(),
  /** It has a taint, other than the cordon's, that keeps ordinary pods off. */
  tainted: z.boolean(),
  /** It is being deleted, or an autoscaler has begun to remove it. */
  leaving: z.boolean().optional(),
  /** Why it is not known whether it can be cordoned. */
  unknown: cause.optional(),
  allocatable: amounts,
});
export type NodeFacts = z.output<typeof nodeSchema>;

/** The nodes that accept a pod on the facts that never change, cordoned or not, and why the rest do not. */
const poolSchema = z.strictObject({
  nodes: z.array(index),
  refusals: z.array(refusalSchema),
  /** It picks nodes by name, so a new node of the same kind would not be in it. */
  byName: z.boolean(),
});

/** Anti-affinity in either direction, or a host port: no pod with one of `marks` may be in the same domain. */
const conflictSchema = z.strictObject({
  topology: index,
  marks: z.array(index),
  cause: z.enum(['anti-affinity', 'host-port']),
  /** No two pods break it now, and each node of the pool has a domain. The scheduler then keeps it so. */
  obeyed: z.boolean(),
});
export type Conflict = z.output<typeof conflictSchema>;

const spreadSchema = z.strictObject({
  topology: index,
  mark: index,
  maxSkew: count,
  minDomains: count,
  /** The pool whose nodes count. With `skipsCordoned`, only while they are open. */
  counted: index,
  skipsCordoned: z.boolean(),
  /** Set if the pods are spread so evenly that drains keep them so: the most that a domain can then hold. */
  ceiling: count.optional(),
});
export type Spread = z.output<typeof spreadSchema>;

/** What a pod needs and will not find: an object, its key `name`, or with no object a port. `unseen` if it may exist. */
const lackSchema = z.strictObject({
  name: z.string().optional(),
  object: z.string().optional(),
  unseen: z.boolean().optional(),
});
export type Lack = z.output<typeof lackSchema>;

/** It does not exist until a sync makes it: formats/sync.ts. */
const absent = z.boolean().optional();

/** All that matters about a pod, but for its name, node and state. A mark is a set of pods that a term selects. */
const shapeSchema = z.strictObject({
  requests: amounts,
  /** A new pod's size is known only between its template's and its siblings'. This is the lower end. */
  leastRequests: amounts,
  priority: z.int(),
  /** It may preempt, and pods of a lower priority exist. */
  preempts: z.boolean(),
  pool: index,
  toleratesCordon: z.boolean(),
  marks: z.array(index),
  conflicts: z.array(conflictSchema),
  spreads: z.array(spreadSchema),
  affinity: z.strictObject({ mark: index, topologies: z.array(index) }).optional(),
  budgets: z.array(index),
  charges,
  emptyDirs: z.array(z.string()),
  /** The volumes that stay behind when the pod goes: writable hostPath ones, and generic ephemeral ones. */
  nodeVolumes: z.array(z.string()).optional(),
  /** Those of both lists that are mounted only as a temporary, run or cache directory, or as shared memory. */
  scratch: z.array(z.string()).optional(),
  /** It has an annotation that asks autoscalers not to evict it. */
  doNotDisrupt: z.boolean().optional(),
  /** Nodes, as pools, that the scheduler can pick and on which the pod never runs. `name` is their OS, or the driver. */
  unfit: z.array(z.strictObject({ cause: z.enum(UNFIT), name: z.string().optional(), pool: index })).optional(),
  /** A claim that only one node can attach. `shared` if another workload uses it too. */
  singleWriter: z.strictObject({ claim: z.string(), shared: z.boolean() }).optional(),
  /** A claim whose volume is made with the first pod, and then ties later pods to where that one ran. */
  newClaim: z.strictObject({ claim: z.string(), charges }).optional(),
  lacks: z.array(lackSchema).optional(),
  /** The forms of Service ports that send it traffic, of those that a sync touches. */
  serves: z.array(index).optional(),
  /** Admission refuses such a pod, whatever the room. */
  refused: z
    .strictObject({
      reason: z.enum(['not-admitted', 'quota-needs-value', 'limit-range']),
      name: z.string(),
      related: z.array(z.string()).optional(),
    })
    .optional(),
  unknown: cause.optional(),
});
export type Shape = z.output<typeof shapeSchema>;

/** `starting` is bound but in phase Pending; `stuck` may hold its room for ever, or be gone at any time. */
const podState = z.enum(['ready', 'sick', 'starting', 'terminating', 'stuck']);
export type PodState = z.output<typeof podState>;

/** The shape of a new pod: the first until a rollout, then the others in turn, if revisions differ at all. */
const revisions = z.array(index).min(1);

/** Pods that stand in for each other: all of a Deployment's, or one ordinal of a StatefulSet. */
const groupSchema = z.strictObject({
  revisions,
  pods: z.array(
    z.strictObject({
      /** Its containers crash or cannot start, and so will those of its replacement. */
      crashing: z.boolean().optional(),
      name: z.string(),
      node: index,
      shape: index,
      state: podState,
    }),
  ),
  /** An operator makes this pod for its node, and so only while that node is not cordoned. */
  tiedToNode: z.boolean().optional(),
  /** The claims that go when a scale-down removes this ordinal. */
  claimsDeletedOnScale: z.array(z.string()).optional(),
  /** Pods that wait for a node, or that the controller has yet to make. */
  pending: count,
  /** None of those exists, and a full quota keeps it so. */
  overQuota: z.boolean().optional(),
});
export type GroupFacts = z.output<typeof groupSchema>;

const workloadSchema = z.strictObject({
  absent,
  object: z.string(),
  /** `fixed` pods (DaemonSet, mirror) stay on their node; `other` has an owner of the kind `ownerKind`. */
  kind: z.enum(['deployment', 'statefulset', 'replicaset', 'job', 'fixed', 'bare', 'other']),
  ownerKind: z.string().optional(),
  replicas: count,
  images: z.record(z.string(), z.string()),
  /** Its own labels and its template's, for the selectors of a kubectl command. */
  labels: z.record(z.string(), z.string()).optional(),
  podLabels: z.record(z.string(), z.string()).optional(),
  groups: z.array(groupSchema),
  /** The revisions of a StatefulSet's ordinals beyond its groups. */
  laterOrdinals: revisions.optional(),
  /** A StatefulSet that handles its pods in order, each only when those before it are ready. */
  ordered: z.boolean().optional(),
  rollout: z
    .strictObject({
      recreate: z.boolean(),
      maxSurge: share,
      maxUnavailable: share,
      blockedBy: z.enum(['paused', 'on-delete', 'partition', 'sick-pod-blocks']).optional(),
      /** What a new ReplicaSet takes from quotas. */
      charges,
    })
    .optional(),
  /** Some pod does not run the template yet. */
  outdated: z.boolean().optional(),
  /** A rollout of images is under way, and none of its pods is ready. These are the images before it. */
  undo: z.record(z.string(), z.string()).optional(),
  autoscaler: z.strictObject({ name: z.string(), min: count, max: count }).optional(),
  gitops: z.string().optional(),
  operator: z.string().optional(),
  /** Workloads with the same value are instances of one system, to which its operator can hand over. */
  peerGroup: z.string().optional(),
  minReadySeconds: count.optional(),
  /** No new pod is ready sooner than this: the initial delay of its probes, and a Job's back-off. */
  startSeconds: count.optional(),
  /** Its pods' `terminationGracePeriodSeconds`, if that is above the default. */
  graceSeconds: count.optional(),
  /** A ReadWriteOnce claim that each of its pods mounts, so that two pods on one node can both write to it. */
  commonClaim: z.string().optional(),
  /** How many more of a Job's pods may fail. Absent if evictions do not count. */
  retries: count.optional(),
  /** A Job that fails after `activeDeadlineSeconds`, however often it had to start again. */
  hasDeadline: z.boolean().optional(),
  /** It serves a webhook without which no pod is made: not even its own, if `admitsItself`. */
  webhook: z.strictObject({ name: z.string(), admitsItself: z.boolean() }).optional(),
  /** A webhook that decides on the eviction of its pods. */
  evictionWebhook: z.string().optional(),
  unknown: cause.optional(),
});
export type WorkloadFacts = z.output<typeof workloadSchema>;

const budgetSchema = z.strictObject({
  absent,
  object: z.string(),
  bound: z.enum(['minAvailable', 'maxUnavailable']),
  amount: share,
  alwaysEvictsSick: z.boolean(),
  /** It needs the scale of an owner that has none, so its controller allows nothing. */
  broken: z.boolean(),
  /** Expected pods, of owners outside the model, beyond those that exist. */
  missingPods: count,
  /** `whole` if it selects each pod of the workload, and each future one. */
  members: z.array(z.strictObject({ workload: index, whole: z.boolean() })),
});
export type BudgetFacts = z.output<typeof budgetSchema>;

/** One limit of one ResourceQuota. `used` leaves out pods that wait for a node or are on their way out. */
const quotaSchema = z.strictObject({ absent, object: z.string(), resource: z.string(), hard: count, used: count });
export type QuotaFacts = z.output<typeof quotaSchema>;

export const snapshotSchema = z.strictObject({
  apiVersion: z.literal(API_VERSION),
  kind: z.literal('Snapshot'),
  digest: z.string(),
  absentKinds: z.array(z.string()),
  resources: z.array(z.string()),
  nodes: z.array(nodeSchema),
  /** For each topology key in use, the domain of each node. */
  topologies: z.array(z.array(z.int().min(NO_DOMAIN))),
  pools: z.array(poolSchema),
  shapes: z.array(shapeSchema),
  workloads: z.array(workloadSchema),
  budgets: z.array(budgetSchema),
  quotas: z.array(quotaSchema),
  /** The pods that are not Ready or can finish, for a script's `kubectl wait`. `finishedOn` is a node's name. */
  unreadyPods: z
    .array(
      z.strictObject({ finishedOn: z.string().optional(), labels: z.record(z.string(), z.string()), name: z.string() }),
    )
    .optional(),
});
export type Snapshot = z.output<typeof snapshotSchema>;

/** A short list would leave a resource out of each proof. */
const hasWholeAmounts = ({ resources, nodes, shapes }: Snapshot): boolean =>
  nodes.every(({ allocatable }) => allocatable.length === resources.length) &&
  shapes.every(({ requests, leastRequests }) =>
    [requests, leastRequests].every((one) => one.length === resources.length),
  );

/** A snapshot as read from a file. Its lists point into each other, so an edited one is refused. */
export const storedSnapshotSchema = (sha256?: Sha256): z.ZodType<Snapshot> =>
  snapshotSchema
    .refine(({ digest, ...content }) => digest === withDigest(content, sha256).digest, {
      path: ['digest'],
      error: 'the snapshot was changed after it was made; make it again with `planproof snapshot`',
    })
    .refine(hasWholeAmounts, {
      path: ['resources'],
      error: 'each node and each shape needs one amount for each resource',
    });

export const parseSnapshot = (value: unknown): Snapshot => storedSnapshotSchema().parse(value);
