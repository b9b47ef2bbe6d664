import { at, groupBy, largest, objectOf, type Policy, type Snapshot, type Step } from '@planproof/kernel';
import { targetOf } from '@planproof/translate';
import { inventoryOf } from '../inventory.js';
import { waitStep } from './steps.js';

/**
 * Puts back each cordon, count and image that the steps touch. It includes those that the plan itself puts back, so
 * it also serves a plan that stopped half way. With `savesRoom`, a workload has fewer replicas while it rolls back.
 */
export function rollbackOf(snapshot: Snapshot, policy: Policy, steps: readonly Step[], savesRoom = false): Step[] {
  const { workloads, nodes: indexes } = inventoryOf(snapshot);
  const touched = groupBy(
    steps.filter((step) => step.op === 'scale' || step.op === 'set-image'),
    objectOf,
  );
  const cordons = steps.flatMap((step) => (step.op === 'cordon' || step.op === 'uncordon' ? step.node : []));
  const nodes = [...new Set(cordons)]
    .flatMap((name) => indexes.get(name) ?? [])
    .sort((a, b) => a - b)
    .map((index) => at(snapshot.nodes, index));
  const wait = waitStep(
    policy,
    largest(steps, (step) => (step.op === 'wait' ? (step.timeoutSeconds ?? 0) : 0)),
  );
  const spares: Step[] = [];
  const changes = [...touched].reverse().flatMap(([object, own]): Step[] => {
    const workload = workloads.get(object);
    if (!workload) return [];
    const target = targetOf(object);
    const images = new Map<string, Step>();
    for (const { container } of own.filter((step) => step.op === 'set-image')) {
      const image = workload.images[container];
      if (image) images.set(container, { op: 'set-image', ...target, container, image });
    }
    const rollout = images.size > 0 ? [...images.values(), wait] : [];
    const last = own.findLast((step) => step.op === 'scale')?.replicas;
    if (last === undefined) return rollout;
    const scale: Step = { op: 'scale', ...target, replicas: workload.replicas };
    if (last === workload.replicas) {
      spares.push(scale);
      return rollout;
    }
    const scalesFirst = last < workload.replicas !== savesRoom;
    return scalesFirst ? [scale, wait, ...rollout] : [...rollout, scale, wait];
  });
  return [
    ...nodes.filter((node) => !node.unschedulable).map(({ name }): Step => ({ op: 'uncordon', node: name })),
    ...changes,
    ...(spares.length > 0 ? [...spares, wait] : []),
    ...nodes.filter((node) => node.unschedulable).map(({ name }): Step => ({ op: 'cordon', node: name })),
  ];
}
