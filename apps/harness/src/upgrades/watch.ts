// What an upgrade did to the workloads, by the lab's own watches, whichever program ran it.
import { budgetsOf, parseWorkload } from '@planproof/cluster';
import type { Lab } from '@planproof/testkit/lab';

export interface Damage {
  /** The pods that were stopped, temporary ones included. */
  podsMoved: number;
  /** The workloads that had a ready pod, and then none. */
  down: string[];
  /** The budgets that were met, and then had fewer ready pods than they first asked for. */
  brokenBudgets: string[];
  /** The counts and cordons that are not as they were. */
  changed: string[];
}

function settingsOf({ mirror }: Lab): Map<string, unknown> {
  const workloads = [...mirror.list('Deployment'), ...mirror.list('StatefulSet')];
  return new Map<string, unknown>([
    ...workloads.map(
      ({ kind, metadata, spec }) => [`${kind} ${metadata.namespace}/${metadata.name}`, spec?.replicas] as const,
    ),
    ...mirror
      .list('Node')
      .map(({ metadata, spec }) => [`Node ${metadata.name}`, spec?.unschedulable ?? false] as const),
  ]);
}

/** Starts to watch. The function that it returns ends that. */
export function watchDamage(lab: Lab): () => Promise<Damage> {
  const { pods, mirror } = lab;
  const recorder = lab.record();
  const wasUp = Object.keys(recorder.lowestReady).filter((workload) => pods.readyCount(workload) > 0);
  const before = settingsOf(lab);

  const members = new Map<string, { floor: number; workloads: Set<string> }>();
  for (const workload of wasUp.filter((id) => parseWorkload(id).kind)) {
    for (const { metadata, status } of budgetsOf(pods, pods.ofWorkload(workload))) {
      const name = `${metadata.namespace}/${metadata.name}`;
      const floor = Math.min(status?.desiredHealthy ?? 0, status?.currentHealthy ?? 0);
      members.set(name, { floor, workloads: (members.get(name)?.workloads ?? new Set<string>()).add(workload) });
    }
  }
  const broken = new Set<string>();
  const unsubscribe = mirror.subscribe((change) => {
    const workload = change?.kind === 'Pod' && change.before && pods.workloadOf(change.before);
    for (const [name, { floor, workloads }] of members) {
      if (!workload || !workloads.has(workload)) continue;
      if ([...workloads].reduce((ready, id) => ready + pods.readyCount(id), 0) < floor) broken.add(name);
    }
  });

  return async () => {
    await lab.rest();
    recorder.stop();
    unsubscribe();
    const stopped = recorder.events.filter(
      ({ state, workload }) => state === 'gone' && !workload?.startsWith('daemonset/'),
    );
    const after = settingsOf(lab);
    return {
      podsMoved: new Set(stopped.map(({ uid }) => uid)).size,
      down: wasUp.filter((workload) => recorder.lowestReady[workload] === 0).sort(),
      brokenBudgets: [...broken].sort(),
      changed: [...after].flatMap(([name, value]) => (before.has(name) && before.get(name) !== value ? name : [])),
    };
  };
}
