import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readObjects } from '@planproof/input';
import { check } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
import { describe, expect, onTestFinished, test } from 'vitest';
import { generateCluster } from '../src/bench/clusters.js';
import { nodeNamesOf } from '../src/bench/fleet.js';
import { Inputs } from '../src/bench/inputs.js';
import { node, runOnce, TIME_LIMIT_MS, withPeakMemory } from '../src/bench/measure.js';
import { upgrade } from '../src/bench/plans.js';
import { isMissed, tableOf } from '../src/bench/row.js';

describe('generated clusters', { timeout: 120_000 }, () => {
  test.for([{}, { irregular: true }])('are lawful, at rest and well filled: %o', (make) => {
    const { nodes, workloads, shapes, resources } = toSnapshot(generateCluster({ nodes: 100, ...make }));
    const pods = workloads.flatMap(({ groups }) => groups.flatMap((group) => group.pods));
    const free = nodes.map(({ allocatable }) => [...allocatable]);
    for (const pod of pods) for (const r of resources.keys()) free[pod.node][r] -= shapes[pod.shape].requests[r];
    const cpuOf = (vectors) => vectors.reduce((sum, vector) => sum + vector[resources.indexOf('cpu')], 0);

    expect(Math.round(pods.length / 100)).toBe(30);
    expect(Math.min(...free.flat())).toBeGreaterThanOrEqual(0);
    expect(cpuOf(free) / cpuOf(nodes.map(({ allocatable }) => allocatable))).toBeLessThan(0.45);
    expect(workloads.filter(({ unknown }) => unknown)).toEqual([]);
    expect(new Set(shapes.flatMap(({ conflicts }) => conflicts.map(({ obeyed }) => obeyed)))).toEqual(new Set([true]));
  });

  test('have pods of about 4 kB when fat', () => {
    const pods = [...generateCluster({ nodes: 10, fat: true })].filter(({ kind }) => kind === 'Pod');
    expect(JSON.stringify(pods).length / pods.length).toBeGreaterThan(4000);
  });

  test('can be upgraded', () => {
    const plan = upgrade(nodeNamesOf(60));
    expect(plan.steps.filter(({ op }) => op === 'drain')).toHaveLength(60);
    expect(check({ snapshot: toSnapshot(generateCluster({ nodes: 60 })), plan }).result).toBe('Proved');
  });

  test.for(['lines', 'yaml'])('are the same objects in the layout %s', async (layout) => {
    const inputs = new Inputs(mkdtempSync(join(tmpdir(), 'bench-')));
    onTestFinished(() => rmSync(inputs.folder, { recursive: true }));
    const objects = [];
    await readObjects(inputs.dump({ nodes: 4 }, layout), {}, { visit: (object) => objects.push(object) });
    expect(objects).toEqual([...generateCluster({ nodes: 4 })]);
  });
});

describe('a measurement', { timeout: 120_000 }, () => {
  test('has the outcome and the peak memory', async () => {
    const call = withPeakMemory(node('-e', 'Buffer.alloc(2e8, 1); console.log("Refuted"); process.exitCode = 1'));
    const { outcome, megabytes } = await runOnce({ ...call, outcome: /Proved|Refuted/ });
    expect([outcome, megabytes > 200]).toEqual(['Refuted', true]);
  });

  test.for([
    ['fails', node('-e', 'process.exit(3)')],
    ['prints no outcome', { ...node('-e', '0'), outcome: /Proved/ }],
  ])('is an error if the process %s', async ([, call]) => {
    await expect(runOnce(call)).rejects.toThrow('failed');
  });
});

test('a row that did not run is marked as missed', () => {
  expect(tableOf([{ row: { name: 'r', work: 'w', target: { ratio: 4 } } }])).toContain(
    'did not run |  |  | ≤ 4 | **missed**',
  );
});

test.for([
  ['within each target', {}, false],
  ['too slow', { ms: 401 }, true],
  ['too large', { megabytes: 1501 }, true],
  ['with no figure for memory', { megabytes: undefined }, true],
  ['with another verdict', { outcome: 'Unknown' }, true],
  ['stopped', { ms: TIME_LIMIT_MS }, true],
])('a result that is %s', ([, change, missed]) => {
  const result = {
    row: { name: 'r', work: 'w', against: 'parse', target: { ratio: 4, megabytes: 1500, outcome: 'Proved' } },
    ours: { ms: 400, megabytes: 1500, outcome: 'Proved', ...change },
    baseline: { ms: 100, outcome: '' },
  };
  expect(isMissed(result)).toBe(missed);
  expect(tableOf([result])).toContain(missed ? '| **missed** |' : '| met |');
});
