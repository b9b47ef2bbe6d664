// The pieces that Kubernetes objects share. A missing or null field reads as its default, and other keys are dropped.
import * as z from 'zod';
import { type Amounts, NO_AMOUNTS, parseQuantity } from '../quantity.js';

export const list = <T extends z.ZodType>(item: T) => z.array(item).default([]);
/** An object that may be left out, as if it were empty. */
export const part = <T extends z.ZodRawShape>(fields: T) => z.object(fields).prefault({} as never);

export const text = z.string().default('');
export const flag = z.boolean().default(false);
export const isSet = z.unknown().transform(Boolean).default(false);
export const count = z
  .int()
  .min(0)
  .max(2 ** 31);
/** As `z.record`, which takes several times as long to list the keys. */
const mapOf = <T extends z.ZodType>(value: T) => z.object({}).catchall(value);
export const labels = mapOf(z.string()).default({});
export type Labels = Record<string, string>;

const quantity = z.union([z.string(), z.number()]).transform((value, context) => {
  const amount = parseQuantity(String(value));
  if (amount === undefined) context.addIssue({ code: 'custom', message: 'not a quantity, such as 250m or 1.5Gi' });
  return amount ?? 0n;
});
export const amounts = mapOf(quantity)
  .optional()
  .transform((record): Amounts => (record ? new Map(Object.entries(record)) : NO_AMOUNTS));

export const share = z
  .union([count, z.string().regex(/^\d{1,9}%$/, 'not a whole number or a percentage')])
  .transform((value) => ({ percent: typeof value === 'string', value: Number.parseInt(String(value), 10) }));

export const requirement = z.object({
  key: z.string(),
  operator: z.enum(['In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt']),
  values: list(z.string()),
});
export type Requirement = z.output<typeof requirement>;

export const equalTo = (wanted: Labels): Requirement[] =>
  Object.entries(wanted)
    .sort()
    .map(([key, value]) => ({ key, operator: 'In', values: [value] }));

/** As a list of requirements. An empty selector selects all, and a missing one nothing. */
export const labelSelector = z
  .object({ matchLabels: labels, matchExpressions: list(requirement) })
  .transform(({ matchLabels, matchExpressions }) => [...equalTo(matchLabels), ...matchExpressions])
  .optional();

/** `matchFields` is about the name alone, so it becomes a requirement on a label that no node can have. */
export const NAME_LABEL = ' name';

/** A node must meet all the requirements of one of the terms. An empty term selects nothing. */
export const nodeSelector = z
  .object({
    nodeSelectorTerms: list(z.object({ matchExpressions: list(requirement), matchFields: list(requirement) })),
  })
  .transform(({ nodeSelectorTerms }) =>
    nodeSelectorTerms
      .map((term) => [...term.matchExpressions, ...term.matchFields.map((field) => ({ ...field, key: NAME_LABEL }))])
      .filter((term) => term.length > 0),
  )
  .optional();
export type NodeTerms = Requirement[][];

export const toleration = z.object({
  key: text,
  operator: text,
  value: text,
  effect: text,
  tolerationSeconds: z.number().optional(),
});
export type Toleration = z.output<typeof toleration>;

export const groupOf = (apiVersion: string): string => apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));

const ownerReference = z.object({ apiVersion: text, kind: z.string(), name: z.string(), uid: text, controller: flag });
export type Owner = z.output<typeof ownerReference>;

/** As the one owner that is the controller. */
export const ownerReferences = list(ownerReference).transform((owners) => owners.find((owner) => owner.controller));
