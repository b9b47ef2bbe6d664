import * as z from 'zod';

export const API_VERSION = 'planproof/v1';

export const nodeName = z.string().min(1).max(253);
export const namespacedName = z
  .string()
  .max(317)
  .regex(/^[^/\s]+\/[^/\s]+$/, 'write it as NAMESPACE/NAME, such as shop/cart');
export const replicaCount = z.int().min(0).max(1_000_000);

/** Names one workload: exactly one of the two keys is set. */
export const workloadKeys = { deployment: namespacedName.optional(), statefulset: namespacedName.optional() };
export interface WorkloadTarget {
  deployment?: string | undefined;
  statefulset?: string | undefined;
}
export const namesOneWorkload = z.refine<WorkloadTarget>(
  ({ deployment, statefulset }) => (deployment === undefined) !== (statefulset === undefined),
  'name exactly one of `deployment` and `statefulset`',
);

export interface Target extends WorkloadTarget {
  node?: string | undefined;
  pod?: string | undefined;
  /** Any workload, by its id. */
  workload?: string | undefined;
}

/** The id that a verdict uses for the target of a step, an assertion or a goal entry, such as `deployment/shop/cart`. */
export function objectOf(target: Target): string {
  if (target.node !== undefined) return `node/${target.node}`;
  if (target.workload !== undefined) return target.workload;
  if (target.pod !== undefined) return `pod/${target.pod}`;
  return target.deployment !== undefined ? `deployment/${target.deployment}` : `statefulset/${target.statefulset}`;
}

export const containerOf = (target: object): string | undefined =>
  'container' in target && typeof target.container === 'string' ? target.container : undefined;

/** An object's id without its kind: `shop/cart`, or a node's name. */
export const nameOf = (object: string): string => object.slice(object.indexOf('/') + 1);
