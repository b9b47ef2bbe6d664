import { budget, cordon, deployment, drain, maintain, nodes, uncordon, wait } from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { compareLarge, defectsOf } from '../src/comparison/large.js';
import { build, caseNumber } from '../src/generator/cases.js';
import { seededDice } from '../src/generator/dice.js';
import { adversaryOf } from '../src/generator/large/adversary.js';
import { explore } from '../src/oracle/explore.js';
import { runOnce } from '../src/oracle/runner.js';

const run = (tactic, built) => runOnce(built, (model) => adversaryOf(tactic, seededDice(1), model));

test('no hostile run of a long plan breaks a Proved', { timeout: 900_000 }, () => {
  const results = Array.from({ length: Number(process.env.HOSTILE_CASES ?? 24) }, (_, seed) => compareLarge(seed));
  expect(results.filter(({ defect }) => defect)).toEqual([]);
  // The kernel turns to its summary once 200 pods have moved.
  const long = results.filter(({ proved }) => proved && proved.evictions > 200 * proved.runs);
  expect(long.length).toBeGreaterThanOrEqual(8);
});

describe('the adversary', () => {
  const sixty = nodes(60, { cpu: 1000 });
  const web = deployment('team/web', { on: ['n1', 'n25', 'n50'] });
  const upgrade = (pace) =>
    sixty.flatMap(({ name }) => [cordon(name), drain(name, pace), wait(), maintain(name), uncordon(name)]);

  test.for(['chase', 'gather'])('under `%s` brings all pods of a workload to one node', (tactic) => {
    const parts = [...sixty, web];
    expect(run(tactic, build({ parts, steps: upgrade('none') })).breach?.rule).toBe('never-zero');
    expect(run(tactic, build({ parts, steps: upgrade('floors') }))).toMatchObject({
      breach: undefined,
      workloads: [{ readyBefore: 3, lowestReady: 1 }],
    });
  });

  test('shows a `lowestReady` that is too high', () => {
    const parts = [...sixty, web, budget('team/web', { maxUnavailable: 1 })];
    const found = run('chase', build({ parts, steps: upgrade('budgets') }));
    const predicting = (lowestReady) => ({ workloads: [{ object: 'deployment/team/web', lowestReady }] });
    expect(defectsOf(found, predicting(2))).toEqual([]);
    expect(defectsOf(found, predicting(3))).toHaveLength(1);
  });

  test('under `starve` closes each node to a large pod, if there are small pods enough', () => {
    const retire = sixty.slice(0, 30).map(({ name }) => name);
    const steps = [...retire.map(cordon), ...retire.flatMap((name) => [drain(name, 'floors'), wait()])];
    const large = deployment('team/large', { cpu: 950, on: ['n30', 'n60'] });
    const withSmall = (count) => [...sixty, large, deployment('small', { on: retire.slice(0, count) })];
    expect(run('starve', build({ parts: withSmall(29), steps })).breach?.rule).toBe('placement');
    expect(run('starve', build({ parts: withSmall(28), steps })).breach).toBeUndefined();
  });
});

test('a single run is one of those that the search tries', () => {
  let broken = 0;
  for (let seed = 0; seed < 400; seed++) {
    const built = build(caseNumber(seed));
    const [answer, found] = [explore(built), run('random', built)];
    broken += Number(!!found.breach);
    if (answer.found === 'safe') expect(defectsOf(found, answer), `case ${seed}`).toEqual([]);
  }
  expect(broken).toBeGreaterThan(100);
});
