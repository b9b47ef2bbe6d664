import { describe } from 'vitest';
import {
  ANY_DOWNTIME,
  api,
  BELOW,
  barePod,
  budget,
  can,
  cordon,
  DB,
  does,
  downtime,
  drain,
  empty,
  maintain,
  node,
  nodes,
  OPERATOR,
  pending,
  proves,
  refutes,
  replicaSet,
  scale,
  short,
  sick,
  statefulSet,
  uncordon,
  upgrade,
  WEB,
  WEB_BUDGET,
  wait,
  web,
  ZERO,
} from '../support.js';

const bothAtOnce = (pace = undefined) => [cordon('n1'), cordon('n2'), drain('n1', pace), drain('n2', pace), wait()];

describe('a drain', () => {
  const shop = [nodes(3), web(['n1', 'n2']), budget('web', { minAvailable: 1 })];
  refutes('two drains with no wait between them', shop, bothAtOnce(), [
    does(4, BELOW, WEB_BUDGET, short(1, 0, { causedBy: 3 })),
    does(4, ZERO, WEB, { causedBy: 3 }),
  ]);
  proves('them with a wait', shop, [cordon('n2'), ...empty('n1'), drain('n2'), wait()]);
  proves('them at the pace of the budget', shop, bothAtOnce('budgets'));
  refutes('them at that pace with no budget', [nodes(3), web(['n1', 'n2'])], bothAtOnce('budgets'), [
    can(4, ZERO, WEB, { causedBy: 3 }),
  ]);
  proves('them at the pace of floors', [nodes(3), web(['n1', 'n2'])], bothAtOnce('floors'));
  refutes(
    'a second drain that can find both pods',
    shop,
    [...empty('n1'), ...empty('n2')],
    [can(5, BELOW, WEB_BUDGET, short(1, 0)), can(5, ZERO, WEB)],
  );
  refutes(
    'two drains with maintenance between them, in which a pod can come back',
    [nodes(3), web(['n1', 'n2'])],
    [cordon('n1'), cordon('n2'), drain('n1'), maintain('n1'), drain('n2'), wait()],
    [can(5, ZERO, WEB, { causedBy: 3 })],
  );
  refutes(
    'them with a paced drain of other pods between them',
    [nodes(4), web(['n1', 'n2']), api(['n3', 'n3'])],
    [cordon('n1'), cordon('n2'), cordon('n3'), drain('n1'), drain('n3', 'floors'), drain('n2'), wait()],
    [can(6, ZERO, WEB, { causedBy: 4 })],
  );

  for (const [name, options] of [
    ['anti-affinity', { apart: [{ by: 'node' }] }],
    ['a host port', { hostPort: 80 }],
    ['an even spread', { spread: [{ by: 'node' }] }],
    ['their size', { cpu: 2001 }],
  ])
    proves(
      `an upgrade of pods that ${name} keeps apart`,
      [nodes(3), web(['n1', 'n2'], options)],
      upgrade(['n1', 'n2', 'n3']),
    );
  refutes('one of pods that just fit together', [nodes(3), web(['n1', 'n2'], { cpu: 2000 })], upgrade(['n1', 'n2']), [
    can(6, ZERO, WEB),
  ]);
  refutes(
    'one of pods that a skew of two lets meet',
    [nodes(3), web(['n1', 'n2'], { spread: [{ by: 'node', maxSkew: 2 }] })],
    upgrade(['n1', 'n2', 'n3']),
    [can(6, ZERO, WEB)],
  );
  refutes(
    'one where a node lacks the key that keeps them apart',
    [node('n1', { zone: 'a' }), node('n2', { zone: 'b' }), node('n3'), web(['n1', 'n2'], { apart: [{ by: 'zone' }] })],
    upgrade(['n1', 'n2', 'n3']),
    [can(10, ZERO, WEB)],
  );
  refutes(
    'one of pods that are kept from other pods only',
    [nodes(5), web(['n1', 'n2'], { apart: [{ app: 'api', by: 'node' }] }), api(['n4'])],
    [cordon('n2'), ...empty('n1'), drain('n2'), wait(), ...empty('n3')],
    [can(8, ZERO, WEB)],
  );
  refutes(
    'a drain of pods that break their anti-affinity now',
    [nodes(3), web(['n1', 'n1'], { apart: [{ by: 'node' }] })],
    empty('n1'),
    [does(2, ZERO, WEB)],
  );
  refutes(
    'a drain of a node that was opened while pods still looked for one',
    [nodes(2), node('n3', { cordoned: true }), web(['n1'])],
    [scale('web', 2), wait(), cordon('n1'), drain('n1', 'floors'), uncordon('n3'), wait(), ...upgrade(['n3'])],
    [can(8, ZERO, WEB)],
  );
  proves(
    'it if the node was opened after the wait',
    [nodes(2), node('n3', { cordoned: true }), web(['n1'])],
    [scale('web', 2), wait(), ...empty('n1', 'floors'), uncordon('n3'), ...upgrade(['n3'])],
  );

  const five = (options) => [nodes(2), web(['n1', 'n1', 'n2', 'n2', 'n2']), budget('web', options)];
  for (const options of [
    { minAvailable: 3 },
    { minAvailable: '60%' },
    { maxUnavailable: 2 },
    { maxUnavailable: '21%' },
  ])
    proves(`the loss of two pods in five under ${JSON.stringify(options)}`, five(options), empty('n1'));
  for (const options of [
    { minAvailable: 4 },
    { minAvailable: '61%' },
    { maxUnavailable: 1 },
    { maxUnavailable: '20%' },
  ])
    refutes(`the loss of two pods in five under ${JSON.stringify(options)}`, five(options), empty('n1'), [
      does(2, BELOW, WEB_BUDGET, short(4, 3)),
    ]);
  refutes('a loss under a budget that is short already', five({ minAvailable: 9 }), empty('n1'), [
    does(2, BELOW, WEB_BUDGET, short(9, 3)),
  ]);
  refutes(
    'it whatever downtime is allowed',
    five({ minAvailable: 4 }),
    empty('n1'),
    [does(2, BELOW, WEB_BUDGET, short(4, 3))],
    { ...ANY_DOWNTIME, accept: [downtime('web')] },
  );
  refutes('the loss of the only ready pod', [nodes(2), web(['n1', sick('n2')])], empty('n1'), [does(2, ZERO, WEB)]);
  refutes('it beside a pending pod, which can start first', [nodes(2), web(['n1', pending()])], empty('n1'), [
    can(2, ZERO, WEB),
  ]);
  proves('the loss of a sick pod', [nodes(2), web([sick('n1')])], empty('n1'));
  refutes('the loss of a lone ReplicaSet pod', [nodes(2), replicaSet('web', { on: ['n1'] })], empty('n1'), [
    does(2, ZERO, 'replicaset/shop/web'),
  ]);
  refutes('the loss of a lone StatefulSet pod', [nodes(2), statefulSet('db', { on: ['n1'] })], empty('n1'), [
    does(2, ZERO, DB),
  ]);
  refutes(
    'a drain before added pods are awaited',
    [nodes(2), web(['n1'])],
    [cordon('n1'), scale('web', 2), drain('n1'), wait()],
    [can(3, ZERO, WEB, { causedBy: 2 })],
  );
  proves(
    'it after they are',
    [nodes(2), web(['n1'])],
    [cordon('n1'), scale('web', 2), wait(), drain('n1'), wait(), scale('web', 1)],
  );
  refutes(
    'it if they were added before the cordon',
    [nodes(2), web(['n1'])],
    [scale('web', 2), wait(), ...empty('n1')],
    [can(4, ZERO, WEB)],
  );

  refutes(
    'the loss of a ready pod beside a sick one',
    [nodes(2), web(['n1', sick('n1'), 'n2']), budget('web', { minAvailable: 2 })],
    empty('n1'),
    [can(2, BELOW, WEB_BUDGET, short(2, 1))],
  );
});

describe('excuses', () => {
  const lone = [nodes(2), web(['n1'])];
  const accept = [downtime('web')];
  const goesDown = [does(2, ZERO, WEB)];
  refutes('downtime by default', lone, empty('n1'), goesDown);
  proves('downtime in the goal', lone, empty('n1'), { accept });
  proves('downtime in the policy', lone, empty('n1'), { policy: { allowDowntime: ['shop/w*'] } });
  proves('it for a protected workload too', lone, empty('n1'), {
    policy: { allowDowntime: ['*'], protectedWorkloads: ['*'] },
  });
  refutes('downtime that is meant for another', [...lone, api(['n2'])], empty('n1'), goesDown, {
    accept: [downtime('api')],
    policy: { allowDowntime: ['shop/api'] },
  });
  refutes('downtime under allowScaleToZero', lone, empty('n1'), goesDown, { policy: { allowScaleToZero: ['*'] } });
  refutes('downtime in the goal for a protected workload', lone, empty('n1'), goesDown, {
    accept,
    policy: { protectedWorkloads: ['shop/web'] },
  });
  refutes('any downtime of a critical workload', lone, empty('n1'), goesDown, {
    accept,
    policy: { allowDowntime: ['*'], criticalWorkloads: ['shop/web'] },
  });

  const stop = [scale('web', 0)];
  const stops = [does(1, 'never-zero: scale-to-zero', WEB)];
  refutes('a scale to zero by default', lone, stop, stops);
  refutes('it under allowDowntime', lone, stop, stops, ANY_DOWNTIME);
  proves('it under allowScaleToZero', lone, stop, { policy: { allowScaleToZero: ['shop/web'] } });
  proves('it with downtime in the goal', lone, stop, { accept });
  refutes('it for a critical workload', lone, stop, stops, {
    accept,
    policy: { allowScaleToZero: ['*'], criticalWorkloads: ['*'] },
  });
  refutes(
    'it under a budget',
    [...lone, budget('web', { minAvailable: 1 })],
    stop,
    [does(1, BELOW, WEB_BUDGET, short(1, 0))],
    { accept },
  );

  const operated = [nodes(2), barePod('pg', { on: ['n1'], owner: OPERATOR })];
  const assume = { recreated: ['Cluster'] };
  proves('downtime of the pod of an operator', operated, empty('n1'), { policy: { assume } });
  refutes('it if that is critical', operated, empty('n1'), [can(2, ZERO, 'cluster/shop/pg')], {
    policy: { assume, criticalWorkloads: ['shop/pg'] },
  });
});
