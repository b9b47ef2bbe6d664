import { type Check, checkKey, describeCheck, isProcessCheck } from '@planproof/contract';
import type { Overlay } from '@planproof/runner';
import type { Base } from '../base/base.js';
import { aboutFiles, type Finding, isWaivable } from '../findings.js';
import type { WorkReport } from '../results.js';
import { Changes, type Sides } from './changes.js';
import { type Bench, CopyRuns } from './copy-runs.js';
import { IDLE_CAUSES } from './evidence.js';
import { hasFailure, judgeHidden } from './hidden-runs.js';
import { estimateStart, type Judged, judgeRow, lossFindings } from './judge.js';
import type { Terms } from './losses.js';
import { labelOf, type Run, type Runs, testsOf } from './runs.js';

export interface Comparison {
  bench: Bench;
  base: Base;
  sides: Sides;
  /** What the checks gave in the workspace, where they all passed. */
  inWorkspace: Runs;
  isRefactor: boolean;
  /** The person accepted this workspace although no copy could show the work. */
  isWaived: boolean;
  hidden: Overlay | undefined;
}

export interface Compared {
  findings: Finding[];
  tests: NonNullable<WorkReport['tests']>;
}

/** A shell's exit code for a program that is not installed. */
const NOT_FOUND = 127;
const UNREACHED: Run = { outcome: 'unknown' };

/** Whether the run at activation still tells what the base gives. One that failed for want of a tool tells nothing. */
function isStartKnown(check: Check, { base, inWorkspace }: Comparison): boolean {
  const start = base.atStart[checkKey(check)];
  if (check.type === 'cluster') return true;
  if (!start || base.arrived > 0 || (base.isAccepted && isProcessCheck(check))) return false;
  if (start.outcome === 'passed') return true;
  const hadNoTool = start.cause === 'not-started' || (start.cause === 'exit-code' && start.found === NOT_FOUND);
  return !hadNoTool && (start.tests !== undefined || inWorkspace[checkKey(check)]?.tests === undefined);
}

/** Compares the work with its base, in as few runs as can tell. docs/tasks.md has the table. */
export async function compareWithBase(comparison: Comparison): Promise<Compared> {
  const { bench, base, sides, inWorkspace } = comparison;
  const reported = [...Object.values(inWorkspace), ...Object.values(base.atStart)].flatMap((run) => testsOf(run));
  const changes = new Changes(bench.work, base, sides, reported);
  // What a run of the hidden tests leaves in its copy must not reach a run whose names are shown.
  const [copy, hiddenCopy] = [new CopyRuns(bench), new CopyRuns(bench)];
  try {
    const terms = { changes, isKnown: bench.isKnown, isAccepted: base.isAccepted };
    return await new Table(comparison, terms, copy, hiddenCopy).judge();
  } finally {
    copy.close();
    hiddenCopy.close();
  }
}

class Table {
  #sealed: Runs = {};
  #onBase: Runs = {};

  constructor(
    readonly comparison: Comparison,
    readonly terms: Terms,
    readonly copy: CopyRuns,
    readonly hiddenCopy: CopyRuns,
  ) {}

  async judge(): Promise<Compared> {
    const { base, inWorkspace, hidden, isRefactor, isWaived, bench } = this.comparison;
    const { changes, isKnown } = this.terms;
    const withHidden = hidden && (await this.hiddenCopy.on(new Map([...changes.sealedTests, ...hidden]), 'hidden'));
    const judged = await this.#judgeVisible(withHidden);
    const findings = judged.flatMap((it) => it.findings).filter((finding) => !isWaived || !isWaivable(finding));
    const turnedGreen = [...new Set(judged.flatMap((it) => it.evidence))];

    let hiddenReport: Compared['tests']['hidden'];
    if (hidden && withHidden && findings.length === 0) {
      const visible = [inWorkspace, base.atStart, this.#sealed];
      const result = await judgeHidden(
        withHidden,
        { tests: changes.sealedTests, hidden, visible, isKnown },
        this.hiddenCopy,
      );
      findings.push(...result.findings);
      const isNeeded = findings.length === 0 && turnedGreen.length === 0 && !isRefactor && changes.baseCode.size > 0;
      const failOnBase =
        isNeeded && hasFailure(await this.hiddenCopy.on(new Map([...changes.wholeBase, ...hidden]), 'hidden'));
      if (result.findings.length === 0) hiddenReport = { passed: result.passed, failOnBase };
    }
    if (findings.length === 0 && !hiddenReport?.failOnBase && !isWaived)
      findings.push(...this.#evidenceFindings(judged));

    const all = bench.checks.flatMap((check) => testsOf(inWorkspace[checkKey(check)]));
    const nameless = bench.checks.filter((check) => isProcessCheck(check) && !inWorkspace[checkKey(check)]?.tests);
    const tests = {
      turnedGreen: findings.length === 0 ? turnedGreen : [],
      passed: all.filter(({ status }) => status === 'passed').length,
      skipped: all.filter(({ status }) => status === 'skipped').length,
      added: judged.reduce((sum, { added }) => sum + added, 0),
      gone: judged.flatMap(({ gone }) => gone),
      knownFailures: all.filter(({ status }) => status === 'failed').map((test) => labelOf(test)),
      byExitCode: nameless.map(describeCheck),
      hidden: hiddenReport,
    };
    return { findings, tests };
  }

  async #judgeVisible(withHidden: Runs | undefined): Promise<Judged[]> {
    const { base, bench, isRefactor } = this.comparison;
    const { changes } = this.terms;
    const hasOwnTests = changes.sealedTests.size > 0;
    const unknown = bench.checks.filter((check) => !isStartKnown(check, this.comparison));
    const withStart = (startOf: (key: string) => Run | undefined): Judged[] =>
      this.#judgeRows({
        ...base.atStart,
        ...Object.fromEntries(unknown.map(checkKey).map((key) => [key, startOf(key)])),
      });

    // Where the start is not known, this run also shows that the copy works.
    if ((hasOwnTests || unknown.length > 0) && !(unknown.length === 0 && this.#coversSealedTests(withHidden))) {
      this.#sealed = await this.copy.on(changes.sealedTests, 'sealed-tests');
    }
    if (unknown.length === 0) {
      const isUseful = hasOwnTests && !isRefactor && changes.baseCode.size > 0;
      if (isUseful && this.#isNothingLost(this.#sealed))
        this.#onBase = await this.copy.on(changes.baseCode, 'base-code');
      return this.#judgeRows(base.atStart);
    }
    this.#onBase = await this.copy.on(changes.baseCode, 'base-code');
    if (!hasOwnTests) return withStart((key) => this.#onBase[key]);
    const estimated = withStart((key) =>
      estimateStart(this.#sealed[key] ?? UNREACHED, this.#onBase[key] ?? UNREACHED, this.terms),
    );
    const isClean = estimated.every(({ findings }) => findings.length === 0);
    if (isClean && (isRefactor || !hasFailure(this.#onBase) || estimated.some(({ evidence }) => evidence.length > 0)))
      return estimated;
    const start = await this.copy.on(changes.wholeBase, 'base-code');
    return withStart((key) => start[key]);
  }

  /** The run with the hidden tests has the sealed ones too, unless a hidden file takes the place of one. */
  #coversSealedTests(withHidden: Runs | undefined): boolean {
    const { hidden } = this.comparison;
    const isReplaced = [...this.terms.changes.sealedTests.keys()].some((path) => hidden?.has(path));
    return withHidden !== undefined && !isReplaced && this.#isNothingLost(withHidden);
  }

  #isNothingLost(sealed: Runs): boolean {
    return this.#rows(this.comparison.base.atStart, sealed).every((row) => lossFindings(row, this.terms).length === 0);
  }

  #rows(starts: Runs, sealed: Runs) {
    const { bench, inWorkspace } = this.comparison;
    return bench.checks.map((check) => {
      const key = checkKey(check);
      const [start = UNREACHED, work = UNREACHED] = [starts[key], inWorkspace[key]];
      return { check, start, work, sealed: sealed[key], onBase: this.#onBase[key] };
    });
  }

  #judgeRows(starts: Runs): Judged[] {
    const rows = this.#rows(starts, this.#sealed);
    const hasNamedCheck = rows.some(({ work }) => work.tests !== undefined);
    return rows.map((row) => judgeRow(row, this.terms, hasNamedCheck));
  }

  #evidenceFindings(judged: Judged[]): Finding[] {
    const { base, bench, isRefactor } = this.comparison;
    const { changes } = this.terms;
    const shown = bench.checks.filter((_, at) => judged[at]?.evidence.length);
    // A cluster or a built file can change with no change to the workspace's code. A test that does so is flaky.
    if (shown.some((check) => changes.baseCode.size > 0 || !isProcessCheck(check))) return [];
    if (shown.length > 0) return [{ code: 'passes-with-no-work', related: shown.map(describeCheck) }];
    if (base.original.size === 0) return [{ code: 'no-work' }];
    if (isRefactor) return [];
    if (changes.baseCode.size === 0 && changes.sealedTests.size > 0) {
      return [{ code: 'only-tests-changed', related: [...changes.sealedTests.keys()] }];
    }
    const idle = judged.flatMap((it) => it.idle);
    const labelsOf = (wanted: string): string[] => idle.filter(([, cause]) => cause === wanted).map(([label]) => label);
    return [{ code: 'no-evidence' }, ...IDLE_CAUSES.flatMap((cause) => aboutFiles(cause, labelsOf(cause)))];
  }
}
