import * as b from '@planproof/testkit';
import { expect, test } from 'vitest';
import { lab, useLab } from '../../../packages/executor/test/support.js';
import { upgradeOnBusyDay } from '../src/upgrades/busy.js';

useLab();

test('a dozen nodes, with deploys, a crash-looping pod, a replaced node and a kill of the executor on the way', async () => {
  const names = Array.from({ length: 12 }, (_, index) => `n${index + 1}`);
  const spread = (count, from) => Array.from({ length: count }, (_, index) => names[(from + 5 * index) % 12]);
  await lab.load(
    b.cluster(
      b.nodes(12),
      names.map((node, index) => b.deployment(`lone${index}`, { on: [node] })),
      [0, 1, 2, 3].flatMap((index) => [
        b.deployment(`web${index}`, { on: spread(3, index) }),
        b.budget(`web${index}`, { minAvailable: 2 }),
      ]),
      b.statefulSet('db', { on: spread(3, 7) }),
      b.budget('db', { maxUnavailable: 1 }),
      b.deployment('broken', { on: ['n6'] }),
      b.daemonSet('logs', { on: names }),
    ),
    { startMs: 100 },
  );
  const day = await upgradeOnBusyDay(lab, {
    flags: [...names, '--parallel', '4'],
    maintainSeconds: 1,
    deployed: ['web0', 'lone3', 'web2', 'lone8'].map((name) => `deployment/shop/${name}`),
    crashing: 'deployment/shop/broken',
  });
  expect(day.result.stop).toBeUndefined();
  expect(day.calls.toSorted()).toEqual(names.toSorted());
  expect(day).toMatchObject({ down: [], brokenBudgets: [], changed: [] });
  expect(day.deploys).toBeGreaterThan(1);
  const { upgrade, validation } = day.result;
  expect(upgrade.replacements).toEqual({ [day.replaced]: `${day.replaced}-new` });
  const widths = upgrade.waves.map(({ nodes }) => nodes.length);
  expect([widths[0], Math.max(...widths)]).toEqual([1, 4]);
  expect(validation.auditLog.confirmed).toBeGreaterThan(24);
  expect(day.stderr).toMatch(/\[n\d+\] working[\s\S]*Wave \d+: n\d+.* \(\d+ of 12 nodes done/);
}, 300_000);
