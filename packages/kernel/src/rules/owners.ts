// Unknown: another controller can put back a count or an image that the plan sets.
import { nameOf } from '../formats/names.js';
import { matchesAny } from '../globs.js';
import type { State, Workload } from '../state/state.js';
import { assume, type Findings, type Rule, unknown } from './rule.js';

export const owners: Rule = {
  *scales({ workload, to, isKept }, state) {
    const { object, autoscaler } = workload.facts;
    if (autoscaler && !isKept) yield unknown(object, { trigger: 'autoscaler', name: autoscaler.name });
    if (to !== workload.replicas) yield* check(state, workload);
  },

  *rolls({ workload, cause }, state) {
    if (cause !== 'restart') yield* check(state, workload);
  },
};

function* check({ policy }: State, { facts: { object, gitops, operator } }: Workload): Findings {
  if (operator) yield unknown(object, { trigger: 'operator', name: operator });
  if (!gitops) return;
  if (matchesAny(policy.assume.gitopsPaused, nameOf(object))) yield assume('gitops-paused', object);
  else yield unknown(object, { trigger: 'gitops', name: gitops });
}
