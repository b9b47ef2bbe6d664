import { type TestReport, type TestResult, WITHIN } from './report.js';

interface Event {
  Action: string;
  Package?: string;
  Test?: string;
  Output?: string;
}

const STATUS: Record<string, TestResult['status']> = { pass: 'passed', fail: 'failed', skip: 'skipped' };

function eventOf(line: string): Event | undefined {
  // Before Go 1.24, a package that does not build has only this line of text.
  const unbuilt = /^FAIL\s+(\S+) \[(?:build|setup) failed\]/.exec(line)?.[1];
  if (unbuilt) return { Action: 'fail', Package: unbuilt };
  try {
    return line.startsWith('{') ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}

function readPackage(file: string, events: Event[]): TestReport {
  const end = events.findLast(({ Test, Action }) => !Test && STATUS[Action])?.Action;
  const results: { Test: string; status: TestResult['status'] }[] = [];
  const running = new Set<string>();
  for (const { Test, Action } of events) {
    if (Test && Action === 'run' && !Test.startsWith('Benchmark')) running.add(Test);
    const status = STATUS[Action];
    if (Test && status && running.delete(Test)) results.push({ Test, status });
  }
  for (const Test of running) results.push({ Test, status: 'failed' });

  // A test with subtests only repeats their result, unless it failed by itself.
  const parentsOf = (list: typeof results): Set<string> =>
    new Set(list.flatMap(({ Test }) => [...Test.matchAll(/\//g)].map(({ index }) => Test.slice(0, index))));
  const failures = results.filter(({ status }) => status === 'failed');
  const failedWithin = parentsOf(failures);
  const tests = results
    .filter(({ Test }) => !failedWithin.has(Test))
    .map<TestResult>(({ Test, status }) => ({ file, name: Test.replaceAll('/', WITHIN), status }));
  if (end === 'fail' && failures.length === 0) tests.push({ file, name: '', status: 'failed' });

  // The go command prints "ok" for any exit code 0. Only the test binary prints "PASS".
  const printed = (start: string): boolean => events.some(({ Output }) => Output?.startsWith(start));
  return { tests, isCut: end === undefined || (printed('ok ') && !printed('PASS\n')) };
}

/** Reads what `go test -json` printed (go doc test2json). */
export function readGoTest(text: string): TestReport[] {
  const packages = new Map<string, Event[]>();
  for (const event of text.split('\n').map(eventOf)) {
    if (!event?.Package) continue;
    const events = packages.get(event.Package) ?? [];
    packages.set(event.Package, events);
    events.push(event);
  }
  return [...packages].map(([name, events]) => readPackage(name, events));
}
