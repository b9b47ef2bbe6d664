// A node is cordoned before it is drained, and also empty before it is maintained.
import { podsOn } from '../state/lookup.js';
import { isCordoned, isDrained } from '../state/whereabouts.js';
import { fail, type Rule } from './rule.js';

export const cordonFirst: Rule = {
  *begins({ step, nodes }, state) {
    if (step.op !== 'drain' && step.op !== 'maintain') return;
    for (const node of nodes) {
      if (!isCordoned(node)) yield fail('not-cordoned', node.object);
      if (step.op === 'drain' || isDrained(state, node)) continue;
      const pinned = podsOn(state, node).filter((pod) => pod.pinned);
      yield fail('not-empty', node.object, { found: Math.max(pinned.length, 1) });
    }
  },
};
