import { parseArgs } from 'node:util';
import { writeTable } from '../publish.js';
import { manifestCases, planCases } from '../review/cases.js';
import { ask, hasAnswered, reviewersOf, score } from '../review/study.js';

export const usage =
  'review FOLDER [--changes CASES] [--reviewers N] [--publish] [-- AGENT…]    lay out changes for N reviewers of each form, raw and as a report, and score their answers';

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    options: { changes: { type: 'string' }, reviewers: { type: 'string', default: '1' }, publish: { type: 'boolean' } },
    allowPositionals: true,
  });
  const [root, ...agent] = positionals;
  if (root === undefined) throw new Error(`usage: ${usage}`);
  const cases = [...planCases(), ...(values.changes ? await manifestCases(values.changes) : [])];
  const reviewers = reviewersOf(root, cases, Number(values.reviewers));
  for (const reviewer of reviewers) await ask(reviewer, agent);

  const awaited = reviewers.filter((reviewer) => !hasAnswered(reviewer));
  for (const { folder } of awaited) console.log(`${folder}: questions.md waits for answers.txt`);
  if (awaited.length > 0) return values.publish ? 1 : 0;
  const { table, mistakes } = score(reviewers);
  console.log([...mistakes, table].join('\n'));
  if (values.publish) writeTable('review', table);
  return 0;
}
