import { type Check, checkKey, describeCheck, isBinding, type Request } from '@planproof/contract';
import { type CheckResult, type TestResult, WITHIN } from '@planproof/runner';

/** What one check gave on one state of the workspace. */
export type Run = Omit<CheckResult, 'output'>;

/** By `checkKey`. */
export type Runs = Partial<Record<string, Run>>;

/** The checks that the person asked for and that must pass, each once. Only they can be evidence. */
export function bindingChecksOf({ requirements, goal }: Request): Check[] {
  const checks = requirements.filter(isBinding).flatMap(({ acceptance_checks }) => acceptance_checks);
  if (goal) checks.push({ type: 'cluster', goal });
  return [...new Map(checks.map((check) => [checkKey(check), check])).values()];
}

/** How reports and `knownFailures` name a test. A failure outside any file takes the name of its check. */
export const labelOf = ({ file, name }: TestResult, check?: Check): string =>
  [file, name].filter(Boolean).join(WITHIN) || (check ? describeCheck(check) : '');

export const testsOf = (run: Run | undefined, ...statuses: TestResult['status'][]): TestResult[] =>
  run?.tests?.filter(({ status }) => statuses.length === 0 || statuses.includes(status)) ?? [];

/** A run's tests by label. Tests that share a label are told apart by their order. */
export function byLabel(run: Run | undefined): Map<string, TestResult> {
  const [tests, counts] = [new Map<string, TestResult>(), new Map<string, number>()];
  for (const test of testsOf(run)) {
    const label = labelOf(test);
    const count = (counts.get(label) ?? 0) + 1;
    counts.set(label, count);
    if (test.name !== '') tests.set(count === 1 ? label : `${label} (${count})`, test);
  }
  return tests;
}

/** Whether the run failed before it got to a test that it does not name: its file did not load, or nothing did. */
export function didNotLoad(run: Run, { file }: TestResult): boolean {
  const failures = testsOf(run, 'failed');
  if (failures.some((it) => it.name === '' && it.file === file)) return true;
  return (
    run.outcome !== 'passed' &&
    failures.length === 0 &&
    (run.isCut === true || !testsOf(run).some((it) => it.file === file))
  );
}

export type IsKnown = (test: TestResult) => boolean;

/** A known failure is named by its file, or by one or more of the names in its label, in pytest's spelling too. */
export function knownFailureMatcher(names: readonly string[] = []): IsKnown {
  const parts = names.map((name) => WITHIN + name.replaceAll('::', WITHIN) + WITHIN);
  return (test) => parts.some((part) => (WITHIN + labelOf(test).replaceAll('::', WITHIN) + WITHIN).includes(part));
}

/** A check whose only failures are known ones has passed. A pattern for its output cannot be judged then. */
export function withKnownFailures(check: Check, result: CheckResult, isKnown: IsKnown): CheckResult {
  const { cause, isCut, tests } = result;
  const hasPattern = 'output_regex' in check && check.output_regex !== undefined;
  const isExcused = cause === 'tests-failed' && !isCut && !hasPattern && testsOf(result, 'failed').every(isKnown);
  return isExcused ? { outcome: 'passed', tests } : result;
}
