import { cordon, deployment, drain, nodes, wait } from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { DEFECTS, judge, verdictOf } from '../src/comparison/compare.js';
import { examine } from '../src/comparison/examine.js';
import { fixtureNames, readFixture } from '../src/comparison/fixtures.js';
import { countsOf } from '../src/comparison/summary.js';
import { CI_CASES, mergeTallies, tallyCases, tallyOfCi } from '../src/comparison/tally.js';
import { build, FIRST_CASE } from '../src/generator/cases.js';
import { explore } from '../src/oracle/explore.js';

describe('on generated cases', { timeout: 600_000 }, () => {
  test('no Proved and no `certain` is wrong (show a case with `pnpm harness oracle-replay SEED --shrink`)', () => {
    const defects = Object.entries(tallyOfCi().examples).filter(([group]) =>
      DEFECTS.some((name) => group.startsWith(name)),
    );
    expect(defects).toEqual([]);
  });

  test('the cases are neither all safe nor all unsafe, and few are too large', () => {
    const { safe, of } = countsOf(tallyOfCi(), 'all/cases');
    expect(safe).toBeGreaterThan(CI_CASES / 4);
    expect(of('refused-unsafe')).toBeGreaterThan(CI_CASES / 4);
    expect(of('too-large')).toBeLessThan(CI_CASES / 100);
  });

  test('at least 94% of the safe plans are Proved', () => {
    const { safe, of } = countsOf(tallyOfCi(), 'all/cases');
    expect(of('proved-safe') / safe).toBeGreaterThanOrEqual(0.94);
  });

  test('odd cases hold no defect either, and far more of them have a dead node', () => {
    const odd = tallyCases(FIRST_CASE.odd, CI_CASES / 4);
    const shareOfDead = (tally) => countsOf(tally, 'feature/dead node').all / countsOf(tally, 'all/cases').all;
    expect(DEFECTS.map((defect) => countsOf(odd, 'all/cases').of(defect))).toEqual([0, 0]);
    expect(shareOfDead(odd)).toBeGreaterThan(3 * shareOfDead(tallyOfCi()));
  });

  test('shards add up to the whole', () => {
    expect(mergeTallies([tallyCases(0, 40), tallyCases(40, 60)])).toEqual(tallyCases(0, 100));
  });
});

test.for(fixtureNames())('fixture %s', (name) => {
  const { oracle, ...testCase } = readFixture(name);
  const comparison = examine(testCase);
  expect(comparison.found).toBe(oracle);
  expect(DEFECTS, comparison.describe()).not.toContain(comparison.outcome);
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
