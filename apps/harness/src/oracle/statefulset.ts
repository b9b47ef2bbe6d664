/** One sync of the StatefulSet controller, from pkg/controller/statefulset/stateful_set_control.go. */
import { placesOf, type StatefulSetPart } from '@planproof/testkit';
import { type Controller, FIRST_REVISION, isActive, type Pod } from './state.js';

/** What the sync may do next: create one of these ordinals, or delete one of these pods. `pods` are the set's own. */
export function syncStatefulSet(
  part: StatefulSetPart,
  { replicas, revision }: Controller,
  pods: Pod[],
): { create: number[]; remove: Pod[] } {
  const create: number[] = [];
  const members: Pod[] = [];
  for (let ordinal = 0; ordinal < replicas; ordinal++) {
    const pod = pods.find((each) => each.ordinal === ordinal);
    if (pod) members.push(pod);
    else create.push(ordinal);
    if (!part.parallel && pod?.phase !== 'ready') return { create, remove: [] };
  }
  if (create.length > 0) return { create, remove: [] };

  const condemned = pods.filter((pod) => pod.ordinal >= replicas).sort((a, b) => a.ordinal - b.ordinal);
  const last = condemned.at(-1);
  if (last && !part.parallel) {
    const mayGo = last.phase === 'ready' || last === condemned.find((pod) => pod.phase !== 'ready');
    return { create, remove: mayGo && isActive(last) ? [last] : [] };
  }

  if (condemned.some(isActive)) return { create, remove: condemned.filter(isActive) };

  // The update walks down from the top and looks at no pod below its target, so under Parallel those may be down.
  const target = members.findLast((pod) => pod.revision !== revision || pod.phase !== 'ready');
  const isDue = target && !part.onDelete && target.ordinal >= (part.partition ?? 0) && target.revision !== revision;
  return { create, remove: isDue && isActive(target) ? [target] : [] };
}

/** Below the partition, a pod comes back from the revision that the set had before its update. */
export function revisionFor(part: StatefulSetPart, controller: Controller, ordinal: number): number {
  if (part.onDelete || ordinal >= (part.partition ?? 0)) return controller.revision;
  return placesOf(part).some(({ old }) => old) ? FIRST_REVISION - 1 : FIRST_REVISION;
}
