import { parseArgs } from 'node:util';
import { compare, DEFECTS, shrunk } from '../comparison/compare.js';
import { describeComparison } from '../comparison/describe.js';
import { writeFixture } from '../comparison/fixtures.js';
import { inShards } from '../comparison/shards.js';
import { countsOf, outcomeTable, refusalTable } from '../comparison/summary.js';
import { CI_CASES, mergeTallies, type Tally } from '../comparison/tally.js';
import { caseNumber } from '../generator/cases.js';
import { writeTable } from '../publish.js';

export const usage =
  'oracle [--cases N] [--from SEED] [--shards N] [--show N] [--only OUTCOME[/CAUSE]] [--save] [--publish]    compare the kernel with the oracle';

export async function run(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    options: {
      cases: { type: 'string', default: String(CI_CASES) },
      from: { type: 'string', default: '0' },
      shards: { type: 'string', default: '1' },
      show: { type: 'string', default: '1' },
      only: { type: 'string' },
      save: { type: 'boolean' },
      publish: { type: 'boolean' },
    },
  });
  const [from, cases, shards] = [Number(values.from), Number(values.cases), Number(values.shards)];
  const tally = mergeTallies(await inShards('small', { from, cases, shards }));

  const tables = `${outcomeTable(tally)}\n\n${refusalTable(tally)}`;
  const command = `pnpm harness oracle ${args.join(' ')}`;
  if (values.publish) writeTable('oracle-long', `The long run is \`${command}\`:\n\n${tables}`);

  const wanted = values.only ? [values.only] : [...DEFECTS, 'refused-safe'];
  for (const prefix of wanted)
    for (const group of Object.keys(tally.examples).sort())
      if (group.startsWith(prefix)) showGroup(tally, group, Number(values.show), !!values.save);
  console.log(tables);
  return DEFECTS.some((defect) => countsOf(tally, 'all/cases').of(defect) > 0) ? 1 : 0;
}

function showGroup(tally: Tally, group: string, show: number, save: boolean): void {
  const [outcome, cause] = group.split('/');
  const seeds = tally.examples[group] ?? [];
  console.log(
    `## ${group}: ${tally.counts[`cause/${cause}/${outcome}`]} cases, such as ${seeds.slice(0, 8).join(' ')}\n`,
  );
  for (const seed of seeds.slice(0, show)) {
    const smallest = shrunk(caseNumber(seed));
    const comparison = compare(smallest);
    console.log(`case ${seed}, shrunk\n${describeComparison(smallest, comparison)}\n`);
    if (save && outcome !== 'refused-safe')
      writeFixture(`${outcome}-${cause}-${seed}`, { ...smallest, oracle: comparison.answer.found });
  }
}
