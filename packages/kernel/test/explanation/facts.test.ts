// Each test of `certain`, beside the change that takes its premise away.
import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  api,
  autoscaler,
  budget,
  cordon,
  DB,
  db,
  drain,
  empty,
  job,
  node,
  nodes,
  pending,
  quota,
  restart,
  roll,
  scale,
  setImage,
  sick,
  uncordon,
  verdictOf,
  wait,
  web,
} from '../support.js';

const table = (reason, rows) =>
  describe(reason, () => {
    for (const [certain, name, parts, steps, options] of rows) {
      it(`is ${certain ? 'certain' : 'possible'} ${name}`, () => {
        const { failures } = verdictOf(parts, steps, options);
        expect(failures.find((failure) => failure.reason === reason)?.certain).toBe(certain);
      });
    }
  });

const two = ['n1', 'n2'];
const asserts = (step, assertion) => ({ ...step, pre: [assertion] });
const noPodOnN1 = asserts(wait(), { node: 'n1', field: 'podsOnNode', equals: 0 });
const wantsFive = asserts(cordon('n3'), { deployment: 'shop/web', field: 'replicas', equals: 5 });

table('pre-fails', [
  [true, 'of pods that no step moves', [nodes(3), web(two)], [cordon('n2'), uncordon('n2'), cordon('n3'), noPodOnN1]],
  [false, 'once a step moves any', [nodes(3), web(two)], [...empty('n2'), noPodOnN1]],
  [false, 'beside a Pending pod', [nodes(3), web([pending()])], [cordon('n3'), noPodOnN1]],
  [true, 'of a count', [nodes(3), web(two)], [wantsFive]],
  [false, "of an autoscaler's", [nodes(3), web(two), autoscaler('web', { min: 2, max: 5 })], [wantsFive]],
]);

const report = (on) => [nodes(3), job('report', { on, backoffLimit: 1 })];
table('job-out-of-retries', [
  [true, 'for more pods than retries', report(['n1', 'n1']), empty('n1')],
  [false, 'for a pod that may be chased', report(['n1']), [...empty('n1'), ...empty('n2')]],
]);

const shared = (other) => [nodes(4), db(two), other, budget('all', { apps: ['db', 'api'], minAvailable: 3 })];
table('below-minimum', [
  [true, 'for a rollout beside a member at rest', shared(api(['n3'])), [restart(DB), wait()]],
  [false, 'if that member can gain a pod', shared(api(['n3'])), [restart(DB), scale('api', 2), wait()]],
  [false, 'or has one that is not ready', shared(api(['n3', sick('n4')])), [restart(DB), wait()]],
  [true, 'for a drain beside such a one', shared(api(['n3', sick('n4')])), empty('n1')],
]);

const recreated = [nodes(3), web(two, { recreate: true })];
table('no-ready-pod', [
  [true, 'under Recreate', recreated, roll],
  [true, 'with another change after the wait', recreated, [...roll, setImage('web', 'web:2'), wait()]],
  [false, 'with one before it', recreated, [restart('web'), setImage('web', 'web:2'), wait()]],
  [true, 'for a lone pod, at a pace that no budget sets', [nodes(2), web(['n1'])], empty('n1', 'budgets')],
  [
    true,
    'for two drains with no wait',
    [nodes(3), web(two)],
    [cordon('n1'), cordon('n2'), drain('n1'), drain('n2'), wait()],
  ],
]);

const full = [nodes(2), web(two, { cpu: 3000 })];
table('no-room', [
  [true, 'for a surge pod', full, roll],
  [true, 'for one more', full, [scale('web', 3), wait()]],
  [false, 'after two changes', [nodes(3), web(two, { cpu: 3000 })], [scale('web', 3), wait(), ...roll]],
  [
    false,
    'beside a pod that is not ready',
    [nodes(2), web(['n1', sick('n2')], { cpu: 3000 })],
    [scale('web', 3), wait()],
  ],
]);

const closed = [node('n1'), node('n2', { cordoned: true }), web(['n1'])];
table('no-node', [
  [true, 'while the other node stays cordoned', closed, empty('n1'), ANY_DOWNTIME],
  [true, 'if it opens only after the wait', closed, [...empty('n1'), uncordon('n2')], ANY_DOWNTIME],
  [true, 'if it was open for a time before', closed, [uncordon('n2'), cordon('n2'), ...empty('n1')], ANY_DOWNTIME],
]);

const limited = [nodes(3), web(two), api(['n3']), quota('all', { pods: 3 })];
table('quota-exceeded', [
  [true, 'for the one step that moves pods', limited, roll],
  [false, 'after another', limited, [restart('api'), ...roll]],
]);
