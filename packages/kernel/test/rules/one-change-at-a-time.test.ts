import { describe } from 'vitest';
import {
  ANY_DOWNTIME,
  API,
  api,
  BELOW,
  budget,
  can,
  cordon,
  DB,
  does,
  drain,
  empty,
  leavesOpen,
  NO_STEP,
  nodes,
  proves,
  quota,
  refutes,
  resize,
  restart,
  scale,
  setImage,
  short,
  sick,
  statefulSet,
  unknown,
  WEB,
  WEB_BUDGET,
  wait,
  web,
  ZERO,
} from '../support.js';

const roll = (name = 'web') => [restart(name), wait()];
const db = (on, options = {}) => [nodes(3), statefulSet('db', { on, ...options })];

describe('changes that overlap', () => {
  const podSpec = { containers: ['app', 'proxy', 'logs'].map((name) => ({ name, image: `${name}:1` })) };
  const shop = [nodes(2), web(['n1', 'n2'], { podSpec })];
  const set = (container, tag = 2, name = 'web') => ({ ...setImage(name, `${container}:${tag}`), container });
  const overlaps = (step, object = WEB) => [unknown(step, 'overlapping-rollouts', object)];
  leavesOpen('two restarts', shop, [restart('web'), ...roll()], overlaps(2));
  leavesOpen('a scale during a rollout', shop, [restart('web'), ...resize(3)], overlaps(2));
  leavesOpen('a rollout during a scale-down', shop, [scale('web', 1), ...roll()], overlaps(2));
  leavesOpen(
    'it with a scale-up between them',
    shop,
    [...resize(4), scale('web', 2), scale('web', 3), ...roll()],
    overlaps(5),
  );
  proves('a rollout during a scale-up', shop, [scale('web', 3), ...roll()]);
  proves('images of several containers in a row, as one rollout', shop, [
    set('app'),
    set('proxy'),
    set('logs'),
    wait(),
  ]);
  leavesOpen('them with a step between', shop, [set('app'), cordon('n1'), set('proxy'), wait()], overlaps(3));
  leavesOpen(
    'two images for one container',
    shop,
    [set('app'), set('proxy'), set('app', 1), set('app'), wait()],
    overlaps(3),
  );
  leavesOpen(
    'images in a row for a Parallel StatefulSet',
    db(['n1', 'n2'], { podSpec, parallel: true }),
    [set('app', 2, DB), set('proxy', 2, DB), wait()],
    overlaps(2, DB),
  );
  const underWay = [nodes(3), web([{ node: 'n1', old: true }, 'n2'])];
  leavesOpen('a drain during a rollout that the snapshot shows', underWay, empty('n1'), overlaps(2));
  proves('one that does not touch it', underWay, empty('n3'));

  const stuck = [nodes(2), web([{ node: 'n1', old: true }, sick('n2')], { replicas: 1 })];
  const goal = [{ deployment: 'shop/web', field: 'image', container: 'app', to: 'registry.example/web:1' }];
  leavesOpen('a wait for a rollout that is stuck in the snapshot', stuck, [wait('web')], overlaps(1));
  leavesOpen('a goal that only the template of that rollout meets', stuck, [wait()], overlaps(NO_STEP), { goal });

  const recreated = [
    nodes(1),
    web(['n1'], { recreate: true }),
    budget('web', { minAvailable: 1 }),
    api(['n1'], { recreate: true }),
  ];
  refutes(
    'a rollout that a second one can overtake before it does its harm',
    recreated,
    [restart('web'), restart('web'), restart('api')],
    [
      can(1, BELOW, WEB_BUDGET, short(1, 0)),
      can(1, ZERO, WEB),
      does(3, ZERO, API),
      does(3, 'settled: not-awaited', API, { causedBy: 3 }),
      can(3, 'settled: not-awaited', WEB, { causedBy: 1 }),
      ...overlaps(2),
    ],
  );
  const flux = { raw: { metadata: { labels: { 'kustomize.toolkit.fluxcd.io/name': 'apps' } } }, recreate: true };
  refutes(
    'one beside another kind of unknown',
    [nodes(1), web(['n1'], flux)],
    [setImage('web', 'web:2'), wait()],
    [can(1, ZERO, WEB), unknown(1, 'gitops', WEB, 'Flux')],
  );

  const back = [setImage('web', 'registry.example/web:0'), wait()];
  const oldPod = { node: 'n1', old: true };
  proves('a step back from a rollout of which no pod is ready', stuck, back);
  leavesOpen('one to a third image', stuck, [setImage('web', 'registry.example/web:2'), wait()], overlaps(1));
  leavesOpen('one from a rollout that has a ready pod', underWay, back, overlaps(1));
  leavesOpen(
    'one after a drain has touched it',
    [nodes(3), web([oldPod, oldPod, sick('n2')], { replicas: 2 })],
    [...empty('n2'), ...back],
    overlaps(2),
  );
  refutes(
    'one that can take the last ready pod',
    [nodes(2), web([oldPod, sick('n2')], { replicas: 1, maxUnavailable: 1 })],
    back,
    [can(1, ZERO, WEB)],
  );
});

describe('a drain beside a scale-down', () => {
  const db = (on, options = {}) => statefulSet('db', { on, ...options });

  const raced = (object) => [unknown(3, 'overlapping-rollouts', object)];
  const cached = [nodes(3), db(['n1', 'n2', 'n3'], { emptyDir: 'cache' })];
  leavesOpen('that meets the dropped ordinal', cached, [scale(DB, 2), ...empty('n3')], raced(DB));
  proves('that comes after a wait', cached, [scale(DB, 2), wait(), ...empty('n3')]);
  leavesOpen(
    'that meets an ordinal which stays',
    [nodes(3), db(['n1', 'n2', 'n3'], { parallel: true })],
    [scale(DB, 2), ...empty('n1')],
    [unknown(4, 'overlapping-rollouts', DB)],
    ANY_DOWNTIME,
  );
  leavesOpen(
    'that meets the sick pod',
    [nodes(3), web([sick('n1'), 'n2'])],
    [scale('web', 1), ...empty('n1')],
    raced(WEB),
    ANY_DOWNTIME,
  );
  const limited = (part) => [nodes(3), part(['n1', 'n2', 'n3'], { parallel: true }), quota('all', { pods: 2 })];
  leavesOpen(
    'of a StatefulSet under a quota',
    limited(db),
    [scale(DB, 2), ...empty('n1')],
    [unknown(4, 'overlapping-rollouts', DB)],
    ANY_DOWNTIME,
  );
  proves('of a Deployment under a quota', limited(web), [scale('web', 2), ...empty('n1')], ANY_DOWNTIME);
  leavesOpen(
    'of the ordinals that it then drops',
    [nodes(3), db(['n1', 'n2', 'n2'], { parallel: true })],
    [cordon('n2'), drain('n2'), scale(DB, 1), wait()],
    [unknown(4, 'overlapping-rollouts', DB)],
  );
  proves('that meets ready pods only', [nodes(3), web(['n1', 'n2', 'n3'])], [scale('web', 2), ...empty('n1')]);
});

describe('a scale-up before a scale-down has acted', () => {
  const steps = [scale('web', 4), wait(), scale('web', 3), scale('web', 4), wait()];
  leavesOpen('it beside a pod that is not Ready', [nodes(3), web([sick('n1'), 'n2', 'n3'])], steps, [
    unknown(4, 'overlapping-rollouts', WEB),
  ]);
  proves('it where all are', [nodes(3), web(['n1', 'n2', 'n3'])], steps);
});
