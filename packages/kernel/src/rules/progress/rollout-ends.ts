// No rollout is held by a pause, OnDelete or a partition.
import { fail, type Rule } from '../rule.js';

export const rolloutEnds: Rule = {
  *rolls({ workload: { facts }, start }) {
    if (start === 'is-blocked' && facts.rollout?.blockedBy) yield fail(facts.rollout.blockedBy, facts.object);
  },
};
