import { describe } from 'vitest';
import {
  ANY_DOWNTIME,
  autoscaler,
  barePod,
  budget,
  can,
  cordon,
  deleted,
  deployment,
  drain,
  empty,
  leavesOpen,
  maintain,
  NO_NODE,
  nodes,
  only,
  proves,
  refusedBy,
  refuses,
  refutes,
  roll,
  scale,
  uncordon,
  unknown,
  WEB,
  wait,
  web,
  webhook,
} from '../support.js';

const onlyN1 = { nodeSelector: { 'kubernetes.io/hostname': 'n1' } };
const barred = refusedBy({ selector: 1, cordoned: 1 });
const shop = (options = {}, ...more) => [nodes(3), web(['n1', 'n2'], options), ...more];

describe('a webhook whose backend is autoscaled', () => {
  const notItself = { namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'shop' } } };
  refuses(
    'a wait for a pod that it must admit, if it is down at its lowest count',
    [
      nodes(2),
      deployment('system/gate', { on: ['n1', 'n2'], ...only('n1') }),
      autoscaler('system/gate', { min: 1, max: 2 }),
      webhook('gate', notItself),
      web(['n1']),
    ],
    [cordon('n1'), drain('n1'), wait('web'), uncordon('n1'), wait()],
    'no-node',
    ANY_DOWNTIME,
  );
});

describe('the backend of a webhook that admits new pods', () => {
  const notItself = { namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'shop' } } };
  const gated = (backend) => [
    nodes(2),
    backend,
    webhook('gate', notItself),
    web(['n1', 'n1']),
    budget('web', { minAvailable: 1 }),
  ];
  const steps = [cordon('n1'), drain('n1', 'budgets'), maintain('n1'), uncordon('n1'), wait()];
  const mayStop = { policy: { allowDowntime: ['system/gate'] } };
  proves('a paced drain that it comes back during', gated(deployment('system/gate', { on: ['n1'] })), steps, mayStop);
  refutes(
    'one that it has no node during',
    gated(deployment('system/gate', { on: ['n1'], ...onlyN1 })),
    steps,
    [can(2, NO_NODE, 'deployment/system/gate', barred)],
    mayStop,
  );
  leavesOpen(
    'its eviction if nothing replaces it',
    gated(barePod('system/gate', { on: ['n1'] })),
    steps,
    [unknown(2, 'admission-webhook', 'pod/system/gate', 'gate.example')],
    { accept: [deleted('system/gate')] },
  );
});

describe('the backend of a webhook', () => {
  const GATE = 'deployment/system/gate';
  const gate = (on, fields) => shop({}, deployment('system/gate', { on }), webhook('gate', fields));
  const down = (step) => [unknown(step, 'admission-webhook', GATE, 'gate.example')];
  const notItself = { namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'shop' } } };
  const stopping = { policy: { allowScaleToZero: ['*'] } };
  leavesOpen('its downtime, if it must admit its own pod', gate(['n1']), empty('n1'), down(2), ANY_DOWNTIME);
  proves('it if it need not', gate(['n1'], notItself), empty('n1'), ANY_DOWNTIME);
  proves('it if a failure is ignored', gate(['n1'], { failurePolicy: 'Ignore' }), empty('n1'), ANY_DOWNTIME);
  proves('a drain that leaves it a pod', gate(['n1', 'n2']), empty('n1'));
  leavesOpen('its scale to zero', gate(['n1'], notItself), [scale('system/gate', 0)], down(1), stopping);

  const allBut = (app) => ({
    objectSelector: { matchExpressions: [{ key: 'app', operator: 'NotIn', values: [app] }] },
  });
  const two = (on) => [
    ...gate(['n1'], allBut('gate')),
    deployment('system/mesh', { on }),
    webhook('mesh', allBut('mesh')),
  ];
  leavesOpen(
    'the downtime of two that admit each other',
    two(['n1']),
    empty('n1'),
    [...down(2), unknown(2, 'admission-webhook', 'deployment/system/mesh', 'mesh.example')],
    ANY_DOWNTIME,
  );
  proves('that of one of them', two(['n2']), empty('n1'), ANY_DOWNTIME);
});

describe('a webhook that decides on evictions', () => {
  const rules = [{ apiGroups: [''], operations: ['CREATE'], resources: ['pods/eviction'] }];
  const guarded = shop({}, webhook('gate', { rules, failurePolicy: 'Ignore' }));
  leavesOpen('a drain', guarded, empty('n1'), [unknown(2, 'eviction-webhook', WEB, 'gate.example')]);
  proves('a drain that finds no pod', guarded, empty('n3'));
  proves('a rollout', guarded, roll);
});
