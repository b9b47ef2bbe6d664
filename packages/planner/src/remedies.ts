// Advice for a refuted plan. Each change is made to a copy, and is told only if the kernel then finds the failure gone.
import { acceptsHarm, type CheckInput, check, type Failure, getOrAdd, groupBy, type Verdict } from '@planproof/kernel';
import { CANDIDATES, type Remedy } from './remedies/candidates.js';
import { withChanges } from './remedies/changes.js';

export type { Remedy } from './remedies/candidates.js';
export type { Change } from './remedies/changes.js';

/** For each failure that was looked into, the remedies that work: perhaps none. */
export type Remedies = Map<Failure, Remedy[]>;

/** A report tells this many failures of one reason in full, or else only the first. */
const TOLD_IN_FULL = 3;

/** Of a longer plan only the part up to a little after the failure is tried. */
const LONG_PLAN = 100;
const STEPS_AFTER = 10;

/** Each trial reads the whole cluster, so a large one gets fewer. */
const trialsFor = ({ snapshot }: CheckInput): number =>
  Math.max(15, Math.min(120, 100_000 / (snapshot.workloads.length + snapshot.nodes.length)));

function findingsOf({ failures, unknowns }: Verdict): Set<string> {
  return new Set([
    ...failures.map(({ reason, object }) => `${reason} ${object}`),
    ...unknowns.map(({ trigger, object }) => `${trigger} ${object}`),
  ]);
}

function upTo(input: CheckInput, step: number): CheckInput {
  const { plan } = input;
  const part = {
    goal: plan.goal.filter(acceptsHarm),
    steps: plan.steps.slice(0, step + STEPS_AFTER),
    rollback: undefined,
  };
  return { ...input, plan: { ...plan, ...part }, request: undefined };
}

export function remediesFor(whole: CheckInput, verdict: Verdict, isScript = false): Remedies {
  const told = [...groupBy(verdict.failures, ({ reason }) => reason).values()]
    .flatMap((alike) => alike.slice(0, alike.length > TOLD_IN_FULL ? 1 : undefined))
    .filter(({ reason }) => CANDIDATES[reason]);
  const remedies: Remedies = new Map();
  if (told.length === 0) return remedies;
  const isLong = whole.plan.steps.length > LONG_PLAN;
  const input = isLong ? upTo(whole, Math.max(...told.map(({ step = 0 }) => step))) : whole;
  const before = findingsOf(isLong ? check(input) : verdict);
  const trials = new Map<string, Set<string>>();
  const after = (remedy: Remedy): Set<string> =>
    getOrAdd(trials, JSON.stringify(remedy), () => findingsOf(check(withChanges(input, remedy))));

  for (const failure of told) {
    const key = `${failure.reason} ${failure.object}`;
    if (!before.has(key) || trials.size >= trialsFor(input)) continue;
    // A remedy must not trade the failure for another.
    const works = (remedy: Remedy): boolean => [...after(remedy)].every((one) => one !== key && before.has(one));
    const named = failure.object.startsWith('budget/') ? failure.related?.[0] : failure.object;
    const workload = input.snapshot.workloads.find(({ object }) => object === named);
    const found: Remedy[] = [];
    for (const alternatives of CANDIDATES[failure.reason]?.({ ...input, failure, workload, isScript }) ?? []) {
      const remedy = alternatives.find(works);
      if (remedy) found.push(remedy);
      // Where a wait or a pace is enough, the cluster needs no change and nobody need accept harm.
      if (remedy?.every(({ change }) => change === 'wait' || change === 'pace')) break;
    }
    remedies.set(failure, found);
  }
  return remedies;
}
