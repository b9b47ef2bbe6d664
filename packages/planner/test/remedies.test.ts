import { check } from '@planproof/kernel';
import { checkReport, lintReport, renderText } from '@planproof/report';
import { toSnapshot } from '@planproof/snapshot';
import * as b from '@planproof/testkit';
import { expect, it } from 'vitest';
import { vocabulary } from '../../report/test/vocabulary.js';
import { remediesFor } from '../src/remedies.js';

/** The lines under the first failure of the report. */
function adviceFor(parts, steps, { policy = {}, isScript = false } = {}) {
  const objects = b.cluster(...parts);
  const input = { snapshot: toSnapshot(objects), plan: b.plan(objects, steps), policy };
  const verdict = check(input);
  const report = checkReport({ ...input, verdict, remedies: remediesFor(input, verdict, isScript) });
  expect(lintReport(report, vocabulary)).toEqual([]);
  return renderText(report).split('\n  - ')[1].split('\n\n')[0].split('\n').slice(1).join('\n');
}

const web = (on, options = {}) => b.deployment('web', { on, ...options });
const empty = (node, pace = undefined) => [b.cordon(node), b.drain(node, pace), b.wait()];
const leader = { node: 'n1', raw: { metadata: { labels: { role: 'leader' } } } };
const leaderBudget = b.budget('db', {
  minAvailable: 1,
  raw: { spec: { selector: { matchLabels: { role: 'leader' } } } },
});

it('advises a wait, and nothing else, where a wait is enough', () => {
  const steps = [b.cordon('n1'), b.cordon('n2'), b.drain('n1'), b.drain('n2'), b.wait()];
  expect(adviceFor([b.nodes(3), web(['n1', 'n2'])], steps).trim()).toBe(
    'The pods that step 3 stops can still be down. Add a `wait` step after it.',
  );
});

it('advises replicas where they open a budget, and no budget that keeps no pod', () => {
  const advice = adviceFor([b.nodes(3), web(['n1']), b.budget('web', { minAvailable: 1 })], empty('n1', 'budgets'));
  expect(advice).toContain('at least 2 replicas');
  expect(advice).not.toContain('minAvailable');
});

it('advises no replicas for a budget on the leader', () => {
  const advice = adviceFor(
    [b.nodes(4), b.statefulSet('db', { on: [leader, 'n2', 'n3'] }), leaderBudget],
    empty('n1', 'budgets'),
  );
  expect(advice).toContain('handover: [shop/db]');
  expect(advice).not.toMatch(/replica|minAvailable/);
});

it('advises no replica that has no node, and no downtime of a critical workload', () => {
  const parts = [b.nodes(2), web(['n1'], { apart: [{ by: 'node' }] })];
  expect(adviceFor(parts, empty('n1'))).toMatch(/^ *Add `\{deployment: shop\/web, field: downtime.*agree first.$/);
  expect(adviceFor(parts, empty('n1'), { policy: { criticalWorkloads: ['shop/web'] } })).toContain('none alone');
});

it('gives a script a line for the policy, since it has no goal', () => {
  expect(adviceFor([b.nodes(2), web(['n1'])], empty('n1'), { isScript: true })).toContain('allowDowntime: [shop/web]');
});

it('advises the repair of the pod that has spent a budget', () => {
  const parts = [b.nodes(3), web(['n1', 'n2', b.sick('n3')]), b.budget('web', { maxUnavailable: 1 })];
  expect(adviceFor(parts, empty('n1', 'budgets'))).toContain('Repair the pods of Deployment "shop/web"');
});

it('advises maxUnavailable or a node for a surge pod, but not past a budget', () => {
  const parts = [b.nodes(3), web(['n1', 'n2', 'n3'], { apart: [{ by: 'node' }] })];
  const steps = [b.restart('web'), b.wait()];
  expect(adviceFor(parts, steps)).toMatch(/maxUnavailable: 1.*\n *Or: Add 1 node like "n1"/);
  expect(adviceFor([...parts, b.budget('web', { minAvailable: 3 })], steps)).not.toContain('maxUnavailable');
});

it('tries only the start of a long plan', () => {
  const names = Array.from({ length: 40 }, (_, index) => `n${index + 1}`);
  const steps = names.flatMap((node) => [...empty(node), b.uncordon(node)]);
  expect(adviceFor([b.nodes(40), web(['n1', 'n2'])], steps)).toContain('`pace: floors`');
});
