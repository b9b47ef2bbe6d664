// What `propose` and `repair` answer.

import { planSchema, stepSchema, verdictSchema } from '@planproof/kernel';
import * as z from 'zod';

/** Why the planner cannot start a workload's new pod before the old one stops. */
export const OBSTACLES = [
  'recreate',
  'one-pod-statefulset',
  'single-writer',
  'no-controller', // no step can name it: a ReplicaSet, a Job
  'protected',
  'not-managed',
  'no-surge', // its rollout may stop a pod first
  'rollout-blocked',
  'restart-not-allowed', // by the request, or by the goal that a repair keeps
  'autoscaler',
  'gitops',
  'operator',
  'max-replicas',
  'leaves-volume', // a temporary replica would leave its claim behind
  'loses-data', // of pods that no drain touches
  'crash-loop', // a new pod would crash as an old one does
  'no-place', // for the extra pod
  'no-quota',
] as const;
export type Obstacle = (typeof OBSTACLES)[number];
const obstacles = z.array(z.enum(OBSTACLES));

/** Nodes to add, each a copy of the node `like`. */
export const newNodesSchema = z.strictObject({ count: z.int().min(1), like: z.string(), zone: z.string().optional() });
export type NewNodes = z.output<typeof newNodesSchema>;

const harms = z.literal(true);

/**
 * One change that would remove a blocker. `line` is YAML to add to the file that `change` names.
 * One that `harms` accepts downtime, or the loss of a pod or of data.
 */
export const liftSchema = z.discriminatedUnion('change', [
  z.strictObject({ change: z.literal('replicas'), object: z.string(), to: z.int() }),
  z.strictObject({ change: z.literal(['strategy', 'job-ends']), object: z.string() }),
  z.strictObject({ change: z.literal('node'), object: z.string(), add: z.array(newNodesSchema) }),
  z.strictObject({ change: z.literal('budget'), object: z.string(), line: z.string(), harms: harms.optional() }),
  z.strictObject({ change: z.literal('quota'), object: z.string(), resource: z.string(), to: z.number() }),
  z.strictObject({ change: z.literal(['policy', 'goal', 'request']), line: z.string(), harms: harms.optional() }),
  z.strictObject({ change: z.literal(['accept-downtime', 'accept-data-loss']), harms }),
]);
export type Lift = z.output<typeof liftSchema>;

/** A change that lifts a blocker of each node in `helps`. Those in `frees` have no other. */
export const adviceSchema = z.strictObject({
  lift: liftSchema,
  helps: z.array(z.string()),
  frees: z.array(z.string()),
});
export type Advice = z.output<typeof adviceSchema>;

const { failures, unknowns } = verdictSchema.shape;
const blockerFacts = {
  /** The step at which the nearest plan fails. `step` is set only for a fault in a plan that was given to `repair`. */
  during: stepSchema.optional(),
  obstacles,
  /** Any one of them is enough for this blocker, as the kernel has confirmed. Those that do no harm are first. */
  lifts: z.array(liftSchema),
};

export const blockerSchema = z.union([
  failures.element.omit({ causedBy: true }).extend(blockerFacts),
  unknowns.element.extend(blockerFacts),
]);
export type Blocker = z.output<typeof blockerSchema>;

/** One step that a repair adds, removes or changes. `step` counts from 1: in the old plan if removed, else in the new. */
const editSchema = z.strictObject({
  step: z.int(),
  inRollback: z.literal(true).optional(),
  before: stepSchema.optional(),
  after: stepSchema.optional(),
});
export type Edit = z.output<typeof editSchema>;

export const proposalSchema = z.strictObject({
  result: z.enum(['Proved', 'No plan', 'Unknown']),
  /** The plan and the kernel's verdict on it. Both are there exactly when the result is Proved. */
  plan: planSchema.optional(),
  verdict: verdictSchema.optional(),
  blockers: z.array(blockerSchema),
  /** The workloads for which the planner added a `downtime` goal. */
  downtime: z.array(z.strictObject({ object: z.string(), obstacles })),
  /** The workloads for which it added a `restarted` goal, to move their pods. */
  restarts: z.array(z.string()).optional(),
  /** Each pod of the cluster that can lose data in an emptyDir or on its node, other than scratch data. */
  dataLoss: z.array(z.strictObject({ pod: z.string(), volumes: z.array(z.string()) })),
  /** With no plan: some of the goal's nodes for which there is one. The others may follow, from a later snapshot. */
  provableNodes: z.array(z.string()).optional(),
  /** The nodes that do not exist yet, and that the plan needs. */
  newNodes: z.array(newNodesSchema).optional(),
  /** Only from `repair`. */
  edits: z.array(editSchema).optional(),
});
export type Proposal = z.output<typeof proposalSchema>;
