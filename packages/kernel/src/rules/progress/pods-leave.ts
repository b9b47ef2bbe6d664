// Each pod that is deleted is gone in the end, and none comes back to a drained node.
import { podObject } from '../../state/pods.js';
import type { Pods } from '../../state/state.js';
import { mayBeOn } from '../../state/whereabouts.js';
import { type Findings, fail, type Rule } from '../rule.js';

export const podsLeave: Rule = {
  *drains({ pods }) {
    yield* checkKubelets(pods);
    for (const pod of pods) if (pod.state === 'stuck') yield fail('pod-stuck', podObject(pod));
  },

  deletes: ({ pods }) => checkKubelets(pods),

  *drained({ nodes }, state) {
    for (const cohort of state.loose.followed) {
      if (!cohort.shape.toleratesCordon) continue;
      const node = nodes.find((one) => mayBeOn(state, cohort, one));
      if (node) yield fail('pod-returns', cohort.group.workload.facts.object, { related: [node.object] });
    }
  },
};

/** Only the kubelet confirms that a pod is gone. */
function* checkKubelets(all: readonly Pods[]): Findings {
  for (const { node } of all) if (node && !node.facts.ready) yield fail('node-not-ready', node.object);
}
