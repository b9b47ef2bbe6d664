import type { ClusterName } from '@planproof/translate';
import type { Io } from '../frame/io.js';
import type { ClusterOptions } from './cluster.js';

/** What a report calls the cluster of these options. It reads the kubeconfig, and sends nothing. */
export async function clusterNameOf({ cluster, context }: ClusterOptions, io: Io): Promise<ClusterName> {
  if (cluster !== undefined) return { dump: [cluster].flat().join(', ') };
  const live = await (await import('@planproof/cluster')).connect({ context, env: io.env, cwd: io.cwd });
  return { context: live.context, server: live.server };
}
