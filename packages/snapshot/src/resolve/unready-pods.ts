import { compareText, type Snapshot } from '@planproof/kernel';
import type { Store } from '../read/store.js';
import { isFinished } from './workloads.js';

/** The pods on which `kubectl wait --for=condition=Ready` can hang. A Job's pod is not Ready once it ends. */
export function unreadyPodsOf(store: Store): Pick<Snapshot, 'unreadyPods'> {
  const unreadyPods = store
    .all('Pod')
    .filter((pod) => !pod.ready || isFinished(pod) || pod.owner?.kind === 'Job')
    .map((pod) => ({
      ...(isFinished(pod) && { finishedOn: pod.nodeName }),
      labels: pod.labels,
      name: `${pod.namespace}/${pod.name}`,
    }))
    .sort((a, b) => compareText(a.name, b.name));
  return unreadyPods.length > 0 ? { unreadyPods } : {};
}
