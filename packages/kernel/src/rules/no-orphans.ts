// Something replaces each evicted pod, unless the goal gives it up.
import { isRecreated, mayBeDeleted } from '../state/givens.js';
import { podObject, podsOf } from '../state/pods.js';
import type { Pods } from '../state/state.js';
import { assume, fail, harm, type Rule, unknown } from './rule.js';

export const noOrphans: Rule = {
  *evicts({ evictions }, state) {
    for (const { workload, pods, count, isReplaced } of evictions) {
      const { facts } = workload;
      const { object, kind, ownerKind = '', retries = 0 } = facts;
      const stillWanted = (all: readonly Pods[]): string[] =>
        all.map(podObject).filter((pod) => !mayBeDeleted(state, facts, pod));

      // A Job that fails deletes its other pods too: job_controller.go.
      const lost = isReplaced ? [] : kind === 'job' ? workload.groups.flatMap(podsOf) : pods;
      for (const pod of lost.map(podObject))
        if (mayBeDeleted(state, facts, pod)) yield harm('pod-lost', pod, { acceptedBy: 'goal' });

      if (kind === 'bare') {
        for (const pod of stillWanted(lost)) yield fail('bare-pod', pod);
      } else if (kind === 'job' && !isReplaced) {
        const tally = { related: [object], needed: count, found: Math.max(0, retries - workload.evictions) };
        for (const pod of stillWanted(lost)) yield fail('job-out-of-retries', pod, tally);
      } else if (kind === 'other' && stillWanted(pods).length > 0) {
        if (isRecreated(state, facts)) yield assume('recreated', ownerKind);
        else yield unknown(object, { trigger: 'unknown-owner', name: ownerKind });
      }
    }
  },
};
