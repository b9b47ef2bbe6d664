export interface TestResult {
  /** From the top of the workspace. Go gives a package here, Cargo a target, and JUnit XML may give a class. */
  file: string;
  /** With its suites before it. Empty for a failure outside any test, as of a file that does not load. */
  name: string;
  status: 'passed' | 'failed' | 'skipped';
}

/** What one test runner reported. */
export interface TestReport {
  tests: TestResult[];
  /** It stopped before the end of its report. */
  isCut: boolean;
}

/** Stands between a suite's name and the names within it. */
export const WITHIN = ' > ';

export const CUT: TestReport = { tests: [], isCut: true };
