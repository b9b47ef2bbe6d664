import type { CheckInput, Verdict } from '@planproof/kernel';
import type { Remedies } from '@planproof/planner/remedies';

/** The advice for a report, as the kernel has tried it. Only a refuted plan pays to load the code. */
export async function remediesOf(input: CheckInput, verdict: Verdict, isScript = false): Promise<Remedies | undefined> {
  if (verdict.failures.length === 0 || input.plan.steps.length === 0) return undefined;
  return (await import('@planproof/planner/remedies')).remediesFor(input, verdict, isScript);
}
