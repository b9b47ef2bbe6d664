// What breaks no rule, and the approver must still know.
import { maxSurge } from '../state/motion.js';
import { podObject } from '../state/pods.js';
import type { Pods, Workload } from '../state/state.js';
import { type Findings, harm, type Rule } from './rule.js';

export const cautions: Rule = {
  *evicts({ evictions }) {
    for (const { workload, pods, count, isReplaced } of evictions) {
      const { object, kind, retries, hasDeadline } = workload.facts;
      yield* ofAnnotations(workload, pods);
      if (!isReplaced) continue;
      if (kind === 'job') {
        const left = retries !== undefined && { count: retries - workload.evictions - count };
        yield harm('job-interrupted', object, { ...left, ...(hasDeadline && { related: ['activeDeadlineSeconds'] }) });
      }
      const related = pods.filter(({ crashing, node }) => crashing && node).map(podObject);
      if (related.length > 0) yield harm('crash-loop', object, { related });
    }
  },

  deletes: ({ workload, pods }) => ofAnnotations(workload, pods),

  *rolls({ workload, start }) {
    if (start === 'begins' && workload.replicas > 0 && maxSurge(workload.facts, workload.replicas) > 0)
      yield* ofSecondPod(workload);
  },

  *grew({ workload }) {
    if (workload.replicas > 1) yield* ofSecondPod(workload);
  },
};

function* ofAnnotations({ facts }: Workload, pods: readonly Pods[]): Findings {
  if (pods.some(({ shape }) => shape.doNotDisrupt)) yield harm('do-not-disrupt', facts.object);
}

/** ReadWriteOnce is about nodes, not pods. Where the second pod can be on another node, `volumes` refuses it. */
function* ofSecondPod({ facts, groups }: Workload): Findings {
  if (facts.commonClaim && !groups.some(({ variant }) => variant.shape.singleWriter))
    yield harm('two-writers', facts.object, { related: [facts.commonClaim] });
}
