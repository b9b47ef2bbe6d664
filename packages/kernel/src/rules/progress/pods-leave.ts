// Each pod that is deleted is gone in the end, and none comes back to a drained node unless it may have downtime.
import { downtimeAcceptedBy } from '../../state/givens.js';
import { podsOn } from '../../state/lookup.js';
import { podObject } from '../../state/pods.js';
import type { Pods } from '../../state/state.js';
import { mayBeOn } from '../../state/whereabouts.js';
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
};

/** Only the kubelet confirms that a pod is gone. */
function* checkKubelets(all: readonly Pods[]): Findings {
  for (const { node } of all) if (node && !node.facts.ready) yield fail('node-not-ready', node.object);
}
