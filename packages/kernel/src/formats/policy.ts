import * as z from 'zod';
import { API_VERSION } from './names.js';
import { MESH_VOLUMES } from './policy-queries.js';

export * from './policy-queries.js';

const globs = (fallback: string[]) => z.array(z.string().min(1)).default(fallback);
// A bare name would match nothing, and so would silently protect nothing.
const workloadGlob = z
  .string()
  .regex(/^(\*+|[^/\s]+\/[^/\s]+)$/, 'write it as NAMESPACE/NAME, such as shop/cart or */cart');
const workloadGlobs = z.array(workloadGlob).default([]);
const majority = z.templateLiteral(['majority'], 'write a count with no quotes, or `majority`');
const readyCount = z.union([z.int().min(1), majority]);
const objectGlobs = z
  .array(
    z
      .string()
      .regex(
        /^[^/\sA-Z]+\/[^/\s]+(\/[^/\s]+)?$/,
        'write it as KIND/NAMESPACE/NAME in lower case, such as secret/shop/tls',
      ),
  )
  .optional();
const nodeEntries = (fallback: string[]) =>
  z
    .array(
      z
        .string()
        .regex(
          /^([^=!,\s]+|[^=!,\s]+ *[=!]?= *[^=!,\s]*(, *[^=!,\s]+ *[=!]?= *[^=!,\s]*)*)$/,
          'write a node name, a glob, or a selector such as pool=general,zone!=a',
        ),
    )
    .default(fallback);
const limit = z.int().min(0).optional();

export const approvalReasons = ['always', 'drain', 'critical', 'scale-down', 'image'] as const;

export const policySchema = z.strictObject({
  apiVersion: z.literal(API_VERSION).default(API_VERSION),
  kind: z.literal('Policy').default('Policy'),
  managedNamespaces: globs(['*']),
  managedNodes: nodeEntries(['*']),
  protectedWorkloads: workloadGlobs,
  criticalWorkloads: workloadGlobs,
  allowScaleToZero: workloadGlobs,
  allowDowntime: workloadGlobs,
  // These two have no default value, since an approval names the digest of the policy with its defaults.
  allowDataLoss: z.array(workloadGlob).optional(),
  minReady: z
    .record(workloadGlob, readyCount, 'write each as NAMESPACE/NAME: COUNT, such as {shop/zookeeper: majority}')
    .optional(),
  scratchVolumes: globs(MESH_VOLUMES),
  assume: z
    .strictObject({
      recreated: globs([]),
      handover: workloadGlobs,
      elasticNodes: nodeEntries([]),
      gitopsPaused: workloadGlobs,
      exists: objectGlobs,
      harmless: objectGlobs,
    })
    .prefault({}),
  approvalRequiredFor: z.array(z.enum(approvalReasons)).default(['always']),
  approvers: z.array(z.string().min(1)).default([]),
  limits: z
    .strictObject({
      maxReplicas: limit,
      maxUnschedulableNodes: limit,
      minSchedulableNodes: limit,
      maxWaitSeconds: limit,
      requireImageDigest: z.boolean().optional(),
      requireRollback: z.boolean().optional(),
    })
    .prefault({}),
});
export type Policy = z.output<typeof policySchema>;
export type PolicyInput = z.input<typeof policySchema>;
