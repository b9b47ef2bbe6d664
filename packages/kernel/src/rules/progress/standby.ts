// An operator opens a budget only if it has a pod to hand over to: steps/handover.ts.
import { at, sum } from '../../collections.js';
import { memberObjects, mostDesired } from '../../state/budgets.js';
import { isHandedOver } from '../../state/givens.js';
import { atRest } from '../../state/motion.js';
import { fail, type Rule } from '../rule.js';

export const standby: Rule = {
  *handsOver({ budget, workload, hasStandby, peers, evicted, pace }, state) {
    if (!hasStandby) yield fail('no-standby', budget.facts.object, { related: [workload.facts.object] });

    // The roles change hands, so each evicted pod is a standby by then, and a budget on those counts all pods but one.
    const standbysNow = sum(peers, ({ bounds }) => at(bounds, 0).ready) - 1;
    const standbysAtRest = sum(peers, (peer) => atRest(peer, at(peer.bounds, 0)).ready) - 1;
    for (const other of new Set(peers.flatMap(({ budgets }) => budgets))) {
      if (isHandedOver(state, other.facts)) continue;
      const member = at(other.members, 0);
      const needed = mostDesired(other, member, at(member.bounds, member.bounds.length - 1));
      const facts = { needed, related: memberObjects(other) };
      if (pace === 'none' && needed > 0 && standbysNow - evicted < needed)
        yield fail('below-minimum', other.facts.object, { ...facts, found: Math.max(0, standbysNow - evicted) });
      if (pace !== 'none' && evicted > 0 && standbysAtRest <= needed)
        yield fail('budget-blocks', other.facts.object, { ...facts, found: Math.max(0, standbysAtRest) });
    }
  },
};
