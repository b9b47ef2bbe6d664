import { at, compareText, matchesAny, objectOf, type Plan, type Policy, type Snapshot } from '@planproof/kernel';
import type { Proposal } from '../proposal.js';
import { podsOf } from './task.js';

/** The pods with emptyDir data that these steps can stop: by a drain, a rollout or a scale-down, which may take any. */
export function dataLossOf(snapshot: Snapshot, policy: Policy, steps: Plan['steps']): Proposal['dataLoss'] {
  const dataVolumes = snapshot.shapes.map(({ emptyDirs }) =>
    emptyDirs.filter((name) => !matchesAny(policy.scratchVolumes, name)),
  );
  const workloads = new Map(snapshot.workloads.map((workload) => [workload.object, workload]));
  const replicas = new Map<string, number>();
  const drained = new Set<string>();
  /** For a workload, the first of its groups whose pods can stop. A StatefulSet has one for each ordinal. */
  const stopsFrom = new Map<string, number>();
  for (const step of steps) {
    if (step.op === 'drain') drained.add(step.node);
    if (step.op === 'wait' || 'node' in step) continue;
    const object = objectOf(step);
    const workload = workloads.get(object);
    if (step.op === 'scale') {
      const shrinks = step.replicas < (replicas.get(object) ?? workload?.replicas ?? 0);
      const first = workload?.kind === 'statefulset' ? step.replicas : 0;
      if (shrinks) stopsFrom.set(object, Math.min(first, stopsFrom.get(object) ?? Infinity));
      replicas.set(object, step.replicas);
    } else if (step.op === 'rollout-restart' || workload?.images[step.container] !== step.image)
      stopsFrom.set(object, 0);
  }
  return snapshot.workloads
    .filter(({ kind }) => kind !== 'fixed')
    .flatMap((workload) => {
      const groups = workload.groups.slice(stopsFrom.get(workload.object) ?? Infinity);
      const stopped = new Set(podsOf({ ...workload, groups }));
      return podsOf(workload)
        .filter(({ shape, state }) => at(dataVolumes, shape).length > 0 && state !== 'terminating')
        .filter((pod) => stopped.has(pod) || drained.has(at(snapshot.nodes, pod.node).name))
        .map(({ name, shape }) => ({
          pod: `${workload.object.split('/')[1]}/${name}`,
          volumes: at(dataVolumes, shape),
        }));
    })
    .sort((a, b) => compareText(a.pod, b.pod));
}
