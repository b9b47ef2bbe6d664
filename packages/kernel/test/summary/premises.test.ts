import { describe } from 'vitest';
import {
  ANY_DOWNTIME,
  apart,
  api,
  budget,
  cordon,
  DB,
  drain,
  empty,
  job,
  node,
  nodes,
  quota,
  refuses,
  restart,
  roll,
  scale,
  statefulSet,
  uncordon,
  upgrade,
  volume,
  wait,
  web,
} from '../support.js';

const begin = (name) => [cordon(name), drain(name)];
const four = ['n1', 'n2', 'n3', 'n4'];

describe('a workload that must be followed', () => {
  refuses(
    'a rollout that its quota blocks, past a drain',
    [nodes(8), web(['n1', 'n2', 'n3'], apart), quota('q', { pods: 3 })],
    [restart('web'), ...empty('n8')],
    'quota-exceeded',
  );
  refuses(
    'a Job that is chased past its retries, whatever owners the policy trusts',
    [nodes(3), job('report', { on: ['n1'], backoffLimit: 1 })],
    upgrade(['n1', 'n2']),
    'job-out-of-retries',
    { policy: { assume: { recreated: ['*'] } } },
  );
  refuses(
    'two pods with one volume, that no wait has seen',
    [nodes(8), web(['n1', 'n1'], { claim: 'files' }), volume('files')],
    [...begin('n1'), ...empty('n8')],
    'volume-in-use',
    ANY_DOWNTIME,
  );
  const noVolumes = (name) => ({ node: name, raw: { spec: { volumes: [] } } });
  refuses(
    'a member of a budget whose new pods, unlike the old, have data to lose',
    [
      nodes(8),
      web(['n1', 'n7']),
      api([noVolumes('n2'), noVolumes('n7')], { emptyDir: 'cache' }),
      budget('web', { apps: ['web', 'api'], minAvailable: 1 }),
    ],
    upgrade(['n1', 'n2', 'n3']),
    'empty-dir',
  );
  refuses(
    'three drains in a row, in a plan with few other steps between its waits',
    [nodes(8), web(['n1', 'n2', 'n3'], apart)],
    [
      ...roll,
      ...empty('n8'),
      ...['n5', 'n6', 'n7'].flatMap((name) => [cordon(name), wait()]),
      drain('n5'),
      drain('n6'),
      drain('n7'),
      wait(),
    ],
    'no-ready-pod',
  );
});

describe('a summarised workload that is followed again', () => {
  refuses(
    'a rollout of one that was down before it slept',
    [nodes(8), web(four, { ...apart, maxUnavailable: 2 })],
    [...begin('n1'), ...begin('n2'), ...roll],
    'no-ready-pod',
  );
  refuses(
    'it after a wait for another, while a third is on the move',
    [nodes(8), web(['n1', 'n2'], { ...apart, maxUnavailable: 1 }), api(['n1']), statefulSet('db', { on: ['n1'] })],
    [...roll, ...upgrade(['n8']), ...begin('n7'), scale(DB, 2), wait('api'), ...roll],
    'no-ready-pod',
  );
  refuses(
    'a cordon of its last node with room, though that opens again before the wait',
    [nodes(2, { cpu: 40_000 }), node('n3'), web(['n1'], { cpu: 2000, priority: 10 }), api(['n3'], { cpu: 3000 })],
    [...upgrade(['n1', 'n1']), ...begin('n2'), cordon('n1'), uncordon('n1'), wait()],
    'preempts',
    { policy: { allowDowntime: ['shop/web'] } },
  );
});

describe('the pods of a summarised workload that are on the move', () => {
  refuses(
    'a pod that can preempt, and whose one partner is among them',
    [nodes(6, { zone: 'a' }), api(['n2']), web([], { priority: 100, near: [{ app: 'api', by: 'zone' }] })],
    [...upgrade(['n2']), ...begin('n4'), scale('web', 1), wait()],
    'preempts',
    ANY_DOWNTIME,
  );
});

describe('the rivals of a summarised workload', () => {
  const shunning = (rival) => [nodes(3), web(['n1'], { apart: [{ app: 'api', by: 'node' }] }), rival];
  const after = (change) => [...upgrade(['n1', 'n1']), change, wait(), ...empty('n2')];
  refuses('those that a scale-up adds', shunning(api([])), after(scale('api', 2)), 'no-node', ANY_DOWNTIME);
  refuses(
    'those of a StatefulSet that had no pod',
    shunning(statefulSet('api', { on: [] })),
    after(scale('statefulset/api', 2)),
    'no-node',
    ANY_DOWNTIME,
  );

  const matchExpressions = [{ key: 'pod-template-hash', operator: 'NotIn', values: ['5d9c'] }];
  const required = [
    { topologyKey: 'kubernetes.io/hostname', labelSelector: { matchLabels: { app: 'api' }, matchExpressions } },
  ];
  const podSpec = { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: required } } };
  refuses(
    'those that a rollout makes',
    [nodes(3), web(['n1'], { podSpec }), api(['n3', 'n3'])],
    after(restart('api')),
    'no-node',
    ANY_DOWNTIME,
  );
});
