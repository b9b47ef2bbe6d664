// No step removes a ready pod and leaves fewer than the policy's `minReady`.
import { minReadyAt } from '../state/givens.js';
import { whyFewer } from './caused-by.js';
import { fail, type Rule } from './rule.js';

export const minReady: Rule = {
  *losesReady({ workload, left }, state) {
    for (const { replicas, ready } of left) {
      const needed = minReadyAt(state, workload.facts, replicas);
      if (ready < needed)
        yield fail('below-min-ready', workload.facts.object, { needed, found: ready, ...whyFewer(state, [workload]) });
    }
  },
};
