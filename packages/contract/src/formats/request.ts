import { goalPatternSchema, goalSchema } from '@planproof/kernel';
import * as z from 'zod';
import { checkSchema, isCommandCheck, text, workspacePath } from './check.js';

export const requirementFields = {
  id: text,
  description: text,
  priority: z.enum(['must', 'should', 'may']).default('must'),
};

/** Refuses a list in which two items have the same value at `key`. */
export const distinct = (key: string) =>
  z.superRefine<unknown[]>((items, context) => {
    const seen = new Set<unknown>();
    items.forEach((item, index) => {
      const value = (item as Record<string, unknown>)[key];
      if (value !== undefined && seen.has(value)) {
        context.addIssue({ code: 'custom', path: [index, key], message: `an earlier item has this ${key}` });
      }
      seen.add(value);
    });
  });

const requirementSchema = z
  .strictObject({ ...requirementFields, acceptance_checks: z.array(checkSchema).default([]) })
  .refine(({ priority, acceptance_checks }) => priority === 'may' || acceptance_checks.some(isCommandCheck), {
    path: ['acceptance_checks'],
    message: 'a must or should requirement needs a command check: run, exec, pytest or cluster',
  });
export type Requirement = z.output<typeof requirementSchema>;

export const isBinding = ({ priority }: Pick<Requirement, 'priority'>): boolean => priority !== 'may';

export const requestSchema = z
  .strictObject({
    format_version: z.literal(1).default(1),
    task: text,
    requirements: z.array(requirementSchema).check(distinct('id')).default([]),
    goal: goalSchema.min(1).optional(),
    mayAlso: z.array(goalPatternSchema).optional(),
    protect: z.array(workspacePath).default([]),
    /** No new behaviour is asked for. */
    refactor: z.boolean().optional(),
    /** Tests that fail at the start and may go on failing, by name or by file. */
    knownFailures: z.array(text).optional(),
  })
  .refine(({ goal, requirements }) => goal !== undefined || requirements.length > 0, {
    path: ['requirements'],
    message: 'a request needs a requirement, or a `goal`',
  });
export type Request = z.output<typeof requestSchema>;
