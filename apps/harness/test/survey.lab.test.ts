import { survey } from '@planproof/planner';
import { toSnapshot } from '@planproof/snapshot';
import { budget, cluster, deployment, node, nodes, statefulSet } from '@planproof/testkit';
import { startLab } from '@planproof/testkit/lab';
import { expect, onTestFinished, test } from 'vitest';
import { failDomain, mistakesOf } from '../src/planning/node-failure.js';

test('the loss of a zone takes down and strands what the survey says', async () => {
  const lab = await startLab();
  onTestFinished(() => lab.stop());
  const objects = cluster(
    nodes(2, { zone: 'a' }),
    node('n3', { zone: 'b' }),
    deployment('api', { on: ['n1', 'n3'] }),
    deployment('apart', { on: ['n2', 'n3'], apart: [{ by: 'node' }] }),
    deployment('web', { on: ['n1', 'n2'] }),
    budget('web', { maxUnavailable: 0 }),
    statefulSet('db', { on: ['n1'] }),
  );
  await lab.load(objects);
  const loss = survey({ snapshot: toSnapshot(objects) }).losses.find(({ domain }) => domain === 'zone/a');
  const seen = await failDomain(lab, 'zone/a');

  expect(seen).toEqual({
    down: ['deployment/shop/web', 'statefulset/shop/db'],
    pending: ['deployment/shop/apart'],
    short: ['deployment/shop/apart', 'statefulset/shop/db'],
  });
  expect(loss).toMatchObject({ down: seen.down, stranded: seen.short });
  expect(mistakesOf(loss, seen)).toEqual([]);
  expect(mistakesOf({ down: ['deployment/shop/api', 'statefulset/shop/db'], stranded: seen.pending }, seen)).toEqual([
    'deployment/shop/web went down, and is not in down',
    'deployment/shop/api stayed up, and is in down',
    'statefulset/shop/db did not come back, and is not in stranded',
  ]);
});
