import { parseArgs } from 'node:util';
import { isDefect } from '../comparison/compare.js';
import { examine, shrunk } from '../comparison/examine.js';
import { readFixture, writeFixture } from '../comparison/fixtures.js';
import { caseNumber } from '../generator/cases.js';

export const usage =
  'oracle-replay SEED|FIXTURE… [--shrink] [--save NAME]    show what the kernel and the oracle say of a case';

export function run(args: string[]): number {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { shrink: { type: 'boolean' }, save: { type: 'string' } },
  });
  const comparisons = positionals.map((name) => {
    const whole = /^\d+$/.test(name) ? caseNumber(Number(name)) : readFixture(name);
    const testCase = values.shrink ? shrunk(whole) : whole;
    const comparison = examine(testCase);
    console.log(`case ${name}: ${comparison.outcome} ${comparison.cause}\n${comparison.describe()}\n`);
    if (values.save) writeFixture(values.save, { ...testCase, oracle: comparison.found });
    return comparison;
  });
  return comparisons.some(isDefect) ? 1 : 0;
}
