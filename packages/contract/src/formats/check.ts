import { posix, win32 } from 'node:path';
import { goalSchema, objectOf } from '@planproof/kernel';
import canonicalize from 'canonicalize';
import * as z from 'zod';
import { assertNoOperator, assertProgram, CommandLineError, joinWords, splitWords } from '../command-line.js';

export const text = z.string().trim().min(1);
const argument = z.string().regex(/^[^\0]*$/, 'it cannot hold a NUL character');

/** Relative to the workspace, with forward slashes. The runner checks again with links resolved. */
export const workspacePath = argument
  .trim()
  .min(1)
  .transform((path) => posix.normalize(path.replaceAll('\\', '/')))
  .refine((path) => !win32.isAbsolute(path) && !/^\.\.(\/|$)/.test(path), 'it must be a path inside the workspace');

const facts = z.array(text).default([]);
const formalPlanningSchema = z.strictObject({
  version: z.literal(1).default(1),
  initial_facts: facts,
  goal_facts: z.array(text).min(1),
  actions: z.array(z.strictObject({ step: z.int(), preconditions: facts, add_effects: facts, del_effects: facts })),
});
export type FormalPlanning = z.output<typeof formalPlanningSchema>;

// For the reader only: no part of a check's identity.
const labels = { name: z.string().optional(), description: z.string().optional() };
const withoutLabels = <T extends { name?: unknown; description?: unknown }>({ name, description, ...check }: T) =>
  check;

const commandFields = {
  ...labels,
  cwd: workspacePath.default('.'),
  expect_exit: z.int().min(0).max(255).default(0),
  output_regex: z.string().min(1).optional(),
  /** The file or folder to which the command writes JUnit XML. */
  junit: workspacePath.optional(),
  timeout: z.number().positive().max(86_400).default(300),
  max_output_bytes: z.int().min(1).max(100_000_000).default(2_000_000),
};

function wordsOf(source: string | string[], key: string, context: z.RefinementCtx): string[] {
  try {
    const words = typeof source === 'string' ? splitWords(source) : source;
    if (typeof source !== 'string') assertNoOperator(words);
    if (key !== 'args') assertProgram(words[0]);
    return words;
  } catch (error) {
    if (!(error instanceof CommandLineError)) throw error;
    context.addIssue({ code: 'custom', path: [key], message: error.message });
    return [];
  }
}

const runCheck = z
  .strictObject({
    type: z.literal(['run', 'exec']),
    argv: z.array(argument).min(1).optional(),
    cmd: argument.optional(),
    shell: z
      .boolean()
      .refine((shell) => !shell, `a check runs with no shell. Name one in the command: sh -c '…'`)
      .optional(),
    formal_planning: formalPlanningSchema.optional(),
    ...commandFields,
  })
  .refine(({ argv, cmd }) => (argv === undefined) !== (cmd === undefined), 'give exactly one of `argv` and `cmd`')
  .transform(({ type, argv, cmd, shell, ...rest }, context) => ({
    ...withoutLabels(rest),
    type: 'run' as const,
    argv: wordsOf(argv ?? cmd ?? [], argv ? 'argv' : 'cmd', context),
  }));

const pytestCheck = z
  .strictObject({
    type: z.literal('pytest'),
    args: z.union([argument, z.array(argument)]).default([]),
    ...commandFields,
  })
  .transform(({ args, ...rest }, context) => ({
    ...withoutLabels(rest),
    args: wordsOf(args, 'args', context),
  }));

const file = { ...labels, path: workspacePath };

/** Parsing fills in the defaults, so two spellings of one check come out equal. */
export const checkSchema = z.discriminatedUnion('type', [
  runCheck,
  pytestCheck,
  z.strictObject({ type: z.literal('file_exists'), ...file }).transform(withoutLabels),
  z.strictObject({ type: z.literal('regex'), ...file, pattern: z.string().min(1) }).transform(withoutLabels),
  z
    .strictObject({
      type: z.literal('json_schema'),
      ...file,
      schema: z.union([workspacePath, z.record(z.string(), z.unknown())]),
    })
    .transform(withoutLabels),
  z.strictObject({ type: z.literal('cluster'), ...labels, goal: goalSchema.min(1) }).transform(withoutLabels),
]);
export type Check = z.output<typeof checkSchema>;
export type CheckOf<Type extends Check['type']> = Extract<Check, { type: Type }>;
export type ProcessCheck = CheckOf<'run' | 'pytest'>;

export const isProcessCheck = (check: Check): check is ProcessCheck => check.type === 'run' || check.type === 'pytest';

/** A check of behaviour, as opposed to one that only looks at a file. */
export const isCommandCheck = (check: Check): boolean => isProcessCheck(check) || check.type === 'cluster';

/** Equal for two checks exactly when they are the same check. */
export const checkKey = (check: Check): string => canonicalize(check) as string;

export function describeCheck(check: Check): string {
  switch (check.type) {
    case 'run':
      return joinWords(check.argv);
    case 'pytest':
      return joinWords(['pytest', ...check.args]);
    case 'regex':
      return joinWords([check.type, check.path, check.pattern]);
    case 'file_exists':
    case 'json_schema':
      return joinWords([check.type, check.path]);
    case 'cluster':
      return `cluster ${check.goal.map((entry) => `${objectOf(entry)} ${entry.field}=${entry.to}`).join(', ')}`;
  }
}

const DEFAULTS: Record<string, unknown> = z.object(commandFields).parse({});

/** The check as a person would write it. */
export function withoutDefaults({ type, ...fields }: Check): Record<string, unknown> {
  const { argv, args, ...rest } = fields as { argv?: string[]; args?: string[] };
  return {
    type,
    ...(argv && { cmd: joinWords(argv) }),
    ...(args && { args: joinWords(args) }),
    ...Object.fromEntries(Object.entries(rest).filter(([key, value]) => DEFAULTS[key] !== value)),
  };
}

/** Its description, with each setting that can change what passes. For a person who must approve it. */
export function spellOutCheck(check: Check): string {
  const { type, cmd, args, path, pattern, goal, ...settings } = withoutDefaults(check);
  return Object.keys(settings).length === 0
    ? describeCheck(check)
    : `${describeCheck(check)} ${JSON.stringify(settings)}`;
}
