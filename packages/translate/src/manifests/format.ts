// What a verdict adds when it is about manifests. It names objects and fields, and never holds a value.
import * as z from 'zod';

const changeSchema = z.strictObject({
  object: z.string(),
  action: z.enum(['create', 'update', 'replace', 'delete', 'refused']),
  /** The step of its sync. */
  step: z.int(),
  fields: z.array(z.string()),
  /** Its pods are replaced. */
  rolls: z.boolean(),
  replicas: z.strictObject({ from: z.int(), to: z.int() }).optional(),
  /** The changed fields that no rule can judge, or `all` if no rule reads its kind. */
  notChecked: z.union([z.array(z.string()), z.literal('all')]),
});
export type Change = z.output<typeof changeSchema>;

/** What makes the cluster harder to drain than it was, or leaves work to a person. */
const cautionSchema = z.strictObject({
  code: z.enum(['allows-no-eviction', 'budgets-overlap', 'one-replica', 'awaits-deletion']),
  object: z.string(),
});
export type Caution = z.output<typeof cautionSchema>;

/**
 * `size`: the request of `found`, a resource, at which the failure goes. `recreate`: `found` is the strategy that stops
 * every pod. The others: what `found` may have meant.
 */
export const adviceSchema = z.strictObject({
  code: z.enum(['size', 'nodeLabel', 'podLabel', 'name', 'version', 'recreate']),
  found: z.string(),
  meant: z.string(),
});
export type Advice = z.output<typeof adviceSchema>;

export const manifestFactsSchema = z.strictObject({
  changes: z.array(changeSchema),
  unchanged: z.int(),
  cautions: z.array(cautionSchema),
  /** Hooks that this sync does not run: tests, and those of other events. */
  idleHooks: z.array(z.string()),
});
export type ManifestFacts = z.output<typeof manifestFactsSchema>;
