import { describe } from 'vitest';
import {
  API,
  api,
  can,
  cordon,
  does,
  drain,
  empty,
  FIRST,
  NO_STEP,
  node,
  nodes,
  proves,
  refusedBy,
  refutes,
  restart,
  scale,
  setImage,
  settle,
  uncordon,
  WEB,
  wait,
  web,
} from '../support.js';

const shop = [nodes(3), web(['n1', 'n2']), node('spare', { cordoned: true })];

describe('rollback', () => {
  const steps = [...settle(scale('web', 3), setImage('web', 'web:2'), restart('web')), ...empty('n1', 'floors')];
  const undo = [uncordon('n1'), ...settle(setImage('web', FIRST), scale('web', 2))];
  proves('one that puts back each cordon, count and image', shop, steps, { rollback: undo });
  refutes(
    'one that puts back nothing',
    shop,
    steps,
    [
      does(NO_STEP, 'rollback: not-restored', WEB, { field: 'image', name: 'app', needed: FIRST, found: 'web:2' }),
      does(NO_STEP, 'rollback: not-restored', WEB, { field: 'replicas', needed: 2, found: 3 }),
      does(NO_STEP, 'rollback: not-restored', 'node/n1', { field: 'unschedulable', needed: false, found: true }),
    ],
    { rollback: [] },
  );
  for (const [step, object, field] of [
    [cordon('n3'), 'node/n3', 'unschedulable'],
    [restart('web'), WEB, 'restarted'],
    [scale('web', 3), WEB, 'replicas'],
    [drain('spare'), 'node/spare', 'drained'],
  ])
    refutes(
      `one with a ${step.op} of its own`,
      shop,
      [cordon('n1')],
      [does(2, 'rollback: rollback-does-more', object, { field })],
      { rollback: [uncordon('n1'), step, wait()] },
    );
  refutes('one that names what does not exist', shop, [wait()], [does(1, 'rollback: missing-object', 'node/n9')], {
    rollback: [uncordon('n9')],
  });
  refutes(
    'one that does not wait',
    shop,
    settle(scale('web', 1)),
    [can(2, 'rollback: not-awaited', WEB, { causedBy: 2 })],
    { rollback: [wait(), scale('web', 2)] },
  );
  refutes(
    'one that ends at zero',
    [...shop, api([])],
    settle(scale('api', 1)),
    [does(1, 'rollback: scale-to-zero', API)],
    { rollback: [scale('api', 0)] },
  );
  refutes(
    'one whose pods no longer fit',
    [nodes(1), web(['n1', 'n1'], { cpu: 2000 }), api(['n1'], { cpu: 0 })],
    [scale('web', 1), wait(), cordon('n1')],
    [can(2, 'rollback: no-node', WEB, refusedBy({ cordoned: 1 }))],
    { rollback: [scale('web', 2), wait(), uncordon('n1')] },
  );
  refutes(
    'a plan and its rollback for the same rule, each in its place',
    shop,
    settle(scale('web', 3)),
    [does(1, 'protected: workload-protected', WEB), does(1, 'rollback: workload-protected', WEB)],
    { rollback: [scale('web', 2)], policy: { protectedWorkloads: ['*'] } },
  );
});
