// Something replaces each evicted pod, unless the goal gives it up.
import { isRecreated, mayBeDeleted } from '../state/givens.js';
import { podObject, podsOf } from '../state/pods.js';
import type { Pods } from '../state/state.js';
import { assume, fail, type Rule, unknown } from './rule.js';

export const noOrphans: Rule = {
  *evicts({ evictions }, state) {
    for (const { workload, pods, count, isReplaced } of evictions) {
      const { facts } = workload;
      const { object, kind, ownerKind = '', retries = 0 } = facts;
      const stillWanted = (all: readonly Pods[]): string[] =>
        all.map(podObject).filter((pod) => !mayBeDeleted(state, facts, pod));

      if (kind === 'bare') {
        for (const pod of stillWanted(pods)) yield fail('bare-pod', pod);
      } else if (kind === 'job' && !isReplaced) {
        const tally = { related: [object], needed: count, found: Math.max(0, retries - workload.evictions) };
        // A Job that fails deletes its other pods too: job_controller.go.
        for (const pod of stillWanted(workload.groups.flatMap(podsOf))) yield fail('job-out-of-retries', pod, tally);
      } else if (kind === 'other' && stillWanted(pods).length > 0) {
        if (isRecreated(state, facts)) yield assume('recreated', ownerKind);
        else yield unknown(object, { trigger: 'unknown-owner', name: ownerKind });
      }
    }
  },
};
