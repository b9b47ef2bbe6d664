import { type TestReport, type TestResult, WITHIN } from './report.js';

const TARGET = /^ +(?:Running .*[/\\]([\w-]+?)-[\da-f]{16}\S*|(Doc-tests \S+))$/m;

function readTarget(file: string, text: string): TestReport {
  // With --nocapture, a test's own output comes between its name and its result. The closing list has the failures.
  const closing = text.slice(text.lastIndexOf('\nfailures:\n'));
  const failures = new Set(closing.match(/(?<=^ {4}).+/gm));
  const tests = [...text.matchAll(/^test (.+?)(?: - should panic)? \.\.\. (FAILED|ignored)?/gm)].map<TestResult>(
    ([, name = '', word]) => ({
      file,
      // A doc test's line moves with each edit above it.
      name: name.replace(/ \(line \d+\)/, '').replaceAll('::', WITHIN),
      status: word === 'ignored' ? 'skipped' : word || failures.has(name) ? 'failed' : 'passed',
    }),
  );
  // A target with `harness = false` prints neither line.
  const isCut = /^running \d+ tests?$/m.test(text) && !/^test result: /m.test(text);
  return { tests: isCut ? tests.filter(({ status }) => status !== 'passed') : tests, isCut };
}

/** Reads what `cargo test` printed. Stable Rust has no other format. */
export function readCargoTest(text: string): TestReport[] {
  const [, ...parts] = text.split(TARGET);
  const reports: TestReport[] = [];
  for (let at = 0; at < parts.length; at += 3)
    reports.push(readTarget(parts[at] ?? parts[at + 1] ?? '', parts[at + 2] ?? ''));
  return reports;
}
