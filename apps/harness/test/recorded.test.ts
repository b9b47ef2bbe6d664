// If a change of the kernel is meant to change one of these, run `pnpm harness record` and read the difference.
import { describe, expect, it } from 'vitest';
import { questionOf, recordedByFile } from '../src/comparison/recorded.js';

describe.for(recordedByFile())('%s', ([, cases]) => {
  for (const [index, testCase] of cases.entries()) {
    const ask = questionOf(testCase);
    it(`case ${index + 1}, for ${testCase.covers}`, () => expect(ask()).toEqual(testCase.verdict));
  }
});
