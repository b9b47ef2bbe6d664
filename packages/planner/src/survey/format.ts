// What `survey` answers.
import { verdictSchema } from '@planproof/kernel';
import * as z from 'zod';
import { adviceSchema, blockerSchema } from '../proposal.js';

const DRAIN_ANSWERS = ['plain', 'planned', 'blocked', 'unknown'] as const;
export type DrainAnswer = (typeof DRAIN_ANSWERS)[number];

const objects = z.array(z.string());
const { failures, unknowns } = verdictSchema.shape;

const nodeSchema = z.strictObject({
  object: z.string(),
  /** `plain`: `kubectl drain` is Proved. `planned`: `propose drain` finds a plan that accepts no harm. */
  drain: z.enum(DRAIN_ANSWERS),
  blockers: z.array(blockerSchema),
  /** For a node that is `planned`: the workloads and budgets for which `kubectl drain` is not Proved. */
  atRisk: objects.optional(),
  zone: z.string().optional(),
  pool: z.string().optional(),
});
export type SurveyedNode = z.output<typeof nodeSchema>;

/** `domain` is `node/NAME` or `zone/NAME`. */
const lossSchema = z.strictObject({ domain: z.string(), down: objects, stranded: objects });
export type Loss = z.output<typeof lossSchema>;

/** The kernel's failure on a restart of the workload. `cause` is the failure's own object, if that is another. */
const stuckSchema = failures.element
  .omit({ step: true, inRollback: true, causedBy: true })
  .extend({ cause: z.string().optional() });
export type Stuck = z.output<typeof stuckSchema>;

const gateSchema = z.strictObject({
  gate: z.enum(['planned', 'blocked', 'node-loss', 'zone-loss', 'stuck']),
  /** The objects for which it fails, and those of which the survey cannot say. */
  failing: objects,
  unknown: objects,
});
export type GateResult = z.output<typeof gateSchema>;

export const surveySchema = z.strictObject({
  nodes: z.array(nodeSchema),
  losses: z.array(lossSchema),
  stuck: z.array(stuckSchema),
  /** The workloads of which the kernel cannot say whether they are stuck. */
  notJudged: z.array(unknowns.element.omit({ step: true, inRollback: true })),
  advice: z.array(adviceSchema),
  /** Workloads that go down with a node, and that would not with a second replica. The first few, on a large cluster. */
  secondReplicas: objects,
  /** How many Deployments, StatefulSets and ReplicaSets with a ready pod it covers. */
  workloads: z.int(),
  /** Kinds that can change an answer, of which the dump held none. */
  absentKinds: z.array(z.string()),
  /** Only with `--fail-on`. */
  gates: z.array(gateSchema).optional(),
});
export type Survey = z.output<typeof surveySchema>;
