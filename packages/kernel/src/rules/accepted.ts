// The API server takes each write of a sync. The translation has asked each against its validation.
import { assume, fail, type Rule } from './rule.js';

export const accepted: Rule = {
  *writes({ facts }) {
    yield assume('otherwise-valid');
    for (const { object, refused } of facts.writes) {
      if (!refused) continue;
      const { reason, ...details } = refused;
      yield fail(reason, object, details);
    }
  },
};
