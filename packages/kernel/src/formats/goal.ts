import * as z from 'zod';
import {
  nameOf,
  namesOneWorkload,
  namespacedName,
  nodeName,
  objectOf,
  replicaCount,
  type Target,
  workloadKeys,
} from './names.js';

const event = { from: z.literal(false).optional(), to: z.literal(true) };
const image = z.string().min(1).max(1024);

/** Data can belong to a workload that no step can name, such as a Job or an operator's. */
const dataOwner = {
  ...workloadKeys,
  workload: z
    .string()
    .regex(/^[^/\sA-Z]+\/[^/\s]+\/[^/\s]+$/, 'write it as KIND/NAMESPACE/NAME in lower case, such as job/shop/export')
    .optional(),
};
const namesOneOwner = z.refine<Target>(
  ({ deployment, statefulset, workload }) => [deployment, statefulset, workload].filter(Boolean).length === 1,
  'name exactly one of `deployment`, `statefulset` and `workload`',
);

export const goalEntrySchema = z.discriminatedUnion('field', [
  z.strictObject({ node: nodeName, field: z.literal('unschedulable'), from: z.boolean().optional(), to: z.boolean() }),
  z.strictObject({ node: nodeName, field: z.literal(['drained', 'maintained']), ...event }),
  z
    .strictObject({ ...workloadKeys, field: z.literal('replicas'), from: replicaCount.optional(), to: replicaCount })
    .check(namesOneWorkload),
  z
    .strictObject({
      ...workloadKeys,
      field: z.literal('image'),
      container: z.string().min(1),
      from: image.optional(),
      to: image,
    })
    .check(namesOneWorkload),
  z.strictObject({ ...workloadKeys, field: z.literal(['restarted', 'downtime']), ...event }).check(namesOneWorkload),
  z.strictObject({ ...dataOwner, field: z.literal('dataLoss'), ...event }).check(namesOneOwner),
  z.strictObject({ pod: namespacedName, field: z.literal('deleted'), ...event }),
]);
export type GoalEntry = z.output<typeof goalEntrySchema>;

/** Whether an entry asks for nothing, and only accepts harm. */
export const acceptsHarm = ({ field }: GoalEntry): boolean =>
  field === 'downtime' || field === 'dataLoss' || field === 'deleted';

/** The entry that accepts the loss of a workload's data, by an id such as `deployment/shop/cart`. */
export function dataLossGoal(object: string): GoalEntry {
  const [kind] = object.split('/');
  const owner = kind === 'deployment' || kind === 'statefulset' ? { [kind]: nameOf(object) } : { workload: object };
  return { ...owner, field: 'dataLoss', to: true };
}

export const goalSchema = z.array(goalEntrySchema);

const glob = z.string().min(1).optional();

/** Goal entries that a request lets a plan add. Names are globs; a key that is left out matches anything. */
export const goalPatternSchema = z.strictObject({
  node: glob,
  deployment: glob,
  statefulset: glob,
  pod: glob,
  workload: glob,
  container: glob,
  field: z.enum([
    'unschedulable',
    'drained',
    'maintained',
    'replicas',
    'image',
    'restarted',
    'downtime',
    'dataLoss',
    'deleted',
  ]),
  to: z.union([z.boolean(), z.number(), z.string()]).optional(),
});
export type GoalPattern = z.output<typeof goalPatternSchema>;

/** The part of a request that the kernel reads. */
export interface RequestedGoal {
  goal: GoalEntry[];
  mayAlso?: GoalPattern[] | undefined;
}

/** What a goal entry is about, without its values. */
export interface Setting {
  object: string;
  field: GoalEntry['field'];
  container?: string | undefined;
}

export const settingOf = (entry: GoalEntry): Setting => ({
  object: objectOf(entry),
  field: entry.field,
  container: entry.field === 'image' ? entry.container : undefined,
});

export const settingKey = ({ object, field, container = '' }: Setting): string => `${field} ${object} ${container}`;
