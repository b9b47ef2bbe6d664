// An OrderedReady StatefulSet acts on a pod only when all before it are Ready: stateful_set_control.go.
import type { Workload } from '../../state/state.js';
import { mayRunUnready } from '../../steps/evict.js';
import { staysUnready } from '../../steps/scale.js';
import { type Findings, fail, type Rule } from '../rule.js';
import { keepsNoPod } from './eviction-allowed.js';

export const orderedReady: Rule = {
  *creates({ cohort: { group } }) {
    yield* requireReadyBelow(group.workload, group.ordinal);
  },

  *rolls({ workload, start }) {
    if (start === 'begins') yield* requireReadyBelow(workload, workload.replicas);
  },

  *scales({ workload, to }) {
    if (to >= workload.replicas) return;
    // It deletes a pod that is not Ready only if that is the lowest such pod.
    const unready = workload.groups.slice(to, workload.replicas).filter(staysUnready);
    yield* requireReadyBelow(workload, unready.length > 1 ? workload.replicas : to);
  },

  // The eviction of a pod that is not Ready can wait for a healthy one, which waits for it.
  *evicts({ evictions, asked }) {
    for (const [budget, own] of asked) {
      for (const { workload } of own.filter((one) => one.pods.some(mayRunUnready) && keepsNoPod(budget, one))) {
        const evictsAnother = evictions.some((one) => one.workload === workload && one.pods.length > 1);
        if (evictsAnother) yield* requireReadyBelow(workload, workload.replicas);
      }
    }
  },
};

function* requireReadyBelow({ facts, groups, unready }: Workload, ordinal: number): Findings {
  if (facts.ordered && unready > 0 && groups.slice(0, ordinal).some(staysUnready))
    yield fail('sick-pod-blocks', facts.object);
}
