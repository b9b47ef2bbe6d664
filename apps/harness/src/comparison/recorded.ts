// Small cases with their whole verdicts. The oracle holds a verdict to a few claims; these hold the rest of it.
import { readdirSync, readFileSync } from 'node:fs';
import { check, checkLoss, checkSyncs, type Verdict } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
import { build, type Case } from '../generator/cases.js';
import { checkedSync, inputOf } from './compare.js';

export interface Recorded extends Case {
  /** The file of the kernel in which a small change gave another verdict. */
  covers: string;
  verdict: string[];
}

/** From the working folder, since a mutation run bundles this file into a copy of the repository. */
export const RECORDED = 'fixtures/verdicts';

export const recordedByFile = (): [file: string, cases: Recorded[]][] =>
  readdirSync(RECORDED).map((file) => [file, JSON.parse(readFileSync(`${RECORDED}/${file}`, 'utf8'))]);

const inWords = (value: unknown): string => JSON.stringify(value).replaceAll('"', '').replace(/^{|}$/g, '');

function linesOf({ result, failures, unknowns, harms = [], workloads, assumptions }: Verdict): string[] {
  return [
    result,
    ...[...failures.map(({ rule, ...failure }) => failure), ...unknowns, ...harms].map(inWords),
    ...workloads.map(({ object, lowestReady, floor, timeline }) => {
      const ready = timeline.map(({ step, ready }) => `${ready}@${step}`);
      return `${object} lowest:${lowestReady} floor:${floor} ready:${ready}`;
    }),
    `assumes ${assumptions.map(({ code }) => code)}`,
  ];
}

/** Reads the case once, and asks the kernel at each call. */
export function questionOf(testCase: Case): () => string[] {
  const built = build(testCase);
  if (built.sync) {
    const { question } = checkedSync(built, built.sync);
    return () => linesOf(checkSyncs(question));
  }
  const { failed: nodes } = testCase;
  if (nodes) {
    const snapshot = toSnapshot(built.objects);
    return () => [inWords(checkLoss({ snapshot, nodes }))];
  }
  const input = inputOf(built);
  return () => {
    const [plain, summarised] = [linesOf(check(input)), linesOf(check(input, { summariseAbove: 0 }))];
    return [...plain, ...summarised.filter((line) => !plain.includes(line)).map((line) => `summarised: ${line}`)];
  };
}
