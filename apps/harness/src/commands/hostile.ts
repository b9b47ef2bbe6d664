import { parseArgs } from 'node:util';
import type { LargeResult } from '../comparison/large.js';
import { inShards } from '../comparison/shards.js';
import { markdownTable } from '../publish.js';

export const usage = 'hostile [--cases N] [--from SEED] [--shards N]    hold Proved to hostile runs on 50 to 300 nodes';

export async function run(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    options: {
      cases: { type: 'string', default: '100' },
      from: { type: 'string', default: '0' },
      shards: { type: 'string', default: '1' },
    },
  });
  const range = { from: Number(values.from), cases: Number(values.cases), shards: Number(values.shards) };
  const results = (await inShards('large', range)).flat();
  for (const [index, { defect, shape, nodes }] of results.entries())
    if (defect) console.log(`case ${range.from + index} (${shape}; ${nodes} nodes) is Proved, but under ${defect}`);
  console.log(tableOf(results));
  return results.some(({ defect }) => defect) ? 1 : 0;
}

function tableOf(results: LargeResult[]): string {
  const proved = results.flatMap((result) => result.proved ?? []);
  const total = (measure: 'drains' | 'runs' | 'evictions'): number =>
    proved.reduce((sum, each) => sum + each[measure], 0);
  return markdownTable(
    ['clusters', 'Proved plans', 'their drains', 'runs', 'evictions', 'plans that a run shows wrong'],
    [
      [
        results.length,
        proved.length,
        total('drains'),
        total('runs'),
        total('evictions'),
        results.filter(({ defect }) => defect).length,
      ],
    ],
  );
}
