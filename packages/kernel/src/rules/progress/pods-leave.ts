// Each pod that is deleted is gone in the end, and none comes back to a drained node unless it may have downtime.
import { objectOf } from '../../formats/names.js';
import { downtimeAcceptedBy } from '../../state/givens.js';
import { nodeNamed, podsOn } from '../../state/lookup.js';
import { podObject } from '../../state/pods.js';
import type { Node, Pods, State } from '../../state/state.js';
import { cohortsOn, isCordoned, mayBeOn } from '../../state/whereabouts.js';
import { type Findings, fail, harm, type Rule } from '../rule.js';

export const podsLeave: Rule = {
  *drains({ pods }) {
    yield* checkKubelets(pods);
    for (const pod of pods) if (pod.state === 'stuck') yield fail('pod-stuck', podObject(pod));
  },

  deletes: ({ pods }) => checkKubelets(pods),

  // `isDrained` passes over such pods, so the verdict must name them.
  *begins({ step, nodes }, state) {
    if (step.op === 'maintain') for (const node of nodes) yield* noteReturns(state, node);
  },

  *completes({ plan }, state) {
    for (const entry of plan.goal) {
      const node = entry.field === 'drained' ? nodeNamed(state, objectOf(entry)) : undefined;
      if (node && isCordoned(node)) yield* noteReturns(state, node);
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

function* noteReturns(state: State, node: Node): Findings {
  for (const { variant, group } of [...podsOn(state, node), ...cohortsOn(state, node)]) {
    const { object } = group.workload.facts;
    const acceptedBy = variant.shape.toleratesCordon && downtimeAcceptedBy(state, object);
    if (acceptedBy) yield harm('returns', object, { related: [node.object], acceptedBy });
  }
}
