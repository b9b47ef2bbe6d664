import { describe, expect, it } from 'vitest';
import {
  API,
  api,
  barePod,
  can,
  cordon,
  DB,
  deleted,
  deployment,
  does,
  drain,
  empty,
  finished,
  job,
  limitRange,
  maintain,
  node,
  nodes,
  proves,
  quota,
  refutes,
  resize,
  restart,
  scale,
  setImage,
  statefulSet,
  uncordon,
  upgrade,
  verdictOf,
  WEB,
  wait,
  web,
} from '../support.js';

const roll = (name = 'web') => [restart(name), wait()];
const db = (on, options = {}) => [nodes(3), statefulSet('db', { on, ...options })];

describe('quota', () => {
  const shop = (limits, options = {}) => [nodes(2), web(['n1', 'n2'], options), quota('q', limits)];
  const over = (name, needed, found) => ({ related: ['quota/shop/q'], name, needed, found });
  const OVER = 'quota: quota-exceeded';
  proves('a scale-up to the limit', shop({ pods: 4, cpu: 400 }), resize(4));
  refutes('one pod more', shop({ pods: 4 }), resize(5), [does(2, OVER, WEB, over('pods', 5, 4))]);
  refutes('one millicore more', shop({ cpu: 399 }), resize(4), [does(2, OVER, WEB, over('requests.cpu', 400, 399))]);
  refutes('a surge pod at the limit', shop({ pods: 2 }), roll(), [does(2, OVER, WEB, over('pods', 3, 2))]);
  proves('it with room for one', shop({ pods: 3 }, { maxSurge: 2 }), roll());
  proves('a rollout at the limit that takes a pod down first', shop({ pods: 2 }, { maxUnavailable: 1 }), roll());
  proves('replacements at the limit', shop({ pods: 2 }), upgrade(['n1', 'n2'], 'floors'));
  refutes('replacements under a quota that is overdrawn', shop({ pods: 1 }), empty('n1'), [
    does(3, OVER, WEB, over('pods', 2, 1)),
  ]);
  proves(
    'a scale-up into what a scale-down freed',
    [...shop({ pods: 3 }), api(['n1'])],
    [scale('web', 1), ...resize(2, 'api')],
  );
  refutes(
    'two scale-ups that fit only one at a time',
    [...shop({ pods: 4 }), api(['n1'])],
    [scale('web', 3), ...resize(2, 'api')],
    [can(3, OVER, API, over('pods', 5, 4)), can(3, OVER, WEB, over('pods', 5, 4))],
  );
  refutes(
    'a replacement whose share a pod that was held back can take',
    [...shop({ pods: 3 }), api(['n2'], { replicas: 2 })],
    empty('n1'),
    [can(3, OVER, WEB, over('pods', 4, 3))],
  );
  proves(
    'a scale-up in another namespace',
    [...shop({ pods: 2 }), deployment('pay/api', { on: ['n1'] })],
    resize(5, 'pay/api'),
  );
  refutes('a container that omits a request which a quota counts', shop({ cpu: 4000 }, { cpu: 0 }), empty('n1'), [
    does(2, 'quota: quota-needs-value', WEB, { related: ['quota/shop/q'], name: 'requests.cpu' }),
  ]);
  proves(
    'it if a LimitRange fills it in',
    [...shop({ cpu: 4000 }, { cpu: 0 }), limitRange([{ type: 'Container', defaultRequest: { cpu: '100m' } }])],
    empty('n1'),
  );
  refutes(
    'a pod below the least that a LimitRange takes',
    [nodes(2), web(['n1', 'n2']), limitRange([{ type: 'Container', min: { cpu: '101m' } }])],
    empty('n1'),
    [does(2, 'quota: limit-range', WEB, { name: 'cpu' })],
  );

  const counting = (resource, hard, used) => ({
    raw: { spec: { hard: { [resource]: hard } }, status: { used: { [resource]: used } } },
  });
  refutes(
    'a pod whose share a finished one holds',
    [...shop(counting('count/pods', '3', '3')), job('report', { on: [finished('n1')] })],
    resize(3),
    [does(2, OVER, WEB, over('count/pods', 4, 3))],
  );
  const SETS = 'count/replicasets.apps';
  proves('a rollout with room for its ReplicaSet', shop(counting(SETS, '2', '1')), roll());
  refutes(
    'a second rollout',
    shop(counting(SETS, '2', '1')),
    [...roll(), ...roll()],
    [can(3, OVER, WEB, over(SETS, 3, 2))],
  );
  const podSpec = { containers: ['app', 'proxy'].map((name) => ({ name, image: `${name}:1` })) };
  refutes(
    'a second image, which makes a ReplicaSet of its own',
    shop(counting(SETS, '2', '1'), { podSpec }),
    [setImage('web', 'app:2'), { ...setImage('web', 'proxy:2'), container: 'proxy' }, wait()],
    [can(2, OVER, WEB, over(SETS, 3, 2))],
  );
  const claims = [...db(['n1'], { volumes: 'anywhere' }), quota('q', counting('persistentvolumeclaims', '2', '1'))];
  proves('a new claim within the limit', claims, resize(2, DB));
  refutes('one claim more', claims, resize(3, DB), [does(2, OVER, DB, over('persistentvolumeclaims', 3, 2))]);

  proves('a surge pod that just fits a limit on CPU', shop({ cpu: 300 }), roll());
  refutes('one that is a millicore over', shop({ cpu: 299 }), roll(), [
    does(2, OVER, WEB, over('requests.cpu', 300, 299)),
  ]);

  proves(
    'a scale-up into the share of a pod that was given up',
    [...shop({ pods: 3 }), barePod('debug', { on: ['n1'] })],
    [...empty('n1'), ...resize(3)],
    { accept: [deleted('debug')] },
  );
  const heldBack = [...shop({ pods: 3 }), node('n3'), api(['n2'], { replicas: 2 })];
  const service = [cordon('n3'), maintain('n3'), uncordon('n3')];
  proves('maintenance of a node that a pod which the quota holds back cannot be on', heldBack, service);
  refutes(
    'it once a scale-down has made room',
    heldBack,
    [...resize(1), ...service],
    [can(4, 'cordon-first: not-empty', 'node/n3', { found: 1 })],
  );
});

describe('a surge pod that a full quota refuses', () => {
  const parts = [nodes(3), web(['n1', 'n2']), api(['n2', 'n3'], { maxUnavailable: 1 }), quota('q', { pods: 4 })];
  it.each([
    ['is stuck in each run if nothing else moves', [restart('web'), wait()], true],
    ['can take the place of an evicted pod', [cordon('n1'), drain('n1'), restart('web'), wait()], false],
    [
      'can take that of a pod which another rollout removes',
      [restart('api'), restart('web'), wait('api'), wait()],
      false,
    ],
  ])('%s', (_, steps, certain) => {
    const { failures } = verdictOf(parts, steps);
    expect(failures.filter(({ rule }) => rule === 'quota')).toMatchObject([{ object: 'deployment/shop/web', certain }]);
  });
});
