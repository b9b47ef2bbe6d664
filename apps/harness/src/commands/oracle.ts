import { parseArgs } from 'node:util';
import { DEFECTS } from '../comparison/compare.js';
import { examine, shrunk } from '../comparison/examine.js';
import { writeFixture } from '../comparison/fixtures.js';
import { inShards } from '../comparison/shards.js';
import { countsOf, outcomeTable, refusalTable, spreadTable } from '../comparison/summary.js';
import { CI_CASES, mergeTallies, type Tally } from '../comparison/tally.js';
import { caseNumber } from '../generator/cases.js';
import { MAX_STATES } from '../oracle/explore.js';

export const usage =
  'oracle [--cases N] [--from SEED] [--shards N] [--states N] [--show N] [--only OUTCOME[/CAUSE]] [--by shape|feature|theme] [--save]    compare the kernel with the oracle';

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
      states: { type: 'string', default: String(MAX_STATES) },
      by: { type: 'string' },
    },
  });
  const [from, cases, shards] = [Number(values.from), Number(values.cases), Number(values.shards)];
  const tally = mergeTallies(await inShards({ from, cases, shards, maxStates: Number(values.states) }));

  for (const prefix of values.only ? [values.only] : DEFECTS)
    for (const group of Object.keys(tally.examples).sort())
      if (group.startsWith(prefix)) showGroup(tally, group, Number(values.show), !!values.save);
  console.log(`${outcomeTable(tally)}\n\n${refusalTable(tally)}`);
  if (values.by) console.log(`\n${spreadTable(tally, values.by)}`);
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
    const { describe, found } = examine(smallest);
    console.log(`case ${seed}, shrunk\n${describe()}\n`);
    if (save && outcome !== 'refused-safe') writeFixture(`${outcome}-${cause}-${seed}`, { ...smallest, oracle: found });
  }
}
