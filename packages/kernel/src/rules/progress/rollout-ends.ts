// No rollout is held by a pause, OnDelete, a partition or a pod that does not go.
import { fail, type Rule } from '../rule.js';

export const rolloutEnds: Rule = {
  *rolls({ workload: { facts }, start }) {
    if (start === 'is-blocked' && facts.rollout?.blockedBy) yield fail(facts.rollout.blockedBy, facts.object);
  },

  // From zero, Recreate makes no pod while one of an older revision may still run: oldPodsRunning in recreate.go.
  *scales({ workload: { facts, replicas }, to }) {
    const isHeld = facts.rollout?.recreate && facts.rollout.blockedBy === 'sick-pod-blocks';
    if (isHeld && replicas === 0 && to > 0) yield fail('sick-pod-blocks', facts.object);
  },
};
