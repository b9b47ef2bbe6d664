import { isDeepStrictEqual } from 'node:util';
import type { ClusterReader } from '@planproof/audit';
import type { Request } from '@planproof/contract';
import { EvidenceLog, findWorkspace } from '@planproof/evidence';
import { digestOf, type GoalEntry, objectOf, unmetGoals } from '@planproof/kernel';
import type { Io } from '../frame/io.js';
import { loadCluster } from '../load/cluster.js';

interface RunRecord {
  run: string;
  subject: { request?: string; cluster: string };
  undo?: unknown;
  stop?: unknown;
}

/** The active request's goal, if `apply` has carried it out on this cluster since, and nobody has rolled it back. */
function goalCarriedOut(cluster: string, io: Io): GoalEntry[] {
  let request: Request | undefined;
  let doneFor: string | undefined;
  const runs = new Map<string, string | undefined>();
  new EvidenceLog(findWorkspace(io.cwd), { env: io.env }).verify(({ type, data }) => {
    const { run, subject, undo, stop } = data as RunRecord;
    if (type === 'request') request = (data as { request: Request }).request;
    if (
      type === 'close' ||
      (type === 'request' && !('amendment' in (data as object))) ||
      (type === 'apply-started' && undo)
    ) {
      runs.clear();
      doneFor = undefined;
    } else if (type === 'apply-started' && subject.cluster === cluster) runs.set(run, subject.request);
    else if (type === 'apply-ended' && !stop) doneFor = runs.get(run) ?? doneFor;
  });
  const { goal, mayAlso } = request ?? {};
  return goal && doneFor === digestOf({ goal, mayAlso }) ? goal : [];
}

/** The `cluster` check. No cluster shows a past event, such as a restart, so the executor's evidence stands for it. */
export async function probeCluster(goal: GoalEntry[], context: string | undefined, io: Io): ReturnType<ClusterReader> {
  // As for the executor, the uid of kube-system is the cluster's identity.
  let identity = '';
  // A task is held to that identity, so its results name no context.
  const snapshot = await loadCluster({ context }, { ...io, reached: undefined }, (object) => {
    const { kind, metadata } = object as { kind: string; metadata: { name: string; uid: string } };
    if (kind === 'Namespace' && metadata.name === 'kube-system') identity = metadata.uid;
  });
  const missing = unmetGoals(snapshot, goal);
  const unmet = missing
    .filter(({ observable }) => observable)
    .map(({ entry, found }) => `${objectOf(entry)} ${entry.field} is ${found}, not ${entry.to}`);
  if (unmet.length > 0 || missing.length === 0) return { identity, unmet };

  const done = goalCarriedOut(identity, io);
  const unseen = missing.filter(({ entry }) => !done.some((it) => isDeepStrictEqual(it, entry)));
  if (unseen.length === 0) return { identity, unmet };
  const events = unseen.map(({ entry }) => `${objectOf(entry)} ${entry.field}`).join(', ');
  throw new Error(`no cluster shows a past event (${events}), and this task has no finished apply of its request`);
}
