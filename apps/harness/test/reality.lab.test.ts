import { plan, scale, wait } from '@planproof/testkit';
import { type Lab, startLab } from '@planproof/testkit/lab';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { verdictOf } from '../src/comparison/compare.js';
import { acceptanceCluster } from '../src/reality/acceptance.js';
import { labCases } from '../src/reality/generated.js';
import { brokenPromises } from '../src/reality/judge.js';
import { buildScenario, SCENARIOS } from '../src/reality/scenarios.js';
import { runTrial } from '../src/reality/trial.js';

let lab: Lab;
beforeAll(async () => {
  lab = await startLab();
});
afterAll(() => lab?.stop());

describe('scenarios', () => {
  test.for(SCENARIOS)('$name', async (scenario) => {
    const { shows, timing } = scenario;
    const built = buildScenario(scenario);
    const { dump, observed, harms } = await runTrial(lab, built, {
      stuckMs: shows === 'stuck' ? 3000 : 45_000,
      ...timing,
    });
    const verdict = verdictOf({ ...built, objects: dump });
    if (typeof shows === 'number') {
      expect(harms).toEqual([]);
      expect(verdict).toMatchObject({ result: 'Proved' });
      expect(observed.lowestReady['deployment/shop/web']).toBe(shows);
      expect(verdict.workloads[0]?.lowestReady ?? shows).toBe(shows);
    } else {
      expect(harms).toContain(shows);
      expect(verdict.result).not.toBe('Proved');
    }
  });
});

describe('generated plans', () => {
  const cases = labCases(Number(process.env.LAB_CASES ?? 30));
  test.for(cases)('case $seed is no worse than predicted', async (labCase) => {
    const trial = await runTrial(lab, labCase.built, labCase.timing);
    expect(brokenPromises(labCase, trial), JSON.stringify(trial.observed)).toEqual([]);

    const worse = { ...trial, harms: ['stuck'], observed: { lowestReady: {} } };
    const serving = labCase.promised.filter(({ lowestReady }) => lowestReady > 0);
    expect(brokenPromises(labCase, worse).length).toBeGreaterThan(serving.length);
  });
});

test.for([1, 2])(
  'a template may go to exactly the nodes where the real scheduler puts it: cluster %i',
  async (seed) => {
    await lab.load(acceptanceCluster(seed, 25), { startMs: 0 });
    const dump = await lab.dump();
    const namesOf = (wanted) => dump.filter(({ kind }) => kind === wanted).map(({ metadata }) => metadata.name);
    const [nodes, apps] = [namesOf('Node'), namesOf('Deployment')];

    const accepts = (app, node) => {
      const objects = dump.filter(({ kind, metadata }) => kind !== 'Node' || metadata.name === node);
      return verdictOf({ objects, plan: plan(objects, [scale(app, 1), wait()]), policy: {} }).result === 'Proved';
    };
    const predicted = Object.fromEntries(apps.map((app) => [app, nodes.filter((node) => accepts(app, node))]));

    await lab.kubectl(['scale', '-n', 'shop', 'deployment', '--all', `--replicas=${nodes.length}`]);
    const podsOf = (app) => lab.pods.ofWorkload(`deployment/shop/${app}`);
    const isDecided = (pod) =>
      pod.spec.nodeName || pod.status.conditions?.some(({ reason }) => reason === 'Unschedulable');
    await lab.until(() => apps.every((app) => podsOf(app).filter(isDecided).length === nodes.length));
    await lab.rest();
    const placed = Object.fromEntries(
      apps.map((app) => [
        app,
        podsOf(app)
          .flatMap(({ spec }) => spec.nodeName ?? [])
          .sort(),
      ]),
    );

    expect(predicted).toEqual(placed);
    const share = Object.values(placed).flat().length / (nodes.length * apps.length);
    expect(share).toBeGreaterThan(0.1);
    expect(share).toBeLessThan(0.9);
  },
);
