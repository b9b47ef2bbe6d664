import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  autoscaler,
  barePod,
  budget,
  can,
  cordon,
  DB,
  deleted,
  deployment,
  does,
  empty,
  leavesOpen,
  maintain,
  nodes,
  OPERATOR,
  PLAN,
  proves,
  refusedBy,
  refutes,
  restart,
  scale,
  setImage,
  statefulSet,
  unknown,
  verdictOf,
  WEB,
  WEB_BUDGET,
  wait,
  web,
  webhook,
} from './support.js';

const resize = (replicas) => [scale('web', replicas), wait()];
const newImage = [setImage('web', 'web:2'), wait()];
const roll = [restart('web'), wait()];
const shop = (options = {}, ...more) => [nodes(3), web(['n1', 'n2'], options), ...more];
const argo = {
  raw: { metadata: { annotations: { 'argocd.argoproj.io/tracking-id': 'shop:apps/Deployment:shop/web' } } },
};
const paused = { policy: { assume: { gitopsPaused: ['shop/w*'] } } };
const recreated = { policy: { assume: { recreated: ['Cluster'] } } };

describe('a change that another controller can undo', () => {
  const scaled = shop({}, autoscaler('web', { min: 2, max: 3 }));
  leavesOpen('a scale under an autoscaler', scaled, resize(3), [unknown(1, 'autoscaler', WEB, 'web')]);
  proves('a new image under one', scaled, newImage);
  for (const steps of [resize(3), newImage]) {
    leavesOpen(`${steps[0].op} under GitOps`, shop(argo), steps, [unknown(1, 'gitops', WEB, 'Argo CD')]);
    proves(`${steps[0].op} while that is paused`, shop(argo), steps, paused);
    const ownerReferences = [{ ...OPERATOR, name: 'web', controller: true }];
    leavesOpen(
      `${steps[0].op} under an operator`,
      shop({ raw: { metadata: { ownerReferences } } }),
      steps,
      [unknown(1, 'operator', WEB, 'Cluster')],
      paused,
    );
  }
  proves('a restart and a drain under GitOps', shop(argo), [...empty('n1'), ...roll]);
  refutes(
    'a failure beside an unknown',
    shop(argo),
    [scale('web', 3)],
    [can(1, 'settled: not-awaited', WEB, { causedBy: 1 }), unknown(1, 'gitops', WEB, 'Argo CD')],
  );
  leavesOpen(
    'each cause once, at its first step',
    shop(argo),
    [...resize(3), ...newImage],
    [unknown(1, 'gitops', WEB, 'Argo CD')],
  );

  leavesOpen('a scale to the count that an autoscaler has today', scaled, resize(2), [
    unknown(1, 'autoscaler', WEB, 'web'),
  ]);
});

describe('an owner of an unknown kind', () => {
  const pg = (options = {}) => shop({}, barePod('pg', { on: ['n1'], owner: OPERATOR, ...options }));
  const PG = 'cluster/shop/pg';
  leavesOpen('the eviction of its pod', pg(), empty('n1'), [unknown(2, 'unknown-owner', PG, 'Cluster')]);
  proves('it if the policy says that the pod comes back', pg(), empty('n1'), recreated);
  proves('it if the goal gives the pod up', pg({ cpu: 3900 }), [cordon('n3'), ...empty('n1')], {
    accept: [deleted('pg')],
  });
  leavesOpen(
    'it if the goal gives up only one of two',
    pg({ on: ['n1', 'n1'] }),
    empty('n1'),
    [unknown(2, 'unknown-owner', PG, 'Cluster')],
    { accept: [deleted('pg-0')] },
  );
  refutes(
    'a pod that was given up, and comes back to no node',
    pg({ nodeSelector: { disk: 'ssd' } }),
    empty('n1'),
    [does(3, 'placement: no-node', PG, refusedBy({ selector: 3 }))],
    { ...recreated, accept: [deleted('pg')] },
  );
  refutes(
    'a second eviction under a budget that counted on the pod which was given up',
    [...pg({ on: ['n1', 'n3'] }), budget('pg', { minAvailable: 1 })],
    [...empty('n1'), ...empty('n3')],
    [can(5, 'budget: below-minimum', 'budget/shop/pg', { needed: 1, found: 0, related: [PG] })],
    { accept: [deleted('pg-0'), deleted('pg-1')] },
  );
  proves('a drain of another node', pg(), empty('n2'));
});

describe('a pod that the model cannot place', () => {
  for (const [podSpec, trigger, name] of [
    [{ schedulerName: 'volcano' }, 'other-scheduler', 'volcano'],
    [{ resourceClaims: [{ name: 'gpu' }] }, 'resource-claims'],
    [{ schedulingGates: [{ name: 'quota' }] }, 'unmodelled-field', 'schedulingGates'],
    [{ workloadRef: { name: 'gang' } }, 'unmodelled-field', 'workloadRef'],
    [{ volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'files' } }] }, 'volume', 'files'],
  ]) {
    leavesOpen(`its eviction: ${Object.keys(podSpec)}`, shop({ podSpec }), empty('n1'), [
      unknown(2, trigger, WEB, name),
    ]);
    proves(`a drain of another node: ${Object.keys(podSpec)}`, shop({ podSpec }), empty('n3'));
  }
  leavesOpen('a template that names its node', [nodes(2), web(['n1'], { podSpec: { nodeName: 'n1' } })], resize(2), [
    unknown(1, 'unmodelled-field', WEB, 'nodeName'),
  ]);

  const db = [nodes(3), statefulSet('db', { on: ['n1', 'n2'], volumes: 'anywhere' })];
  proves('a scale-up that makes a claim', db, [scale(DB, 3), wait()]);
  leavesOpen(
    'a drain after it, since the new volume can be in any zone',
    db,
    [scale(DB, 3), wait(), ...empty('n3')],
    [unknown(4, 'volume', DB, 'data-db-later ordinal')],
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

describe('the limit of work', () => {
  leavesOpen(
    'a plan that is too large to follow',
    [nodes(1), statefulSet('db', { on: ['n1'] })],
    [scale(DB, 1_000_000), wait()],
    [unknown(1, 'work-limit', PLAN)],
  );
});

describe('assumptions', () => {
  const policy = { assume: { recreated: ['*'], handover: ['*'], elasticNodes: ['*'], gitopsPaused: ['*'] } };
  const moving = ['cordon-is-seen', 'pods-become-ready'];
  it.each([
    ['a wait', shop(), [wait()], []],
    ['a cordon', shop(), [cordon('n1')], ['cordon-is-seen']],
    ['maintenance', shop(), [cordon('n3'), maintain('n3')], ['cordon-is-seen', 'node-comes-back']],
    ['a scale-down', shop(), [scale('web', 1)], []],
    ['a drain', shop(), empty('n1'), moving],
    [
      'an autoscaler',
      shop({}, autoscaler('web', { min: 2, max: 3 })),
      empty('n1'),
      [...moving, `autoscaler-holds ${WEB}`],
    ],
    [
      'an operator',
      shop({}, barePod('pg', { on: ['n1'], owner: OPERATOR })),
      empty('n1'),
      [...moving, 'recreated Cluster'],
    ],
    ['a handover', shop({}, budget('web', { minAvailable: 2 })), empty('n1'), [...moving, `handover ${WEB_BUDGET}`]],
    ['a new node', shop({ cpu: 4000 }), resize(4), ['pods-become-ready', `elastic-nodes ${WEB}`]],
    ['a paused GitOps controller', shop(argo), [scale('web', 1)], [`gitops-paused ${WEB}`]],
  ])('are only those that %s needs', (_, parts, steps, needed) => {
    const { result, assumptions } = verdictOf(parts, steps, { policy });
    const expected = [...needed, 'no-node-fails', 'no-other-change'].sort().map((text) => text.split(' '));
    expect({ result, assumptions }).toEqual({
      result: 'Proved',
      assumptions: expected.map(([code, subject]) => ({ code, subject })),
    });
  });
});
