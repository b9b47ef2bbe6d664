import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir, totalmem, type } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { matchesAny } from '@planproof/kernel';
import { execa } from 'execa';
import { Inputs } from '../bench/inputs.js';
import type { Comparison } from '../bench/measure.js';
import { isMissed, lineOf, type Result, type Row, tableOf } from '../bench/row.js';
import { fromRoot, modulesIn } from '../paths.js';
import { writeTable } from '../publish.js';

export const usage =
  'bench [ROW…] [--keep DIR]    time the rows that the globs name; with none, time all and write docs/results/performance.md';

async function allRows(): Promise<Row[]> {
  const files: Promise<{ rows: Row[] }>[] = modulesIn('bench/rows').map((name) => import(`../bench/rows/${name}.ts`));
  return (await Promise.all(files)).flatMap(({ rows }) => rows);
}

function publish(results: Result[]): void {
  const machine = `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}`;
  const targets = results.filter(({ row }) => row.target).length;
  const heading = `Measured by \`pnpm harness bench\` on ${machine}, Node ${process.versions.node}.`;
  const missed = `It misses ${results.filter((result) => result.row.target && isMissed(result)).length} of ${targets} targets.`;
  writeTable('performance', `${heading} ${missed}\n\n${tableOf(results)}`);
}

async function measure(row: Row, inputs: Inputs): Promise<Comparison | undefined> {
  try {
    return await row.measure(inputs);
  } catch (error) {
    console.error((error as Error).message);
    return undefined;
  }
}

export async function run(args: string[]): Promise<number> {
  const { positionals: globs, values } = parseArgs({
    args,
    allowPositionals: true,
    options: { keep: { type: 'string' } },
  });
  const all = await allRows();
  const unknown = globs.find((glob) => !all.some(({ name }) => matchesAny([glob], name)));
  if (unknown) {
    console.error(`No row matches ${unknown}. The rows: ${all.map(({ name }) => name).join(' ')}`);
    return 64;
  }
  const rows = all.filter(({ name }) => globs.length === 0 || matchesAny(globs, name));
  await execa('turbo', ['run', 'build'], { cwd: fromRoot(''), preferLocal: true });

  const inputs = new Inputs(values.keep ? resolve(values.keep) : mkdtempSync(join(tmpdir(), 'planproof-bench-')));
  const results: Result[] = [];
  for (const row of rows) {
    const result: Result = { row, ...(await measure(row, inputs)) };
    results.push(result);
    console.log(lineOf(result));
  }
  if (!values.keep) rmSync(inputs.folder, { recursive: true });
  if (globs.length === 0) publish(results);
  return results.every(({ ours }) => ours) ? 0 : 1;
}
