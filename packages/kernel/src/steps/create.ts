import { addCohort, charge, recount } from '../state/pods.js';
import type { Cohort, Group, State, Variant } from '../state/state.js';
import type { Effects } from './effects.js';

/** `replacements` take the place of pods of the group, so they never outnumber its loose pods. */
type Purpose = 'replacements' | 'additions';

/** A controller makes up to `count` pods. */
export function* createPods(
  state: State,
  group: Group,
  variant: Variant,
  count: number,
  purpose: Purpose,
): Effects<Cohort> {
  const cohort = growCohort(state, group, variant, count, purpose);
  if (group.isExtra) return cohort;
  yield { kind: 'creates', cohort };
  const { newClaim } = cohort.shape;
  if (newClaim && !group.hasNewClaim) charge(state, newClaim.charges, 1);
  group.hasNewClaim = newClaim !== undefined;
  return cohort;
}

export function growCohort(state: State, group: Group, variant: Variant, count: number, purpose: Purpose): Cohort {
  const existing = group.cohorts.find(
    (cohort) => cohort.variant === variant && cohort.shape === variant.shape && cohort.state === 'new',
  );
  const cohort = existing ?? addCohort(state, group, variant, 'new', 0);
  const most = purpose === 'replacements' ? Math.max(cohort.count, group.size - group.pinned) : Infinity;
  recount(state, cohort, Math.min(cohort.count + count, most));
  cohort.until = Infinity;
  return cohort;
}
