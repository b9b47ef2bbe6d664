import * as z from 'zod';
import { approvalReasons } from './policy.js';
import { ASSUMPTIONS, HARMS, REFUSALS, type Reason, RULE_OF, TRIGGERS } from './verdict.js';

const value = z.union([z.string(), z.number(), z.boolean()]);
export const refusalSchema = z.strictObject({ cause: z.enum(REFUSALS), name: z.string().optional(), nodes: z.int() });
export type Refusal = z.output<typeof refusalSchema>;

const factsSchema = z.strictObject({
  needed: value.optional(),
  found: value.optional(),
  field: z.string().optional(),
  name: z.string().optional(),
  related: z.array(z.string()).optional(),
  /** The earlier step whose pods are not back yet. */
  causedBy: z.int().optional(),
  refusals: z.array(refusalSchema).optional(),
});
export type Facts = z.output<typeof factsSchema>;

const place = {
  /** Counts from 1; in the rollback's steps if `inRollback`. Absent for a finding about the whole plan. */
  step: z.int().optional(),
  inRollback: z.literal(true).optional(),
  object: z.string(),
};

const failureSchema = z.strictObject({
  /** `rollback` for every failure in the rollback, whatever its reason. */
  rule: z.enum([...new Set(Object.values(RULE_OF))]),
  reason: z.enum(Object.keys(RULE_OF) as Reason[]),
  ...place,
  /** True if every run fails; false if the kernel cannot rule the failure out. */
  certain: z.boolean(),
  ...factsSchema.shape,
});
export type Failure = z.output<typeof failureSchema>;

const unknownSchema = z.strictObject({ trigger: z.enum(TRIGGERS), ...place, name: z.string().optional() });
export type Unknown = z.output<typeof unknownSchema>;

const assumptionSchema = z.strictObject({ code: z.enum(ASSUMPTIONS), subject: z.string().optional() });
export type Assumption = z.output<typeof assumptionSchema>;

const harmSchema = z.strictObject({
  kind: z.enum(HARMS),
  object: z.string(),
  /** What lets the plan do it. Absent where no rule asks. */
  acceptedBy: z.enum(['goal', 'step', 'policy']).optional(),
  related: z.array(z.string()).optional(),
  count: z.int().optional(),
});
export type Harm = z.output<typeof harmSchema>;

const workloadSchema = z.strictObject({
  object: z.string(),
  readyBefore: z.int(),
  lowestReady: z.int(),
  /** The fewest ready pods that the rules allow: from its own budget, else 1, or 0 with downtime. */
  floor: z.int(),
  /** A lower bound on its ready pods, from each of these steps until the next of them. */
  timeline: z.array(z.strictObject({ step: z.int(), ready: z.int() })),
  /** The emptyDir volumes, other than scratch ones, that a drain or a rollout empties. */
  losesData: z.array(z.string()),
});
export type WorkloadOutcome = z.output<typeof workloadSchema>;

export const verdictSchema = z.strictObject({
  result: z.enum(['Proved', 'Refuted', 'Unknown']),
  failures: z.array(failureSchema),
  unknowns: z.array(unknownSchema),
  /** What the plan costs though no rule breaks by it, the gravest first. Absent if nothing. */
  harms: z.array(harmSchema).optional(),
  workloads: z.array(workloadSchema),
  assumptions: z.array(assumptionSchema),
  /** Why a person must approve; empty if nobody must. `harm` is harm that the goal or a step accepts. */
  approval: z.array(z.enum([...approvalReasons, 'harm'])),
  /** Kinds that can change a verdict, of which the dump held none. */
  absentKinds: z.array(z.string()),
  digests: z.strictObject({
    snapshot: z.string(),
    plan: z.string(),
    policy: z.string(),
    request: z.string().optional(),
  }),
});
export type Verdict = z.output<typeof verdictSchema>;
