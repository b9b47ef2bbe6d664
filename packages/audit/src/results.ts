import { CHECK_CAUSES } from '@planproof/runner';
import * as z from 'zod';
import { type Finding, findingSchema, isFailure } from './findings.js';

const outcome = z.enum(['passed', 'failed', 'unknown', 'not-run']);
export type Outcome = z.output<typeof outcome>;

const checkReportSchema = z.object({
  check: z.string(),
  /** The named output that it checks, if any. */
  of: z.string().optional(),
  outcome,
  cause: z.enum(CHECK_CAUSES).optional(),
  found: z.union([z.string(), z.number()]).optional(),
  output: z.string().optional(),
  failedTests: z.array(z.string()).optional(),
  /** How often it passed in a row, if it had failed on this very workspace. */
  passesInARow: z.int().optional(),
  /** How often it failed earlier in this task. */
  failedBefore: z.int(),
});
export type CheckReport = z.output<typeof checkReportSchema>;

const stepReportSchema = z.object({
  plan: z.string(),
  step: z.int(),
  title: z.string(),
  dependsOn: z.array(z.int()),
  outcome,
  checks: z.array(checkReportSchema),
});
export type StepReport = z.output<typeof stepReportSchema>;

/** What the person, or a lost log, did to the task. Every later report shows these. */
const eventSchema = z.object({
  kind: z.enum(['amended', 'blocked', 'abandoned', 'closed', 'replaced', 'log-restarted']),
  at: z.string(),
  /** The signer; absent for a person at a terminal. */
  by: z.string().optional(),
  /** The task that ended, or the reason. */
  text: z.string().optional(),
  /** What an amendment accepted. */
  accepted: z.array(findingSchema).optional(),
});
export type TaskEvent = z.output<typeof eventSchema>;

export const runResultSchema = z.object({
  result: z.enum(['Passed', 'Failed', 'Unknown']),
  task: z.string().optional(),
  findings: z.array(findingSchema),
  steps: z.array(stepReportSchema),
  events: z.array(eventSchema),
});
export type RunResult = z.output<typeof runResultSchema>;

const names = z.array(z.string());

/** The work against its base. */
const workSchema = z.object({
  added: names,
  changed: names,
  removed: names,
  /** Commits of the main branch that came in during the task, and are not the work. */
  arrived: z.int(),
  refactor: z.boolean().optional(),
  /** Present if every check passed in the workspace. */
  tests: z
    .object({
      /** The evidence: tests, or checks with no names, that fail on the base's code and pass on the work's. */
      turnedGreen: names,
      passed: z.int(),
      skipped: z.int(),
      added: z.int(),
      /** Sealed tests that still pass, and that the work renamed or removed. */
      gone: names,
      knownFailures: names,
      /** Checks whose runner gives no names. */
      byExitCode: names,
      hidden: z.object({ passed: z.int(), failOnBase: z.boolean() }).optional(),
    })
    .optional(),
});
export type WorkReport = z.output<typeof workSchema>;

export const auditResultSchema = runResultSchema.extend({
  requirements: z.array(z.object({ id: z.string(), description: z.string(), priority: z.string(), outcome })),
  /** Each acceptance check that ran at activation. Absent with `base`. */
  passedAtStart: z.array(z.object({ check: z.string(), passed: z.boolean() })).optional(),
  /** Absent for a task that kept no base. */
  work: workSchema.optional(),
  workspace: z
    .object({
      digest: z.string(),
      files: z.int(),
      pinned: z.int(),
      leftOut: z.array(z.string()),
      /** Files that a check names, that are not pinned, and that the work changed. */
      changedInputs: z.array(z.string()),
      /** Entries of `protect` that matched no file. */
      unmatched: z.array(z.string()),
      isolated: z.boolean(),
    })
    .optional(),
  requestDigest: z.string().optional(),
  /** The commit that gave the request, in an audit with no state. */
  base: z.string().optional(),
  /** With `base`: the code by which a reviewer accepts the changed tests. */
  review: z.object({ code: z.string(), accepted: z.boolean() }).optional(),
  /** The number of this audit's record in the evidence. */
  record: z.int().optional(),
});
export type AuditResult = z.output<typeof auditResultSchema>;

export const statusSchema = runResultSchema.omit({ result: true }).extend({
  state: z.enum(['no-task', 'unchanged', 'incomplete', 'blocked', 'complete', 'untrusted']),
  why: z.string().optional(),
});
export type Status = z.output<typeof statusSchema>;

export function worstOf(outcomes: readonly Outcome[]): Outcome {
  const worst = (['failed', 'unknown', 'not-run'] as const).find((it) => outcomes.includes(it));
  return worst ?? (outcomes.length > 0 ? 'passed' : 'not-run');
}

/** Passed needs at least one step, every step passed, and no finding. */
export function resultOf(findings: readonly Finding[], steps: readonly StepReport[]): RunResult['result'] {
  const worst = worstOf(steps.map((step) => step.outcome));
  if (worst === 'failed' || findings.some(isFailure)) return 'Failed';
  return worst === 'passed' && findings.length === 0 ? 'Passed' : 'Unknown';
}
