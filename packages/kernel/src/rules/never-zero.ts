// A workload that has a ready pod always keeps one, unless the goal or the policy excuses it.
import { mustStayUp } from '../state/givens.js';
import type { ReadyBound } from '../state/state.js';
import { causedBy } from './caused-by.js';
import { fail, type Rule } from './rule.js';

export const neverZero: Rule = {
  *scales({ workload, to }, state) {
    if (to === 0 && workload.replicas > 0 && mustStayUp(state, workload.facts, 'allowScaleToZero'))
      yield fail('scale-to-zero', workload.facts.object);
  },

  *losesReady({ workload, left }, state) {
    if (left.some(isDown) && mustStayUp(state, workload.facts))
      yield fail('no-ready-pod', workload.facts.object, causedBy(state, [workload]));
  },
};

export const isDown = ({ replicas, ready }: ReadyBound): boolean => replicas > 0 && ready <= 0;
