// A Stryker plugin. The kernel is pure and its tests are synchronous, so one process can load them once and switch
// between mutants. A mutant then costs milliseconds, where a run of vitest costs seconds.
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { InstrumenterContext } from '@stryker-mutator/api/core';
import { declareClassPlugin, PluginKind } from '@stryker-mutator/api/plugin';
import {
  type DryRunResult,
  DryRunStatus,
  type MutantRunOptions,
  type MutantRunResult,
  MutantRunStatus,
  type TestResult,
  type TestRunner,
  type TestRunnerCapabilities,
  TestStatus,
} from '@stryker-mutator/api/test-runner';
import { build, type Plugin } from 'esbuild';
import { isInPart } from './part.js';
import type { Test } from './suite.js';

const TESTS = 'packages/kernel/test';
/** The kernel's rules of a sync are tested with the manifests that users give. */
const SYNC_TESTS = ['sync', 'sync-verdict'].map((name) => `packages/translate/test/${name}.test.ts`);
const RECORDED_VERDICTS = 'apps/harness/test/recorded.test.ts';
const SUITE = fileURLToPath(new URL('suite.ts', import.meta.url));

/** The instrumented code reads the active mutant here, and leaves its coverage. */
const context: InstrumenterContext = {};
Object.assign(globalThis, { __stryker__: context });

const inPlaceOfVitest: Plugin = {
  name: 'in-place-of-vitest',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^vitest$/ }, ({ importer }) =>
      importer === SUITE ? { external: true } : { path: SUITE },
    ),
};

/** From the working folder, which is Stryker's instrumented copy of the repository. */
async function loadTests(): Promise<Test[]> {
  const imports = readdirSync(TESTS, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.test.ts'))
    .map((file) => `${TESTS}/${file}`)
    .concat(SYNC_TESTS, RECORDED_VERDICTS)
    .map((path) => `import './${path}';`);
  const outfile = resolve(`tests-${process.pid}.mjs`);
  await build({
    stdin: { contents: `${imports.join('\n')} export { tests } from 'vitest';`, resolveDir: process.cwd() },
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    // Its paths lead other packages to the instrumented kernel too.
    tsconfig: resolve('tsconfig.json'),
    ignoreAnnotations: true,
    plugins: [inPlaceOfVitest],
  });
  return (await import(pathToFileURL(outfile).href)).tests;
}

function failureOf({ run }: Test): string | undefined {
  try {
    run();
    return undefined;
  } catch (error) {
    return String(error);
  }
}

class InProcessRunner implements TestRunner {
  /** The latest killer comes first, since the next mutant is most often on the same line. Then the quickest. */
  private tests: (Test & { id: string })[] = [];
  private results: TestResult[] = [];

  capabilities(): TestRunnerCapabilities {
    return { reloadEnvironment: false };
  }

  /** Each process runs all tests once with no mutant, so that no mutant has a part in the snapshots that they keep. */
  async init(): Promise<void> {
    this.tests = (await loadTests()).map((test, index) => ({ ...test, id: String(index) }));
    this.results = this.tests.map((test): TestResult => {
      context.currentTestId = test.id;
      const start = performance.now();
      const failureMessage = failureOf(test);
      const result = { id: test.id, name: test.name, timeSpentMs: performance.now() - start };
      return failureMessage
        ? { ...result, status: TestStatus.Failed, failureMessage }
        : { ...result, status: TestStatus.Success };
    });
    const timeOf = ({ id }: { id: string }): number => this.results[Number(id)]?.timeSpentMs ?? 0;
    this.tests.sort((a, b) => timeOf(a) - timeOf(b));
  }

  async dryRun(): Promise<DryRunResult> {
    const { static: atLoad = {}, perTest = {} } = context.mutantCoverage ?? {};
    // Stryker starts a new process for each mutant that ran at load. That gains nothing, since we load with no mutant.
    const tested = new Set(Object.values(perTest).flatMap(Object.keys));
    const onlyAtLoad = Object.fromEntries(Object.entries(atLoad).filter(([id]) => !tested.has(id)));
    return { status: DryRunStatus.Complete, tests: this.results, mutantCoverage: { static: onlyAtLoad, perTest } };
  }

  async mutantRun({ activeMutant, testFilter, hitLimit = Infinity }: MutantRunOptions): Promise<MutantRunResult> {
    if (!isInPart(activeMutant)) return { status: MutantRunStatus.Survived, nrOfTests: 0 };
    Object.assign(context, { activeMutant: activeMutant.id, hitCount: 0, hitLimit });
    const covering = new Set(testFilter);
    const tests = this.tests.filter(({ id }) => !testFilter || covering.has(id));
    for (const [index, test] of tests.entries()) {
      const failureMessage = failureOf(test);
      if (failureMessage === undefined) continue;
      if ((context.hitCount ?? 0) > hitLimit) return { status: MutantRunStatus.Timeout, reason: 'an endless loop' };
      this.tests = [test, ...this.tests.filter((other) => other !== test)];
      return { status: MutantRunStatus.Killed, killedBy: [test.id], failureMessage, nrOfTests: index + 1 };
    }
    return { status: MutantRunStatus.Survived, nrOfTests: tests.length };
  }
}

export const strykerPlugins = [declareClassPlugin(PluginKind.TestRunner, 'in-process', InProcessRunner)];
