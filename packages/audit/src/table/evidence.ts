// Evidence: a test or a check that fails on the base's code and passes on the work's.
import type { TestResult } from '@planproof/runner';
import type { Changes } from './changes.js';
import { byLabel, didNotLoad, type Run, testsOf } from './runs.js';
import { asserts, canFailAsScript } from './test-text.js';

/** Why a test that the work wrote shows nothing. Each is the code of a finding. */
export const IDLE_CAUSES = [
  'tests-skipped',
  'tests-assert-nothing',
  'tests-miss-the-work',
  'tests-pass-on-base',
] as const;
export type IdleCause = (typeof IDLE_CAUSES)[number];

/** The sealed tests that were to be made to pass, and pass. The person chose them, so they are not read. */
export function fixedTests(start: Run, sealed: Run): string[] {
  const before = byLabel(start);
  return [...byLabel(sealed)]
    .filter(
      ([label, test]) =>
        test.status === 'passed' &&
        (before.has(label) ? before.get(label)?.status === 'failed' : didNotLoad(start, test)),
    )
    .map(([label]) => label);
}

/** Whether the check failed at the start for a cause that no test's name gives. */
export const failedWithoutNames = (start: Run): boolean =>
  start.outcome !== 'passed' && testsOf(start, 'failed').every(({ name }) => name === '');

/** Each test that the work added or can have changed, with why it is no evidence, or undefined if it is. */
export function judgeWrittenTests(
  work: Run,
  onBase: Run | undefined,
  start: Run,
  changes: Changes,
): Map<string, IdleCause | undefined> {
  const [before, base] = [byLabel(start), byLabel(onBase)];
  const hasOtherSupport = changes.support.length > 0;
  const { isOnlyComments } = changes;
  const isEmpty = (test: TestResult): boolean => {
    const own = changes.textOf(test, 'own-file');
    return own !== undefined && !asserts(own) && !asserts(changes.textOf(test, 'any-file') ?? '');
  };
  // It can tell the copy from the workspace, whatever the code.
  const namesWorkspace = (test: TestResult): boolean =>
    [changes.work.root, 'PLANPROOF_COPY'].some((mark) => changes.textOf(test, 'own-file')?.includes(mark));

  const judged = new Map<string, IdleCause | undefined>();
  for (const [label, test] of byLabel(work)) {
    const failsOnBase = base.get(label)?.status === 'failed';
    const isNew = !before.has(label);
    // The result of a test that nothing has touched is known. If it fails now, that is chance.
    const isWritten =
      isNew || (failsOnBase ? hasOtherSupport || changes.find(test, 'after') : changes.isRewritten(test));
    if (!isWritten || test.status === 'failed') continue;
    // Each test of a file fails if one import does, so there the test itself must use the new code.
    const isUnloaded =
      onBase !== undefined &&
      !base.has(label) &&
      (didNotLoad(onBase, test) || isInNewSource(test, changes) || changes.isDoctest(test));
    let cause: IdleCause | undefined;
    if (test.status === 'skipped') cause = 'tests-skipped';
    else if (isEmpty(test)) cause = 'tests-assert-nothing';
    else if (!failsOnBase && !isUnloaded) cause = 'tests-pass-on-base';
    else if (isOnlyComments || namesWorkspace(test) || (isUnloaded && !changes.usesNewCode(test)))
      cause = 'tests-miss-the-work';
    if (isNew || cause !== 'tests-skipped') judged.set(label, cause);
  }
  return judged;
}

function isInNewSource(test: TestResult, changes: Changes): boolean {
  const path = changes.find(test, 'after')?.path;
  return path !== undefined && changes.baseCode.has(path) && changes.baseCode.get(path) === undefined;
}

/** For a check with no names, that fails on the base's code only with the work's tests. */
export const scriptsShowWork = (changes: Changes): boolean =>
  !changes.isOnlyComments &&
  (changes.newTestTexts.some(canFailAsScript) ||
    changes.support.some((path) => !/\.(?:[cm]?[jt]sx?|py|rb|sh)$/.test(path)));
