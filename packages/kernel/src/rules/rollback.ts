// Each step of the rollback puts back a value of the snapshot, and at its end all are back.
// The other rules judge it too, from the plan's end.
import { fail, type Rule } from './rule.js';
import { changesOf, factsOf, firstValue, valuesAfter } from './settings.js';

export const rollback: Rule = {
  *plan({ steps, rollback }, { index }) {
    if (!rollback) return;
    for (const [position, step] of rollback.entries()) {
      for (const change of changesOf(step)) {
        const first = firstValue(index, change);
        if (first !== undefined && change.to !== first)
          yield fail('rollback-does-more', change.object, factsOf(change), { step: position + 1, inRollback: true });
      }
    }

    const lastValue = valuesAfter(index, [...steps, ...rollback]);
    for (const change of steps.flatMap(changesOf)) {
      // Nothing takes back an event.
      if (change.field === 'drained' || change.field === 'restarted') continue;
      const facts = { ...factsOf(change), needed: firstValue(index, change), found: lastValue(change) };
      if (facts.needed !== facts.found) yield fail('not-restored', change.object, facts, { inRollback: true });
    }
  },
};
