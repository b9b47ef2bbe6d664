import { isWorkload } from '@planproof/testkit';
import { type BuiltCase, build, caseNumber } from '../generator/cases.js';
import { cleanRun, explore } from '../oracle/explore.js';
import type { Timing } from './trial.js';

export interface LabCase {
  seed: number;
  built: BuiltCase;
  timing: Timing;
}

/** The harms that pod events show. The lab's operator has no guard, so it would not notice the other rules. */
const VISIBLE_RULES = ['placement', 'capacity', 'quota', 'progress', 'budget', 'never-zero'];

/**
 * The generator's first cases that the oracle finds `safe` while pods move, or `doomed` in every run. The kernel has no
 * say in the choice.
 */
export function labCases(kind: 'safe' | 'doomed', count: number): LabCase[] {
  const cases: LabCase[] = [];
  for (let seed = 0; cases.length < count; seed++) {
    // The lab has no metrics for an autoscaler and no webhook to inject a sidecar, and it attaches no volume.
    const { rollback: _, parts, ...rest } = caseNumber(seed);
    const built = build({ ...rest, parts: parts.filter(({ kind }) => kind !== 'HorizontalPodAutoscaler') });
    if (built.parts.some((part) => isWorkload(part) && (part.sidecarCpu || part.claim))) continue;
    if (!(kind === 'safe' ? isSafeAndMoves(built) : isDoomed(built))) continue;
    // Pods start before old ones are gone in some runs, and after it in others.
    const [startMs, stopMs] = seed % 2 ? [300, 100] : [100, 400];
    const hasJob = built.parts.some(({ kind }) => kind === 'Job');
    cases.push({
      seed,
      built,
      timing: { startMs, stopMs, stuckMs: kind === 'safe' ? 45_000 : hasJob ? 25_000 : 8000 },
    });
  }
  return cases;
}

function isSafeAndMoves(built: BuiltCase): boolean {
  const answer = explore(built);
  return answer.found === 'safe' && answer.movesPods;
}

function isDoomed(built: BuiltCase): boolean {
  const answer = explore(built);
  const last = built.plan.steps.at(-1);
  const waitsForAll = last?.op === 'wait' && !last.deployments && !last.statefulsets;
  // A scale to zero breaks the policy even if no pod was ready, and then no pod event shows it.
  const scalesToZero = built.plan.steps.some((step) => step.op === 'scale' && step.replicas === 0);
  return (
    waitsForAll &&
    !scalesToZero &&
    answer.found === 'unsafe' &&
    VISIBLE_RULES.includes(answer.breach.rule) &&
    cleanRun(built) === 'none'
  );
}
