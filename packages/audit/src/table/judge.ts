import { type Check, describeCheck, isProcessCheck } from '@planproof/contract';
import { aboutFiles, type Finding } from '../findings.js';
import type { Changes } from './changes.js';
import { failedWithoutNames, fixedTests, type IdleCause, judgeWrittenTests, scriptsShowWork } from './evidence.js';
import { failsOtherwise, lostTests, newFailures, stoppedTests, type Terms } from './losses.js';
import { byLabel, labelOf, type Run, testsOf } from './runs.js';

/** One check, on each pairing of code and tests. */
export interface Row {
  check: Check;
  /** The base's code and the sealed tests. */
  start: Run;
  /** The work's code and the work's tests, in the workspace itself. */
  work: Run;
  /** The work's code and the sealed tests, in a copy. Absent if that is the same as `work`. */
  sealed: Run | undefined;
  /** The base's code and the work's tests, in a copy. Absent if it can show nothing. */
  onBase: Run | undefined;
}

export interface Judged {
  findings: Finding[];
  /** The tests, or the check, that went from red to green. */
  evidence: string[];
  idle: [label: string, cause: IdleCause][];
  gone: string[];
  added: number;
}

/** Whether the check failed at the start only because its tests were not written yet. Then it sealed none. */
function hadNoTests({ check, start, work, sealed }: Omit<Row, 'onBase'>, changes: Changes): boolean {
  if (!sealed || [start, sealed].some((run) => run.outcome === 'passed' || testsOf(run).length > 0)) return false;
  const isAdded = (path = ''): boolean => changes.sealedTests.has(path) && !changes.sealedTests.get(path);
  return work.tests
    ? work.tests.length > 0 && work.tests.every((test) => isAdded(changes.find(test, 'after')?.path))
    : [...changes.sealedTests.keys()].some((path) => isAdded(path) && describeCheck(check).includes(path));
}

/** What the sealed tests show was lost. If what fails there is untouched and passes in the workspace, the copy is at fault. */
export function lossFindings(row: Omit<Row, 'onBase'>, terms: Terms): Finding[] {
  const { check, start, work, sealed } = row;
  const { changes } = terms;
  if (hadNoTests(row, changes)) return [];
  const name = describeCheck(check);
  const run = sealed ?? work;
  const { failing, notRun } = lostTests(run, start, terms);
  const isBroken = failing.length === 0 && failsOtherwise(run, start, terms);
  const edited = [...changes.sealedTests].filter(([, version]) => version).map(([path]) => path);
  const isUntouched = (label: string): boolean => {
    const test = byLabel(start).get(label);
    return test?.status === 'passed' && changes.support.length === 0 && !changes.find(test, 'before');
  };
  const isCopyAtFault =
    sealed &&
    (isBroken || failing.length > 0) &&
    (changes.sealedTests.size === 0 ||
      (start.outcome === 'passed' && edited.length === 0) ||
      failing.some(isUntouched));
  if (isCopyAtFault) return [{ code: 'copy-broken', name, related: failing }];
  if (isBroken) return [{ code: 'sealed-check-fails', name, related: [...changes.sealedTests.keys()] }];
  return [...aboutFiles('sealed-tests-fail', failing), ...aboutFiles('sealed-tests-not-run', notRun)];
}

export function judgeRow(row: Row, terms: Terms, hasNamedCheck: boolean): Judged {
  const { check, start, work, sealed, onBase } = row;
  const { changes, isKnown } = terms;
  const findings = lossFindings(row, terms);
  const hasOwnTests = changes.sealedTests.size > 0;
  const { notRun, gone } = hasOwnTests ? stoppedTests(work, start, terms) : { notRun: [], gone: [] };
  if (findings.length === 0) {
    const broken = newFailures(work, start, isKnown).map((test) => labelOf(test, check));
    findings.push(...aboutFiles('sealed-tests-fail', broken), ...aboutFiles('sealed-tests-not-run', notRun));
  }

  const fixed = fixedTests(start, sealed ?? work);
  const written = hasOwnTests ? [...judgeWrittenTests(work, onBase, start, changes)] : [];
  const evidence = new Set([...fixed, ...written.filter(([, cause]) => !cause).map(([label]) => label)]);
  // Beside a suite with names, a linter or a compiler that refuses the new tests on old code shows nothing.
  const isScript =
    isProcessCheck(check) && work.tests === undefined && (!hasNamedCheck || namesChangedTest(check, changes));
  const showsWork = isScript && hasOwnTests && onBase?.outcome === 'failed' && scriptsShowWork(changes);
  if (evidence.size === 0 && (showsWork || (failedWithoutNames(start) && !hadNoTests(row, changes))))
    evidence.add(describeCheck(check));

  const before = byLabel(start);
  return {
    findings,
    evidence: [...evidence],
    idle: written.flatMap(([label, cause]) =>
      cause && !evidence.has(label) ? [[label, cause] as [string, IdleCause]] : [],
    ),
    gone,
    added: [...byLabel(work).keys()].filter((label) => !before.has(label) && !fixed.includes(label)).length,
  };
}

const namesChangedTest = (check: Check, { sealedTests }: Changes): boolean =>
  [...sealedTests.keys()].some((path) => describeCheck(check).includes(path));

/**
 * Stands in for a run of the base that nobody made. It expects at least as much of each sealed test as that run would,
 * but for one that the work's code removes from a changed file.
 */
export function estimateStart(sealed: Run, onBase: Run, { changes, isKnown }: Terms): Run {
  if (sealed.tests === undefined) return { outcome: 'passed' };
  const [base, named] = [byLabel(onBase), byLabel(sealed)];
  const isUntouched = (test: (typeof sealed.tests)[number]): boolean =>
    changes.support.length === 0 && !changes.find(test, 'before') && !changes.find(test, 'after');
  const tests = [...named].map(([label, test]) => {
    const { status = 'passed' } = base.get(label) ?? {};
    return { ...test, status: status === 'skipped' || isKnown(test) || isUntouched(test) ? status : 'passed' };
  });
  const unnamed = [...base].filter(([label, test]) => !named.has(label) && isUntouched(test)).map(([, test]) => test);
  const knownFiles = testsOf(onBase, 'failed').filter((test) => test.name === '' && isKnown(test));
  return { outcome: 'passed', tests: [...tests, ...unnamed, ...knownFiles] };
}
