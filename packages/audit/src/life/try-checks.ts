// The runs at activation, before any work.
import { checkKey, describeCheck, type Request } from '@planproof/contract';
import { InputError } from '@planproof/input';
import { type RunContext, runCheck } from '@planproof/runner';
import type { HiddenTests } from '../base/hidden.js';
import { isTestFile } from '../baseline/conventions.js';
import { acceptanceChecksOf } from '../baseline/pins.js';
import { earlyExitMatcher } from '../baseline/sides.js';
import type { TaskContext } from '../context.js';
import { reportOf } from '../steps.js';
import { type Bench, CopyRuns } from '../table/copy-runs.js';
import { hasFailure, hiddenTestsOf } from '../table/hidden-runs.js';
import { bindingChecksOf, knownFailureMatcher, labelOf, type Runs, testsOf, withKnownFailures } from '../table/runs.js';
import type { Activation } from './activate.js';

export async function tryChecks(
  request: Request,
  run: RunContext,
  onCheck: TaskContext['onCheck'],
): Promise<Pick<Activation, 'checks' | 'tests' | 'notFailing'> & { atStart: Runs }> {
  const all = [...acceptanceChecksOf(request), ...bindingChecksOf(request)];
  const distinct = new Map(all.map((check) => [checkKey(check), check]));
  const isKnown = knownFailureMatcher(request.knownFailures);
  const isEarly = earlyExitMatcher({ isTest: isTestFile });
  const [checks, atStart]: [Activation['checks'], Runs] = [[], {}];
  for (const [key, check] of distinct) {
    onCheck?.({ check: describeCheck(check), number: checks.length + 1, total: distinct.size });
    const result = withKnownFailures(check, await runCheck(check, { ...run, isEarly }), isKnown);
    const { output, ...kept } = result;
    atStart[key] = kept;
    checks.push(reportOf(check, { ...result, tests: result.tests?.filter((test) => !isKnown(test)) }));
  }
  const ofStatus = (status: 'passed' | 'failed') => Object.values(atStart).flatMap((it) => testsOf(it, status));
  const failures = ofStatus('failed');
  return {
    checks,
    atStart,
    tests: { passed: ofStatus('passed').length, knownFailures: failures.filter(isKnown).map((test) => labelOf(test)) },
    notFailing: request.knownFailures?.filter((name) => !failures.some(knownFailureMatcher([name]))) ?? [],
  };
}

/** Whether the checks fail with the hidden tests. It refuses hidden tests that a runner with names does not find. */
export async function tryHidden(
  { root, overlay }: HiddenTests,
  request: Request,
  atStart: Runs,
  bench: Pick<Bench, 'work' | 'run' | 'onCheck'>,
): Promise<boolean> {
  const checks = bindingChecksOf(request);
  const copy = new CopyRuns({ ...bench, checks, isKnown: knownFailureMatcher(request.knownFailures) });
  try {
    const runs = await copy.on(overlay, 'hidden');
    const hasNames = Object.values(runs).every((run) => run?.tests !== undefined);
    if (hasFailure(runs) || !hasNames || hiddenTestsOf(runs, overlay, atStart).length > 0) return hasFailure(runs);
  } finally {
    copy.close();
  }
  const fix = 'Give each the path and the name that it would have in the workspace, such as test/extra.test.js.';
  throw new InputError({ file: root, cause: 'the checks run none of these hidden tests', fix });
}
