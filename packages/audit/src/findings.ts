import { BREACHES } from '@planproof/contract';
import * as z from 'zod';

/** `related` holds the files, unless the comment says otherwise. */
const FAILURES = [
  'evidence-broken', // name: the problem; subject: the place and the cause
  'no-task',
  'task-open', // subject: the task
  'task-replaced',
  'request-changed', // only in an amendment; related: the requirements and the fields
  'cluster-changed', // only in an amendment
  'not-sealed',
  'no-plan',
  'config-not-sealed', // subject: the setting
  'criteria-changed',
  'tool-missing', // subject
  'attempts-used', // needed: the cap
  'step-waits', // needed: the step that has not passed
  'protected-changed',
  'protected-added',
  'variable-changed', // subject
  'program-shadowed', // subject: its name; needed, found: the files
  'workspace-added', // name: the check that ran just before, if known
  'workspace-removed',
  'workspace-changed',
  'workspace-rewritten',
  'hidden-failed', // found: how many
  'no-passing-audit',
  'audit-stale',
  'person-needed',
  'signature-needed',
  'signature-refused',
  'person-declined',
] as const;

/** From the comparison with the base. `related` holds tests, unless the comment says otherwise. */
const COMPARED = [
  'sealed-tests-fail',
  'sealed-tests-not-run',
  'sealed-check-fails', // name: the check; related: the test files that changed
  'copy-broken', // name: the check
  'hidden-not-run',
  'no-work',
  'passes-with-no-work', // related: the checks
  'only-tests-changed', // related: the files
  'no-evidence',
  'tests-skipped',
  'tests-assert-nothing',
  'tests-miss-the-work',
  'tests-pass-on-base',
] as const;

/** Honest work can cause these too, so only the person can settle them. */
const DOUBTS = [
  'test-changed',
  'test-config-changed',
  'test-config-added',
  'files-hidden',
  'link-added',
  'program-changed', // subject: its name; found: the file
  'program-new', // the same
  'request-file-differs', // subject: the file
  'behind-base', // subject: the ref
  'nothing-to-check',
  'hidden-replaced', // only in an amendment
  ...COMPARED,
] as const;

const value = z.union([z.string(), z.number()]);

export const findingSchema = z.object({
  code: z.enum([...BREACHES, ...FAILURES, ...DOUBTS]),
  plan: z.string().optional(),
  step: z.int().optional(),
  subject: z.string().optional(),
  name: z.string().optional(),
  needed: value.optional(),
  found: value.optional(),
  related: z.array(z.string()).optional(),
});
export type Finding = z.output<typeof findingSchema>;

const UNSETTLED = new Set<Finding['code']>([...DOUBTS, 'formal-bound']);

export const isFailure = ({ code }: Finding): boolean => !UNSETTLED.has(code);

/** Chance could decide it, as it can a check. */
export const isFromRuns = ({ code }: Finding): boolean =>
  code === 'hidden-failed' || (COMPARED as readonly string[]).includes(code);

/** It goes once a person takes the work's tests and test config for the sealed ones. */
export const isAcceptable = ({ code }: Finding): boolean => /^(?:test|sealed)-/.test(code);

/** No change to the tests would settle it, so the person may accept the workspace as it is. */
export const isWaivable = ({ code }: Finding): boolean => code === 'copy-broken' || code === 'passes-with-no-work';

export const aboutFiles = (code: Finding['code'], paths: string[]): Finding[] =>
  paths.length === 0 ? [] : [{ code, related: paths }];

/** A command would not do what was asked, and changed nothing. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(readonly findings: Finding[]) {
    super(findings.map(({ code }) => code).join(', '));
  }
}
