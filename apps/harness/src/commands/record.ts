import { writeFileSync } from 'node:fs';
import { textOf } from '../comparison/fixtures.js';
import { questionOf, RECORDED, type Recorded, recordedByFile } from '../comparison/recorded.js';
import { fromRoot } from '../paths.js';

export const usage = `record    write the kernel's verdicts into ${RECORDED}, for you to review the difference`;

export async function run(): Promise<number> {
  process.chdir(fromRoot(''));
  for (const [file, cases] of recordedByFile()) {
    const recorded = cases.map((one): Recorded => ({ ...one, verdict: questionOf(one)() }));
    writeFileSync(`${RECORDED}/${file}`, `[\n${recorded.map(textOf).join(',\n')}\n]\n`);
  }
  return 0;
}
