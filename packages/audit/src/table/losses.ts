// Nothing lost: each sealed test that passed, or was to be made to pass, passes on the work's code.
import type { TestResult } from '@planproof/runner';
import { WITHIN } from '@planproof/runner';
import type { Changes } from './changes.js';
import { byLabel, didNotLoad, type IsKnown, labelOf, type Run, testsOf } from './runs.js';

export interface Terms {
  changes: Changes;
  isKnown: IsKnown;
  /** The person accepted the tests as they then were, so a name that has gone is no loss. */
  isAccepted: boolean;
}

/** A name can hold a time, a port or an address. */
const shapeOf = (label: string): string => label.replace(/0x[\da-f]+|[\da-f-]{8,}|\d+/gi, '0');
const titleOf = ({ name }: TestResult): string => name.split(WITHIN).at(-1) ?? '';

/** The tests of `start` that had to run, and that `run` does not name. */
function absentFrom(run: Run, start: Run, isKnown: IsKnown): [string, TestResult][] {
  const [before, now] = [byLabel(start), byLabel(run)];
  const spare = new Map<string, number>();
  for (const [label, { status }] of now) {
    if (status === 'passed' && !before.has(label)) spare.set(shapeOf(label), (spare.get(shapeOf(label)) ?? 0) + 1);
  }
  return [...before].filter(([label, test]) => {
    if (now.has(label) || test.status === 'skipped' || (test.status === 'failed' && isKnown(test))) return false;
    const left = test.status === 'passed' ? (spare.get(shapeOf(label)) ?? 0) : 0;
    if (left > 0) spare.set(shapeOf(label), left - 1);
    return left === 0;
  });
}

/** Tests that `run` skips although they ran at the start, or were in a file that was to be made to load. */
function newlySkipped(run: Run, start: Run, isKnown: IsKnown): string[] {
  const before = byLabel(start);
  const hadToRun = (label: string, test: TestResult): boolean =>
    before.has(label) ? before.get(label)?.status !== 'skipped' : didNotLoad(start, test) && !hasPassIn(run, test.file);
  return [...byLabel(run)]
    .filter(([label, test]) => test.status === 'skipped' && !isKnown(test) && hadToRun(label, test))
    .map(([label]) => label);
}

const hasPassIn = (run: Run, file: string): boolean => testsOf(run, 'passed').some((test) => test.file === file);

/** Failures, less the known ones that failed at the start too. */
export function newFailures(run: Run, start: Run, isKnown: IsKnown): TestResult[] {
  const failedBefore = new Set(testsOf(start, 'failed').map((test) => labelOf(test)));
  return testsOf(run, 'failed').filter((test) => !isKnown(test) || !failedBefore.has(labelOf(test)));
}

/** The sealed tests that fail, and those that do not run, in a run of the sealed tests on the work's code. */
export function lostTests(
  run: Run,
  start: Run,
  { isKnown, isAccepted }: Terms,
): { failing: string[]; notRun: string[] } {
  const unloaded = testsOf(start, 'failed').filter(
    (test) =>
      test.name === '' && test.file !== '' && !isKnown(test) && !testsOf(run).some(({ file }) => file === test.file),
  );
  const failing = newFailures(run, start, isKnown);
  const absent = absentFrom(run, start, isKnown).filter(([, test]) => !didNotLoad(run, test));
  return {
    failing: [...new Set(failing.map((test) => labelOf(test)).filter(Boolean))],
    notRun: [
      ...newlySkipped(run, start, isKnown),
      ...(isAccepted ? [] : [...absent.map(([label]) => label), ...unloaded.map(({ file }) => file)]),
    ],
  };
}

/**
 * Whether a run of the sealed tests fails in a way that no name explains. Old tests need not reach a coverage threshold
 * on new code, so the exit code is forgiven where names account for every test file that was edited.
 */
export function failsOtherwise(run: Run, start: Run, { changes }: Terms): boolean {
  if (run.outcome === 'passed') return false;
  const wasToBeFixed = start.outcome !== 'passed' && testsOf(start, 'failed').length === 0;
  const hasEditedSupport = changes.support.some((path) => changes.sealedTests.get(path) !== undefined);
  const ranAll = testsOf(run).length > 0 && absentFrom(run, start, () => true).length === 0;
  return run.cause !== 'exit-code' || run.isCut === true || !ranAll || wasToBeFixed || hasEditedSupport;
}

/** Sealed tests that the work's own tests no longer run. One that was renamed, moved or removed is `gone`. */
export function stoppedTests(work: Run, start: Run, { changes, isKnown }: Terms): { notRun: string[]; gone: string[] } {
  const before = byLabel(start);
  const fresh = [...byLabel(work)].filter(([label]) => !before.has(label)).map(([, test]) => test);
  const titlesOf = (status: string): Set<string> => new Set(fresh.filter((it) => it.status === status).map(titleOf));
  const [moved, movedAndSkipped] = [titlesOf('passed'), titlesOf('skipped')];
  const titlesRun = new Set(testsOf(work, 'passed').map((test) => `${test.file} ${titleOf(test)}`));
  const stillRun = new Set(testsOf(work, 'passed').map(({ name }) => name.split(WITHIN)[0]));
  const [notRun, gone] = [newlySkipped(work, start, isKnown), [] as string[]];
  for (const [label, test] of absentFrom(work, start, isKnown)) {
    if (moved.has(titleOf(test))) continue;
    const home = changes.find(test, 'before');
    // A row of a table can go while the function that holds the table stays.
    const isRow = test.name.endsWith(']') || (home?.path.endsWith('.go') && stillRun.has(test.name.split(WITHIN)[0]));
    const hasNamesake = titlesRun.has(`${test.file} ${titleOf(test)}`);
    const isGone = home
      ? isRow || hasNamesake || !changes.isStillWritten(test)
      : changes.support.length > 0 && hasPassIn(work, test.file);
    (isGone && !movedAndSkipped.has(titleOf(test)) ? gone : notRun).push(label);
  }
  return { notRun, gone };
}
