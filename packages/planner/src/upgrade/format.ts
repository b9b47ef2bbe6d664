// What `upgrade --dry-run` answers.
import { goalSchema } from '@planproof/kernel';
import * as z from 'zod';
import { adviceSchema, blockerSchema, newNodesSchema } from '../proposal.js';

const paceSchema = z.strictObject({ startSeconds: z.number(), maintainSeconds: z.number() });
export type Pace = z.output<typeof paceSchema>;

export const forecastSchema = z.strictObject({
  /** How many were asked for, and the most in one wave. */
  nodes: z.int(),
  parallel: z.int(),
  /** The kernel has proved the first on the cluster, and each other on a likely placement of the pods. */
  waves: z.array(
    z.strictObject({
      nodes: z.array(z.string()),
      podsMoved: z.int(),
      restarts: z.int(),
      temporaryReplicas: z.int(),
      seconds: z.number(),
    }),
  ),
  /** The nodes that are in no wave. */
  blocked: z.array(z.strictObject({ node: z.string(), blockers: z.array(blockerSchema) })),
  advice: z.array(adviceSchema),
  /** With these, no node is left for lack of room. */
  addNodes: z.array(newNodesSchema).optional(),
  /** The nodes that do not exist yet, and that the forecast counts on. */
  newNodes: z.array(newNodesSchema).optional(),
  /** The harm that the waves do, and that an approval must name. */
  accepted: goalSchema,
  pace: paceSchema,
  seconds: z.number(),
});
export type Forecast = z.output<typeof forecastSchema>;
