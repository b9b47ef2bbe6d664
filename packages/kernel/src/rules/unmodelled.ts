// Unknown: the plan moves a workload, or makes a pod, of which the reader could not resolve something.
import { matchesAny } from '../globs.js';
import type { Workload } from '../state/state.js';
import { assume, type Findings, type Rule, unknown } from './rule.js';

export const unmodelled: Rule = {
  *begins({ step, nodes }) {
    for (const { facts, object } of nodes) {
      if (facts.unknown) yield unknown(object, facts.unknown);
      // The model holds a node's readiness still, so it cannot follow one that comes back.
      if (step.op === 'maintain' && !facts.ready) yield unknown(object, { trigger: 'unmodelled-field', name: 'Ready' });
    }
  },

  *writes({ facts }, { policy }) {
    for (const { object, unknown: cause } of facts.writes) {
      const isExcusable = cause?.trigger !== 'no-base' && cause?.trigger !== 'overlapping-rollouts';
      if (cause && isExcusable && matchesAny(policy.assume.harmless ?? [], object)) yield assume('harmless', object);
      else if (cause) yield unknown(object, cause);
    }
  },

  *evicts({ evictions }) {
    for (const { workload } of evictions) yield* check(workload);
  },

  *scales({ workload, to }) {
    if (to !== workload.replicas) yield* check(workload);
  },

  // A pod with no node yet can still land on one that never lets it go.
  *removes({ workload }) {
    if (workload.groups.some(({ unplaced }) => unplaced > 0)) yield* check(workload);
  },

  *rolls({ workload, start }) {
    if (start === 'begins') yield* check(workload);
  },

  *creates({ cohort: { shape, group } }) {
    if (shape.unknown) yield unknown(group.workload.facts.object, shape.unknown);
  },
};

function* check(workload: Workload): Findings {
  if (workload.unknown) yield unknown(workload.facts.object, workload.unknown);
}
