// An operator opens a budget only if it has a pod to hand over to: steps/handover.ts.
import { fail, type Rule } from '../rule.js';

export const standby: Rule = {
  *handsOver({ budget, workload, hasStandby }) {
    if (!hasStandby) yield fail('no-standby', budget.facts.object, { related: [workload.facts.object] });
  },
};
