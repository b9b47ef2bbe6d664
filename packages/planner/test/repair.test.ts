import { toSnapshot } from '@planproof/snapshot';
import {
  budget,
  cluster,
  cordon,
  deployment,
  drain,
  maintain,
  nodes,
  plan,
  restart,
  scale,
  setImage,
  uncordon,
  wait,
} from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { repair } from '../src/index.js';
import { brief, vetted } from './support.js';

const web = (on, options = {}) => deployment('web', { on, ...options });
const SPREAD = [nodes(3), web(['n1', 'n2'])];
const DRAIN = [cordon('n1'), drain('n1'), wait()];

/** The goal is that of `meant`, where it is given. */
function repaired(parts, steps, { meant = steps, policy, acceptDataLoss, ...fields } = {}) {
  const objects = cluster(...parts);
  const input = { snapshot: toSnapshot(objects), plan: { ...plan(objects, meant, fields), steps }, policy };
  const proposal = vetted(repair({ ...input, acceptDataLoss }), input);
  if (proposal.plan) expect(proposal.plan.goal).toEqual(input.plan.goal);
  return proposal;
}

const told = ({ edits }) =>
  edits.map(({ step, before, after }) => `${!before ? '+' : after ? '~' : '-'}${step} ${brief([after ?? before])}`);

describe('the smallest edit', () => {
  test.for([
    ['nothing, for a Proved plan', SPREAD, DRAIN, {}, []],
    ['a cordon', SPREAD, [drain('n1'), wait()], { meant: DRAIN }, ['+1 cordon n1']],
    ['a last wait', SPREAD, [cordon('n1'), drain('n1')], {}, ['+3 wait']],
    [
      'a wait between two drains',
      SPREAD,
      [cordon('n1'), cordon('n2'), drain('n1'), drain('n2'), wait()],
      {},
      ['+4 wait'],
    ],
    ['a pace', [nodes(2), web(['n1', 'n1']), budget('web', { minAvailable: 1 })], DRAIN, {}, ['~2 drain n1']],
    [
      'leave to delete data',
      [nodes(2), web(['n1', 'n2'], { emptyDir: 'cache' })],
      DRAIN,
      { acceptDataLoss: true },
      ['~2 drain n1'],
    ],
    [
      'a temporary replica',
      [nodes(2), web(['n1'])],
      DRAIN,
      {},
      ['+2 scale shop/web 2', '+3 wait', '+6 scale shop/web 1'],
    ],
    ['a wait for more', SPREAD, [cordon('n1'), drain('n1'), { op: 'wait', deployments: [] }], {}, ['+4 wait']],
    [
      'a step that the goal does not ask for',
      SPREAD,
      [...DRAIN, restart('web'), wait()],
      { meant: DRAIN },
      ['-4 rollout-restart shop/web'],
    ],
    ['a step that the goal asks for', SPREAD, DRAIN, { meant: [...DRAIN, scale('web', 3)] }, ['+3 scale shop/web 3']],
    [
      'the count that the goal asks for',
      SPREAD,
      [scale('web', 5), wait()],
      { meant: [scale('web', 3)] },
      ['~1 scale shop/web 3'],
    ],
    ['a node that stays cordoned', SPREAD, DRAIN, { meant: [...DRAIN, uncordon('n1')] }, ['+4 uncordon n1']],
    ['a shorter wait', SPREAD, DRAIN, { policy: { limits: { maxWaitSeconds: 60 } } }, ['~3 wait']],
    [
      'a drain before maintenance',
      SPREAD,
      [cordon('n1'), maintain('n1'), uncordon('n1'), wait()],
      { meant: [drain('n1'), maintain('n1')] },
      ['+2 drain n1'],
    ],
  ])('%s', ([, parts, steps, options, edits]) => {
    expect(told(repaired(parts, steps, options))).toEqual(edits);
  });

  test('never deletes data with nobody asked', () => {
    const { blockers } = repaired([nodes(3), web(['n1', 'n2'], { emptyDir: 'keys' })], DRAIN);
    expect(blockers).toMatchObject([{ reason: 'empty-dir' }]);
    expect(blockers[0].lifts).toContainEqual({ change: 'accept-data-loss', harms: true });
  });

  test('a long plan that never waits gets one change for each node', () => {
    const names = nodes(30).map(({ name }) => name);
    const steps = [...names.flatMap((name) => [cordon(name), drain(name), maintain(name), uncordon(name)]), wait()];
    const { edits } = repaired([nodes(30), web(['n1', 'n2'], { apart: [{ by: 'node' }] })], steps);
    expect(edits.length).toBeLessThanOrEqual(30);
  });
});

describe('what a repair keeps', () => {
  const holds = { node: 'n1', field: 'unschedulable', equals: true };

  test('assertions, metadata and the rollback', () => {
    const fields = { metadata: { name: 'mine', ticket: 'OPS-1' }, rationale: 'why', rollback: [uncordon('n1')] };
    const asserted = { ...drain('n1'), pre: [holds] };
    expect(repaired(SPREAD, [cordon('n1'), asserted], fields).plan).toMatchObject({
      ...fields,
      steps: [cordon('n1'), asserted, wait()],
    });
  });

  test('an assertion that is false is a blocker, never dropped', () => {
    const { result, blockers } = repaired(SPREAD, [{ ...cordon('n1'), pre: [holds] }, drain('n1')]);
    expect(result).toBe('No plan');
    expect(blockers).toMatchObject([{ reason: 'pre-fails', step: 1 }]);
  });

  test('so is the snapshot that the plan names', () => {
    expect(repaired(SPREAD, DRAIN, { snapshot: 'sha256:0' }).blockers).toMatchObject([{ reason: 'snapshot-differs' }]);
  });

  test('the goal: a workload that needs downtime is a blocker', () => {
    const { blockers } = repaired([nodes(2), web(['n1'], { recreate: true })], DRAIN);
    expect(blockers[0].lifts).toContainEqual({
      change: 'goal',
      line: '{deployment: shop/web, field: downtime, to: true}',
      harms: true,
    });
  });

  test.for([
    ['is wrong', { rollback: [wait()] }],
    ['is missing, and the policy needs one', { policy: { limits: { requireRollback: true } } }],
  ])('a rollback that %s is written anew', ([, options]) => {
    const { plan: mended, edits } = repaired(SPREAD, [setImage('web', 'web:2'), wait()], options);
    expect(brief(mended.rollback)).toEqual(['set-image shop/web registry.example/web:1', 'wait']);
    expect(edits.map(({ inRollback }) => inRollback)).not.toContain(undefined);
  });
});
