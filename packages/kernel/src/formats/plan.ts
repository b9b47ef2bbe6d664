import * as z from 'zod';
import { goalSchema } from './goal.js';
import {
  API_VERSION,
  namesOneWorkload,
  namespacedName,
  nodeName,
  objectOf,
  replicaCount,
  workloadKeys,
} from './names.js';

export const MAX_STEPS = 100_000;

const assertionSchema = z.discriminatedUnion('field', [
  z.strictObject({ ...workloadKeys, field: z.literal('replicas'), equals: replicaCount }).check(namesOneWorkload),
  z
    .strictObject({ ...workloadKeys, field: z.literal('image'), container: z.string().min(1), equals: z.string() })
    .check(namesOneWorkload),
  z.strictObject({ node: nodeName, field: z.literal('unschedulable'), equals: z.boolean() }),
  z.strictObject({ node: nodeName, field: z.literal('podsOnNode'), equals: z.int().min(0) }),
]);
export type Assertion = z.output<typeof assertionSchema>;

const asserts = { pre: z.array(assertionSchema).optional(), post: z.array(assertionSchema).optional() };

/** The most nodes that Kubernetes supports, twice over. */
const MAX_NODES = 10_000;

/** Names one node, or several that the step takes at the same time. */
const nodeKeys = { node: nodeName.optional(), nodes: z.array(nodeName).min(1).max(MAX_NODES).optional() };
const namesItsNodes = z.superRefine<{ node?: string | undefined; nodes?: string[] | undefined }>(
  ({ node, nodes }, context) => {
    if ((node === undefined) === (nodes === undefined)) context.addIssue('name exactly one of `node` and `nodes`');
    if (nodes && new Set(nodes).size < nodes.length) context.addIssue('`nodes` names a node twice');
  },
);

export const stepSchema = z.discriminatedUnion('op', [
  z.strictObject({ op: z.literal('cordon'), node: nodeName, ...asserts }),
  z.strictObject({ op: z.literal('uncordon'), node: nodeName, ...asserts }),
  z
    .strictObject({
      op: z.literal('drain'),
      ...nodeKeys,
      pace: z.enum(['none', 'budgets', 'floors']).optional(),
      deleteEmptyDirData: z.boolean().optional(),
      ...asserts,
    })
    .check(namesItsNodes),
  z.strictObject({ op: z.literal('maintain'), ...nodeKeys, ...asserts }).check(namesItsNodes),
  z
    .strictObject({ op: z.literal('scale'), ...workloadKeys, replicas: replicaCount, ...asserts })
    .check(namesOneWorkload),
  z
    .strictObject({
      op: z.literal('set-image'),
      ...workloadKeys,
      container: z.string().min(1),
      image: z.string().min(1).max(1024),
      ...asserts,
    })
    .check(namesOneWorkload),
  z.strictObject({ op: z.literal('rollout-restart'), ...workloadKeys, ...asserts }).check(namesOneWorkload),
  z.strictObject({
    op: z.literal('wait'),
    timeoutSeconds: z.int().min(1).optional(),
    deployments: z.array(namespacedName).optional(),
    statefulsets: z.array(namespacedName).optional(),
    ...asserts,
  }),
]);
export type Step = z.output<typeof stepSchema>;
export type StepOf<Op extends Step['op']> = Extract<Step, { op: Op }>;
export type Pace = NonNullable<StepOf<'drain'>['pace']>;

/** How long a `wait` with no `timeoutSeconds` lasts. */
export const DEFAULT_WAIT_SECONDS = 600;

export const waitsForAll = (step?: Step): boolean => step?.op === 'wait' && !step.deployments && !step.statefulsets;

/** The workloads that a wait names, such as `deployment/shop/cart`. */
export const namedInWait = ({ deployments = [], statefulsets = [] }: StepOf<'wait'>): string[] => [
  ...deployments.map((deployment) => objectOf({ deployment })),
  ...statefulsets.map((statefulset) => objectOf({ statefulset })),
];

/** The names of the nodes that a step acts on. */
export function nodesOf(step: Step): string[] {
  if ('nodes' in step && step.nodes) return step.nodes;
  return 'node' in step && step.node !== undefined ? [step.node] : [];
}

/** The ids of all that a step names. */
export function objectsOf(step: Step): string[] {
  if (step.op === 'wait') return namedInWait(step);
  const nodes = nodesOf(step);
  return nodes.length > 0 ? nodes.map((node) => objectOf({ node })) : [objectOf(step)];
}

export const planSchema = z.strictObject({
  apiVersion: z.literal(API_VERSION),
  kind: z.literal('Plan'),
  metadata: z.strictObject({ name: z.string().min(1).max(253), ticket: z.string().max(253).optional() }),
  rationale: z.string().optional(),
  snapshot: z.string().optional(),
  goal: goalSchema,
  steps: z.array(stepSchema).min(1).max(MAX_STEPS),
  rollback: z.array(stepSchema).max(MAX_STEPS).optional(),
});
export type Plan = z.output<typeof planSchema>;
