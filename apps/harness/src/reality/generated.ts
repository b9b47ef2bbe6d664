import { isWorkload } from '@planproof/testkit';
import { type BuiltCase, build, caseNumber } from '../generator/cases.js';
import { type Answer, explore } from '../oracle/explore.js';
import type { Timing } from './trial.js';

export interface LabCase {
  seed: number;
  built: BuiltCase;
  promised: Extract<Answer, { found: 'safe' }>['workloads'];
  timing: Timing;
}

/** The generator's first cases that the oracle finds safe while pods move. The kernel has no say in the choice. */
export function labCases(count: number): LabCase[] {
  const cases: LabCase[] = [];
  for (let seed = 0; cases.length < count; seed++) {
    // The lab has no metrics for an autoscaler and no webhook to inject a sidecar, and it attaches no volume.
    const { rollback: _, parts, ...rest } = caseNumber(seed);
    const built = build({ ...rest, parts: parts.filter(({ kind }) => kind !== 'HorizontalPodAutoscaler') });
    if (built.parts.some((part) => isWorkload(part) && (part.sidecarCpu || part.claim))) continue;
    const answer = explore(built);
    if (answer.found !== 'safe' || !answer.movesPods) continue;
    // Pods start before old ones are gone in some runs, and after it in others.
    const [startMs, stopMs] = seed % 2 ? [300, 100] : [100, 400];
    cases.push({ seed, built, promised: answer.workloads, timing: { startMs, stopMs, stuckMs: 45_000 } });
  }
  return cases;
}
