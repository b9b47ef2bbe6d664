/** One sync of the DaemonSet controller, from pkg/controller/daemon. A pod's ordinal is the index of its node. */
import type { DaemonSetPart } from '@planproof/testkit';
import { isActive, type Pod } from './state.js';
import { type Node, share } from './world.js';

/** `wanted` are the nodes that should run a pod of the newest revision, and `pods` the set's own. */
export function syncDaemonSet(
  part: DaemonSetPart,
  revision: number,
  wanted: Node[],
  pods: Pod[],
): { create: number[]; remove: Pod[] } {
  const surge = share(part.maxSurge ?? 0, wanted.length, Math.ceil);
  const unavailable = share(part.maxUnavailable ?? 1, wanted.length, Math.ceil);
  const active = pods.filter(isActive);
  const slots = wanted.map(({ index }) => ({
    index,
    isEmpty: !(surge > 0 ? active : pods).some(({ ordinal }) => ordinal === index),
    old: active.find((pod) => pod.ordinal === index && pod.revision !== revision),
    fresh: active.find((pod) => pod.ordinal === index && pod.revision === revision),
  }));
  const create = slots.filter(({ isEmpty }) => isEmpty).map(({ index }) => index);
  const remove = active.filter(({ ordinal }) => !wanted.some(({ index }) => index === ordinal));
  if (part.onDelete) return { create, remove };

  // update.go, rollingUpdate: an old pod that is not ready is replaced at once, and uses up the allowance.
  const isReady = (pod: Pod | undefined): boolean => pod?.phase === 'ready';
  const down = slots.filter(({ old, fresh }) => !isReady(old) && !isReady(fresh)).length;
  const surging = slots.filter(({ old, fresh }) => old && fresh && !isReady(fresh)).length;
  for (const { index, old, fresh } of slots) {
    if (!old) continue;
    if (surge === 0 ? !isReady(old) || down < unavailable : fresh && (isReady(fresh) || !isReady(old)))
      remove.push(old);
    else if (surge > 0 && !fresh && (!isReady(old) || surging < surge)) create.push(index);
  }
  return { create, remove };
}
