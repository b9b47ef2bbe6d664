// The plan waits for all the pods that it starts.
import { movingCohorts } from '../state/motion.js';
import { causedBy } from './caused-by.js';
import { fail, type Rule } from './rule.js';

export const settled: Rule = {
  *stops(_, state) {
    for (const workload of state.motion.workloads) {
      if (movingCohorts(workload).length > 0 || workload.newDaemons?.length)
        yield fail('not-awaited', workload.facts.object, causedBy(state, [workload], Infinity));
    }
  },
};
