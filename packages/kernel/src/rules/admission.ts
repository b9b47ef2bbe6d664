// Admission takes each new pod. The reader has asked Pod Security, LimitRanges and the like of each shape.
import { fail, type Rule } from './rule.js';

export const admission: Rule = {
  *creates({ cohort: { shape, group } }) {
    if (!shape.refused) return;
    const { reason, ...facts } = shape.refused;
    yield fail(reason, group.workload.facts.object, facts);
  },
};
