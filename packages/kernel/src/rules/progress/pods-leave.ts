// Each pod that is deleted is gone in the end, and none comes back to a drained node unless it may have downtime.
import { objectOf } from '../../formats/names.js';
import { downtimeAcceptedBy } from '../../state/givens.js';
import { nodeNamed, podsOn } from '../../state/lookup.js';
import { podObject } from '../../state/pods.js';
import type { Pods } from '../../state/state.js';
import { isCordoned, mayBeOn } from '../../state/whereabouts.js';
import { type Findings, fail, harm, type Rule } from '../rule.js';

export const podsLeave: Rule = {
  *drains({ pods }) {
    yield* checkKubelets(pods);
    for (const pod of pods) if (pod.state === 'stuck') yield fail('pod-stuck', podObject(pod));
  },

  deletes: ({ pods }) => checkKubelets(pods),

  // A plan that is under way can start from a snapshot in which they are back already.
  *begins({ step, nodes }, state) {
    for (const node of step.op === 'maintain' ? nodes : []) {
      for (const { variant, group } of podsOn(state, node)) {
        const { object } = group.workload.facts;
        const acceptedBy = variant.shape.toleratesCordon && downtimeAcceptedBy(state, object);
        if (acceptedBy) yield harm('returns', object, { related: [node.object], acceptedBy });
      }
    }
  },

  *drained({ nodes }, state) {
    for (const cohort of state.loose.followed) {
      if (!cohort.shape.toleratesCordon) continue;
      const node = nodes.find((one) => mayBeOn(state, cohort, one));
      if (!node) continue;
      const { object } = cohort.group.workload.facts;
      const [related, acceptedBy] = [[node.object], downtimeAcceptedBy(state, object)];
      yield acceptedBy ? harm('returns', object, { related, acceptedBy }) : fail('pod-returns', object, { related });
    }
  },

  // A pod that is made or placed after a drain can land on its node too.
  *completes({ plan }, state) {
    const tolerant = [...state.loose.followed].filter(({ shape }) => shape.toleratesCordon);
    for (const entry of tolerant.length > 0 ? plan.goal : []) {
      const node = entry.field === 'drained' ? nodeNamed(state, objectOf(entry)) : undefined;
      if (!node || !isCordoned(node)) continue;
      for (const cohort of tolerant.filter((one) => mayBeOn(state, one, node))) {
        const { object } = cohort.group.workload.facts;
        const acceptedBy = downtimeAcceptedBy(state, object);
        if (acceptedBy) yield harm('returns', object, { related: [node.object], acceptedBy });
      }
    }
  },
};

/** Only the kubelet confirms that a pod is gone. */
function* checkKubelets(all: readonly Pods[]): Findings {
  for (const { node } of all) if (node && !node.facts.ready) yield fail('node-not-ready', node.object);
}
