import * as z from 'zod';
import { graphProblems } from '../graph.js';
import { checkSchema, isCommandCheck, text } from './check.js';
import { distinct, requirementFields } from './request.js';

const MAX_TASK_STEPS = 1000;

export const isPlanName = (name: string): boolean => /^[\w.-]+$/.test(name) && !name.includes('..') && name !== '.';

const stepSchema = z
  .strictObject({
    id: z.int().min(0),
    title: z.string().default(''),
    description: z.string().optional(),
    verify: z
      .array(checkSchema)
      .refine((checks) => checks.some(isCommandCheck), 'a step needs a command check: run, exec, pytest or cluster'),
    covers: z.array(text).default([]),
    depends_on: z.array(z.int()).optional(),
    outputs: z
      .array(z.strictObject({ name: text, description: z.string().optional(), verify: z.array(checkSchema).min(1) }))
      .check(distinct('name'))
      .default([]),
    requires_outputs: z.array(z.strictObject({ step: z.int(), name: text })).default([]),
    status: z.unknown().optional(),
  })
  // Only evidence says whether a step is done.
  .transform(({ status, ...step }) => step);
export type TaskStep = z.output<typeof stepSchema>;

export const taskPlanSchema = z
  .strictObject({
    id: z
      .string()
      .refine((id) => !/\.\.|[/\\]/.test(id), 'a plan name cannot hold .. or a slash')
      .optional(),
    task: text,
    created: z.string().optional(),
    required_tools: z.array(text).default([]),
    snapshot: z.unknown().optional(),
    requirements: z
      .array(z.union([text, z.strictObject(requirementFields)]))
      .check(distinct('id'))
      .default([]),
    steps: z.array(stepSchema).min(1).max(MAX_TASK_STEPS).check(distinct('id')),
  })
  .superRefine(
    ({ steps }, context) => {
      for (const problem of graphProblems(steps)) context.addIssue({ code: 'custom', ...problem });
    },
    { when: ({ issues }) => issues.length === 0 },
  );
export type TaskPlan = z.output<typeof taskPlanSchema>;
