import { relative } from 'node:path';
import { parseArgs } from 'node:util';
import { groupBy } from '@planproof/kernel';
import type { MutantResult } from '@stryker-mutator/api/core';
import { choosePart, isInPart } from '../mutation/part.js';
import { fromRoot } from '../paths.js';
import { markdownTable, percent, writeTable } from '../publish.js';

export const usage =
  'mutate [FILE[:FROM-TO]…] [--processes 2] [--part I/N] [--publish]    mutation-test the kernel with Stryker';

const SOURCES = 'packages/kernel/src/';
const LEAST_KILLED = 0.9;

const isKilled = ({ status }: MutantResult): boolean => status === 'Killed' || status === 'Timeout';

export async function run(args: string[]): Promise<number> {
  const { values, positionals: files } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      processes: { type: 'string', default: '2' },
      part: { type: 'string', default: '1/1' },
      publish: { type: 'boolean' },
    },
  });
  if (values.publish && files.length > 0) throw new Error('--publish is for a run on the whole kernel');
  choosePart(values.part);
  const { Stryker } = await import('@stryker-mutator/core');
  process.chdir(fromRoot(''));
  const results = await new Stryker({
    mutate: files.length > 0 ? files : [`${SOURCES}**/*.ts`, `!${SOURCES}formats/**`],
    plugins: [fromRoot('apps/harness/src/mutation/runner.ts')],
    testRunner: 'in-process',
    testRunnerNodeArgs: ['--import', 'tsx'],
    checkerNodeArgs: ['--import', 'tsx'],
    coverageAnalysis: 'perTest',
    ignoreStatic: true,
    concurrency: Number(values.processes),
    // A slow machine must not pass for a kill.
    timeoutMS: 60_000,
    // Stryker would rewrite this file with TypeScript's JavaScript API, which TypeScript 7 lacks.
    tsconfigFile: '',
    disableTypeChecks: false,
    ignorePatterns: ['dist', '.turbo', 'coverage'],
    tempDirName: 'coverage/stryker',
    reporters: ['progress', 'json'],
    jsonReporter: { fileName: 'coverage/mutation.json' },
  }).runMutationTest();

  const mutants = results.filter((mutant) => mutant.status !== 'Ignored' && isInPart(mutant));
  const timeouts = mutants.filter(({ status }) => status === 'Timeout').length;
  const table = `${scoresOf(mutants)}\n\nThis is part ${values.part} of the mutants. Of those killed, ${timeouts} never ended.`;
  for (const { fileName, location, replacement = '' } of mutants.filter((mutant) => !isKilled(mutant)))
    console.log(
      `${relative('', fileName)}:${location.start.line}:${location.start.column} ${replacement.replace(/\s+/g, ' ')}`,
    );
  console.log(table);
  if (values.publish) writeTable('mutation', table);
  return mutants.filter(isKilled).length >= LEAST_KILLED * mutants.length ? 0 : 1;
}

function scoresOf(mutants: MutantResult[]): string {
  const partOf = ({ fileName }: MutantResult): string =>
    /^\w+\//.exec(fileName.slice(fromRoot(SOURCES).length))?.[0] ?? 'the rest';
  const parts = [...groupBy(mutants, partOf)].sort(([a], [b]) => (a < b ? -1 : 1));
  const rows = [...parts, ['all', mutants] as const].map(([part, own]) => {
    const killed = own.filter(isKilled).length;
    return [part, own.length, killed, percent(killed, own.length)];
  });
  return markdownTable(['part of the kernel', 'mutants', 'killed', 'score'], rows);
}
