// Each pod that a step waits for finds a node that accepts it and has room, in any order of scheduling.
import { fitsNewNode } from '../scheduling/counting.js';
import { type Doubt, findDoubt, refusalsOf } from '../scheduling/doubt.js';
import { assume, type Finding, fail, type Rule, unknown } from './rule.js';

export const placement: Rule = {
  *awaits({ cohorts }, state, earlier) {
    for (const subject of cohorts) {
      const { object } = subject.group.workload.facts;
      if (earlier.lacksNode(object)) continue;
      const doubt = findDoubt({ state, subject, moment: 'in the end' });
      if (doubt) yield findingFor(object, doubt);
    }
  },
};

function findingFor(object: string, doubt: Doubt): Finding {
  const { attempt, blocking } = doubt;
  if (fitsNewNode(attempt)) return assume('elastic-nodes', object);
  const followsLoosePods = attempt.affinities.some(({ loose }) => loose.length > 0);
  if (!blocking && followsLoosePods) return unknown(object, { trigger: 'moving-affinity' });
  const refusals = refusalsOf(doubt);
  return fail(refusals.some(({ cause }) => cause === 'resource') ? 'no-room' : 'no-node', object, { refusals });
}
