import type { Overlay } from '@planproof/runner';
import type { Finding } from '../findings.js';
import type { CopyRuns } from './copy-runs.js';
import { byLabel, type IsKnown, type Run, type Runs, testsOf } from './runs.js';

/** No language or data format can read it. */
const UNREADABLE = { mode: '-', read: () => Buffer.from(')(\0') } as const;

const each = (runs: Runs): Run[] => Object.values(runs).filter((run) => run !== undefined);

/** The tests of a run with the hidden files that those files hold, or that no visible run has. */
export function hiddenTestsOf(runs: Runs, hidden: Overlay, ...visible: Runs[]) {
  const seen = new Set(visible.flatMap(each).flatMap((run) => [...byLabel(run).keys()]));
  const tests = each(runs).flatMap((run) => [...byLabel(run)]);
  return tests.filter(([label, { file }]) => hidden.has(file) || !seen.has(label)).map(([, test]) => test);
}

export const hasFailure = (runs: Runs): boolean => each(runs).some(({ outcome }) => outcome !== 'passed');

/** Says how many hidden tests fail, and never which. `runs` had `tests` laid over the work's code, and then `hidden`. */
export async function judgeHidden(
  runs: Runs,
  { tests, hidden, visible, isKnown }: { tests: Overlay; hidden: Overlay; visible: Runs[]; isKnown: IsKnown },
  copy: CopyRuns,
): Promise<{ passed: number; findings: Finding[] }> {
  const own = hiddenTestsOf(runs, hidden, ...visible);
  const passed = own.filter(({ status }) => status === 'passed').length;
  const failures = each(runs).flatMap((run) => testsOf(run, 'failed').filter((test) => !isKnown(test)));
  const isUnexplained = each(runs).some(
    (run) =>
      run.outcome !== 'passed' && (passed === 0 || run.tests === undefined || run.isCut || run.cause !== 'exit-code'),
  );
  const found = Math.max(failures.length, own.length - passed, isUnexplained ? 1 : 0);
  if (found > 0) return { passed, findings: [{ code: 'hidden-failed', found }] };
  if (passed > 0) return { passed, findings: [] };
  // With no names, only a failure on spoilt files shows that the checks read them.
  const spoilt = new Map([...tests, ...[...hidden.keys()].map((path) => [path, UNREADABLE] as const)]);
  return { passed, findings: hasFailure(await copy.on(spoilt, 'hidden')) ? [] : [{ code: 'hidden-not-run' }] };
}
