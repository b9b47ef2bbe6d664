import { ClusterError, type Mirror, PodIndex } from '@planproof/cluster';
import { clusterIdOf } from './approval.js';
import { requireReadable } from './audit-log.js';
import { type History, readHistory } from './journal.js';
import type { Lease } from './lease.js';
import type { Settings } from './options.js';

/** What an executor knows before its first write: the watched cluster, a free Lease, and the runs that came before. */
export interface Site {
  pods: PodIndex;
  lease: Lease;
  clusterId: string;
  history: History;
}

/** The caller closes the mirror and releases the Lease, also if this throws. */
export async function openSite(
  settings: Pick<Settings, 'cluster' | 'log' | 'auditLogs'>,
  mirror: Mirror,
  lease: Lease,
): Promise<Site> {
  for (const file of settings.auditLogs ?? []) requireReadable(file);
  const clusterId = await clusterIdOf(settings.cluster);
  // From here on no other executor adds to the history unnoticed: `take` would fail.
  await lease.requireFree();
  await mirror.start();
  if (mirror.fault) {
    throw new ClusterError({ cause: mirror.fault, fix: '`planproof rbac executor` prints the rights that it needs.' });
  }
  return { pods: new PodIndex(mirror), lease, clusterId, history: readHistory(settings.log, clusterId) };
}
