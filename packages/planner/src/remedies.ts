// Advice for a refuted plan. Each change is made to a copy, and is told only if the kernel then finds the failure gone.
import {
  acceptsHarm,
  type CheckInput,
  check,
  type Failure,
  groupBy,
  indexSnapshot,
  nodesOf,
  type Verdict,
  waitsForAll,
} from '@planproof/kernel';
import { CANDIDATES, type Remedy } from './remedies/candidates.js';
import { withChanges } from './remedies/changes.js';

export type { Remedy } from './remedies/candidates.js';
export type { Change } from './remedies/changes.js';

/** For each failure that was looked into, the remedies that work: perhaps none. */
export type Remedies = Map<Failure, Remedy[]>;

/** A report tells this many failures of one reason in full, or else only the first. */
const TOLD_IN_FULL = 3;

/** Of a plan that moves more pods, or has more steps, only the part up to the failure is tried. */
const SMALL_PLAN = 150;

/** A failure is looked into only if this many trials are still paid for. */
const USUAL_TRIALS = 8;

/** A trial costs about the pods that it moves, and a twentieth of a pod for each workload of the cluster. */
function costOf({ snapshot: { workloads, nodes }, plan: { steps } }: CheckInput): number {
  const pods = workloads.flatMap(({ groups }) => groups).reduce((sum, group) => sum + group.pods.length, 0);
  const drains = steps.flatMap((step) => (step.op === 'drain' ? nodesOf(step) : [])).length;
  return steps.length + (drains * pods) / nodes.length + workloads.length / 20;
}

/** All trials together cost less than reading the cluster, or a fraction of a second. */
const allowanceFor = ({ snapshot }: CheckInput): number => 4000 + snapshot.workloads.length / 2;

function findingsOf({ failures, unknowns }: Verdict): Set<string> {
  return new Set([
    ...failures.map(({ reason, object }) => `${reason} ${object}`),
    ...unknowns.map(({ trigger, object }) => `${trigger} ${object}`),
  ]);
}

function upTo(input: CheckInput, { step, inRollback }: Failure): CheckInput {
  const { plan } = input;
  if (step === undefined || inRollback) return input;
  const wait = plan.steps.slice(step).find(waitsForAll) ?? [];
  const part = {
    goal: plan.goal.filter(acceptsHarm),
    steps: plan.steps.slice(0, step).concat(wait),
    rollback: undefined,
  };
  return { ...input, plan: { ...plan, ...part }, request: undefined };
}

/** `works` is asked of each candidate until one of its list passes. */
function workingRemedies(
  input: CheckInput,
  failure: Failure,
  isScript: boolean,
  works: (remedy: Remedy) => boolean,
): Remedy[] {
  const named = failure.object.startsWith('budget/') ? failure.related?.[0] : failure.object;
  const workload = input.snapshot.workloads.find(({ object }) => object === named);
  const found: Remedy[] = [];
  for (const alternatives of CANDIDATES[failure.reason]?.({ ...input, failure, workload, isScript }) ?? []) {
    const remedy = alternatives.find(works);
    if (remedy) found.push(remedy);
    // Where a wait or a pace is enough, the cluster needs no change and nobody need accept harm.
    if (remedy?.every(({ change }) => change === 'wait' || change === 'pace')) break;
  }
  return found;
}

export function remediesFor(whole: CheckInput, verdict: Verdict, isScript = false): Remedies {
  const told = [...groupBy(verdict.failures, ({ reason }) => reason).values()]
    .flatMap((alike) => alike.slice(0, alike.length > TOLD_IN_FULL ? 1 : undefined))
    .filter(({ reason }) => CANDIDATES[reason]);
  const remedies: Remedies = new Map();
  if (told.length === 0) return remedies;
  const index = indexSnapshot(whole.snapshot);
  const isSmall = costOf(whole) <= SMALL_PLAN;
  let allowance = allowanceFor(whole);

  for (const failure of told) {
    const input = isSmall ? whole : upTo(whole, failure);
    const cost = costOf(input);
    if (allowance < USUAL_TRIALS * cost) continue;
    const trial = (changed: CheckInput): Set<string> => {
      allowance -= cost;
      return findingsOf(check(changed, { index }));
    };
    const before = input === whole ? findingsOf(verdict) : trial(input);
    const key = `${failure.reason} ${failure.object}`;
    // A remedy must not trade the failure for another.
    const works = (remedy: Remedy): boolean =>
      [...trial(withChanges(input, remedy))].every((one) => one !== key && before.has(one));
    if (before.has(key)) remedies.set(failure, workingRemedies(input, failure, isScript, works));
  }
  return remedies;
}
