// What a verdict adds when its plan was read from a kubectl script.

import { goalSchema, verdictSchema } from '@planproof/kernel';
import * as z from 'zod';
import { adviceSchema, manifestFactsSchema } from '../manifests/format.js';

/** Why a line has no meaning that can be checked. The comment says what the unknown's `name` holds. */
export const SCRIPT_TRIGGERS = [
  'script-syntax', // the shell construct
  'script-command', // the program, or kubectl's verb
  'script-argument', // the flag or operand
  'script-value', // the word whose value comes from outside the script
  'script-condition', // the command that may or may not run
  'script-ignores-failure', // the command
  'script-timeout', // the command, which may soon give up while the script goes on
  'script-cluster', // the context, flag or variable that chooses a cluster
  'script-refused', // the flag without which kubectl refuses the drain
  'script-never-ends', // the object that kubectl cannot wait for
  'script-no-match', // the command whose selector finds nothing
  'script-missing', // the object that a write needs
  'script-input', // the file of manifests that the check cannot read now
  'script-needs-objects', // the command or the kind, for which the cluster was not given in full
  'script-node-edit', // the command and the key
  'script-node-not-empty', // the node that the script deletes
  'script-pod-deletion', // the command
  'script-kustomize', // the folder of `-k`
  'script-old-flag', // the flag that kubectl no longer has
  'script-revision', // the workload whose earlier template is not known
  'script-field-owners', // the object of a server-side apply
  'script-request', // the write that no goal can describe
  'script-fails',
  'script-no-change',
] as const;
export type ScriptTrigger = (typeof SCRIPT_TRIGGERS)[number];

const scriptAssumptionSchema = z.strictObject({
  code: z.enum([
    'commands-succeed',
    'goes-on-after-failure', // the first line whose failure would not stop the script
    'status-is-current', // the first wait that could return on a stale status
    'old-pods-are-gone', // the first wait that leaves terminating pods to a later step
    'namespace', // subject: the one taken for commands that name none
    'condition-holds', // the first change that a condition can leave out, with all after it
    'recovery-not-checked', // the first line that runs only after a failure
    'not-in-environment', // subject: the variables whose defaults were taken
    'arguments', // subject: how many the script was given
    'unix-line-ends',
    'kuberc', // the first line that takes a default from it; subject: the flag
  ]),
  line: z.int().optional(),
  subject: z.string().optional(),
});
export type ScriptAssumption = z.output<typeof scriptAssumptionSchema>;

const unaccountedSchema = z.strictObject({ trigger: z.enum(SCRIPT_TRIGGERS), name: z.string(), line: z.int() });
export type UnaccountedLine = z.output<typeof unaccountedSchema>;

const scriptFactsSchema = z.strictObject({
  /** The line of each step. */
  lines: z.array(z.int()),
  /** Lines that look like a wait, such as `sleep`, and prove nothing. */
  idleLines: z.array(z.int()),
  assumptions: z.array(scriptAssumptionSchema),
  /** No step stands for these. */
  deletedNodes: z.array(z.strictObject({ node: z.string(), line: z.int() })).optional(),
  unaccounted: z.array(unaccountedSchema),
});
export type ScriptFacts = z.output<typeof scriptFactsSchema>;

const liveClusterSchema = z.strictObject({ context: z.string(), server: z.string() });
/** A live cluster, or the file that was read in its place. */
export type ClusterName = z.output<typeof liveClusterSchema> | { dump: string };

const line = { file: z.string().optional(), line: z.int().optional() };
const { failures, unknowns } = verdictSchema.shape;

/** What `check --format json` prints: a verdict, and for a script also its lines and the goal that it amounts to. */
export const checkResultSchema = verdictSchema.extend({
  cluster: liveClusterSchema.optional(),
  failures: z.array(failures.element.extend({ ...line, advice: adviceSchema.optional() })),
  unknowns: z.array(
    z.union([unknowns.element.extend(line), unaccountedSchema.extend({ object: z.literal('script') })]),
  ),
  manifests: manifestFactsSchema.optional(),
  script: scriptFactsSchema.omit({ unaccounted: true }).extend({ goal: goalSchema }).optional(),
});
export type CheckResult = z.output<typeof checkResultSchema>;
