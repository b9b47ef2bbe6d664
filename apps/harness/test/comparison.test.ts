import { cordon, deployment, drain, nodes, wait } from '@planproof/testkit';
import { beforeAll, describe, expect, test } from 'vitest';
import { DEFECTS, judge, verdictOf } from '../src/comparison/compare.js';
import { examine } from '../src/comparison/examine.js';
import { fixtureNames, readFixture } from '../src/comparison/fixtures.js';
import { judgeLoss } from '../src/comparison/loss.js';
import { recordedByFile } from '../src/comparison/recorded.js';
import { countsOf } from '../src/comparison/summary.js';
import { CI_CASES, mergeTallies, type Tally, tallyCases } from '../src/comparison/tally.js';
import { build, caseNumber, FIRST_CASE } from '../src/generator/cases.js';
import { explore } from '../src/oracle/explore.js';

// The floors stand two or three points below the long runs' shares, since these samples are small.
describe.for([
  ['plain', 0, CI_CASES, 0.94],
  ['odd', FIRST_CASE.odd, 1000, 0.86],
  ['harm', FIRST_CASE.harm, 1000, 0.88],
  ['sync', FIRST_CASE.sync, 1000, 0.92],
  ['loss', FIRST_CASE.loss, 1000, 0.88],
])('on generated %s cases', ([, from, cases, floor]) => {
  let tally: Tally;
  beforeAll(() => {
    tally = tallyCases(from, cases, from < FIRST_CASE.harm ? undefined : 2000);
  }, 900_000);

  test('no Proved and no `certain` is wrong (show a case with `pnpm harness oracle-replay SEED --shrink`)', () => {
    const defects = Object.entries(tally.examples).filter(([group]) => DEFECTS.some((name) => group.startsWith(name)));
    expect(defects).toEqual([]);
  });

  test('they are neither all safe nor all unsafe, and few are too large', () => {
    const { safe, of } = countsOf(tally, 'all/cases');
    expect(Math.min(safe, of('refused-unsafe'))).toBeGreaterThan(cases / 6);
    expect(of('too-large')).toBeLessThan(cases / 30);
  });

  test('most of the safe ones are Proved', () => {
    const { safe, of } = countsOf(tally, 'all/cases');
    expect(of('proved-safe') / safe).toBeGreaterThanOrEqual(floor);
  });
});

test('far more odd cases than plain ones have a dead node', () => {
  const withDeadNode = (from) =>
    Array.from({ length: 400 }, (_, index) => caseNumber(from + index)).filter(({ parts }) =>
      parts.some(({ dead }) => dead),
    );
  expect(withDeadNode(FIRST_CASE.odd).length).toBeGreaterThan(3 * withDeadNode(0).length);
});

test('shards add up to the whole', () => {
  expect(mergeTallies([tallyCases(0, 20), tallyCases(20, 30)])).toEqual(tallyCases(0, 50));
});

test.for([
  ['is right', { down: ['a'], stranded: ['b'] }, 'refused-unsafe'],
  ['leaves out a workload that goes down', { down: [], stranded: ['b'] }, 'unsound'],
  ['names one that stays up', { down: ['a', 'b'], stranded: ['b'] }, 'unsound'],
  ['leaves out a stranded one', { down: ['a'], stranded: ['a'] }, 'unsound'],
])('the comparison of a loss that %s', ([, claim, outcome]) => {
  expect(judgeLoss(claim, { down: ['a'], stranded: ['b'], preempts: false }).outcome).toBe(outcome);
});

test.for(fixtureNames())('fixture %s', (name) => {
  const { oracle, ...testCase } = readFixture(name);
  const comparison = examine(testCase);
  expect(comparison.found).toBe(oracle);
  expect(DEFECTS, comparison.describe()).not.toContain(comparison.outcome);
});

test.for(recordedByFile())('the recorded verdicts of %s are true', ([, cases]) => {
  for (const examined of cases.map((testCase) => examine(testCase)))
    expect([...DEFECTS, 'too-large'], examined.describe()).not.toContain(examined.outcome);
});

describe('the comparison catches a verdict that is spoiled', () => {
  const empty = (node) => [cordon(node), drain(node), wait()];
  const parts = [...nodes(3), deployment('web', { on: ['n1', 'n2'] })];
  const safe = build({ parts, steps: empty('n1') });
  const risky = build({ parts, steps: [...empty('n1'), ...empty('n2')] });
  const each = (items, change) => items.map((item) => ({ ...item, ...change }));

  test.for([
    ['not at all', safe, () => ({}), 'proved-safe'],
    ['by a false Proved', risky, () => ({ result: 'Proved', failures: [] }), 'unsound'],
    ['by a high lowestReady', safe, ({ workloads }) => ({ workloads: each(workloads, { lowestReady: 2 }) }), 'unsound'],
    ['by a workload left out', safe, () => ({ workloads: [] }), 'unsound'],
    ['by a false certain', risky, ({ failures }) => ({ failures: each(failures, { certain: true }) }), 'wrong-certain'],
    ['by a needless refusal', safe, () => ({ result: 'Unknown' }), 'refused-safe'],
  ])('%s', ([, built, spoil, outcome]) => {
    const verdict = verdictOf(built);
    expect(judge(built, { ...verdict, ...spoil(verdict) }, explore(built)).outcome).toBe(outcome);
  });
});
