// Each result from a live cluster names it: an agent's host may have given this process another kubeconfig than meant.
import type { Io } from '../frame/io.js';

export function noteLiveCluster({ context, server }: { context: string; server: string }, io: Io): void {
  if (io.reached) io.reached.cluster = { context, server };
}

export const withLiveCluster = (result: unknown, { reached }: Io): unknown =>
  reached?.cluster ? { ...(result as object), cluster: reached.cluster } : result;
