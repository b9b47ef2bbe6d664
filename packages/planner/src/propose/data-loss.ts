// Data that does not follow a pod: what a plan loses of it, and whether anyone has accepted that.
import {
  at,
  compareText,
  dataLossGoal,
  dataVolumesOf,
  type Failure,
  matchesAny,
  nameOf,
  nodesOf,
  objectOf,
  type Plan,
  type WorkloadFacts,
} from '@planproof/kernel';
import { inventoryOf, namespaceOf, type Pod, podsOf } from '../inventory.js';
import type { Proposal } from '../proposal.js';
import { mayAdd, rollsOut, type Task } from './task.js';

const isRunning = ({ state }: Pod): boolean => state !== 'terminating';

export const dataVolumesIn = ({ snapshot, policy }: Task, object: string, pods: Pod[]): string[] => [
  ...new Set(pods.filter(isRunning).flatMap(({ shape }) => dataVolumesOf(policy, object, at(snapshot.shapes, shape)))),
];

/** The failure that the loss of these pods' data is, unless someone accepts it. */
function lossOf(task: Task, { object }: WorkloadFacts, pods: Pod[]): Failure | undefined {
  const volumes = dataVolumesIn(task, object, pods);
  if (volumes.length === 0) return undefined;
  const onNode = volumes.filter((name) =>
    pods.some(({ shape }) => at(task.snapshot.shapes, shape).nodeVolumes?.includes(name)),
  );
  const [reason, related] = onNode.length > 0 ? (['node-data', onNode] as const) : (['empty-dir', volumes] as const);
  return { rule: 'local-data', reason, object, related, certain: true };
}

/** What the drains are sure to lose. A rollout that the goal asks for can take the pods off first. */
export function lossByDrains(task: Task): Map<WorkloadFacts, Failure> {
  const drained = new Set(task.sites.map(({ index }) => index));
  const losses = new Map<WorkloadFacts, Failure>();
  for (const workload of task.residents) {
    const evicted = podsOf(workload).filter(({ node }) => drained.has(node));
    const loss = rollsOut(task, workload) ? undefined : lossOf(task, workload, evicted);
    if (loss) losses.set(workload, loss);
  }
  return losses;
}

/** A restart stops each pod, and the end of a temporary replica can stop any. */
export const lossByMove = (task: Task, workload: WorkloadFacts): Failure | undefined =>
  rollsOut(task, workload) ? undefined : lossOf(task, workload, podsOf(workload));

const isAsked = ({ goal, policy }: Task, object: string): boolean =>
  matchesAny(policy.allowDataLoss ?? [], nameOf(object)) ||
  goal.some((entry) => entry.field === 'dataLoss' && objectOf(entry) === object);

/** A repair keeps its goal, so there a drain's own `deleteEmptyDirData` says it. */
const stepMayAccept = ({ keepsGoal, acceptDataLoss, acceptedHarm }: Task, { object, reason }: Failure): boolean =>
  keepsGoal === true && reason === 'empty-dir' && Boolean(acceptDataLoss || acceptedHarm?.has(`dataLoss ${object}`));

export const needsGoalEntry = (task: Task, loss: Failure): boolean =>
  !isAsked(task, loss.object) && !stepMayAccept(task, loss);

export const mayLoseData = (task: Task, { object }: { object: string }): boolean =>
  isAsked(task, object) || mayAdd(task, dataLossGoal(object));

export const isAcceptedLoss = (task: Task, loss: Failure): boolean =>
  mayLoseData(task, loss) || stepMayAccept(task, loss);

/** The pods with data that these steps can stop: by a drain, a rollout or a scale-down, which may take any. */
export function dataLossOf(task: Task, steps: Plan['steps']): Proposal['dataLoss'] {
  const { workloads, nodes, residents } = inventoryOf(task.snapshot);
  const drains = steps.filter(({ op }) => op === 'drain');
  const drained = new Set(drains.flatMap(nodesOf).flatMap((name) => nodes.get(name) ?? []));
  const replicas = new Map<WorkloadFacts, number>();
  /** For a workload, the first of its groups whose pods can stop. A StatefulSet has one for each ordinal. */
  const stopsFrom = new Map<WorkloadFacts, number>();
  for (const step of steps) {
    if (step.op !== 'scale' && step.op !== 'set-image' && step.op !== 'rollout-restart') continue;
    const workload = workloads.get(objectOf(step));
    if (!workload) continue;
    if (step.op === 'scale') {
      const first = workload.kind === 'statefulset' ? step.replicas : 0;
      if (step.replicas < (replicas.get(workload) ?? workload.replicas))
        stopsFrom.set(workload, Math.min(first, stopsFrom.get(workload) ?? Infinity));
      replicas.set(workload, step.replicas);
    } else if (step.op === 'rollout-restart' || workload.images[step.container] !== step.image)
      stopsFrom.set(workload, 0);
  }
  const touched = new Set([...stopsFrom.keys(), ...[...drained].flatMap((node) => [...at(residents, node)])]);
  return [...touched]
    .flatMap((workload) =>
      workload.groups
        .flatMap(({ pods }, index) =>
          index >= (stopsFrom.get(workload) ?? Infinity) ? pods : pods.filter(({ node }) => drained.has(node)),
        )
        .map((pod) => ({
          pod: `${namespaceOf(workload.object)}/${pod.name}`,
          volumes: dataVolumesIn(task, workload.object, [pod]),
        })),
    )
    .filter(({ volumes }) => volumes.length > 0)
    .sort((a, b) => compareText(a.pod, b.pod));
}
