import { planSchema } from '@planproof/kernel';
import { expect, test } from 'vitest';
import {
  budget,
  cluster,
  cordon,
  deployment,
  downtime,
  drain,
  finished,
  job,
  node,
  nodes,
  pending,
  plan,
  quota,
  restart,
  scale,
  setImage,
  sick,
  statefulSet,
  terminating,
  uncordon,
  wait,
} from '../src/index.js';

const find = (objects, kind) => objects.find((object) => object.kind === kind);

test('status counts live and ready pods', () => {
  const objects = cluster(
    nodes(2),
    deployment('web', { on: ['n1', 'n2', sick('n2'), pending(), terminating('n1')] }),
    job('report', { on: [finished('n1')] }),
    budget('web', { maxUnavailable: '60%' }),
    quota('shop', { pods: 9, cpu: 900 }),
  );
  expect(find(objects, 'Deployment').status).toMatchObject({ replicas: 4, readyReplicas: 2, updatedReplicas: 4 });
  expect(find(objects, 'PodDisruptionBudget').status).toMatchObject({
    expectedPods: 4,
    desiredHealthy: 1,
    currentHealthy: 2,
    disruptionsAllowed: 1,
  });
  expect(find(objects, 'ResourceQuota').status.used).toEqual({ pods: '5', 'requests.cpu': '500m' });
});

test('a StatefulSet pod has a volume in its zone', () => {
  const objects = cluster(node('n1', { zone: 'a' }), statefulSet('db', { on: ['n1'], volumes: 'zone' }));
  expect(find(objects, 'Pod').spec.volumes[0].persistentVolumeClaim.claimName).toBe('data-db-0');
  expect(find(objects, 'PersistentVolume').spec.nodeAffinity.required.nodeSelectorTerms).toEqual([
    { matchExpressions: [{ key: 'topology.kubernetes.io/zone', operator: 'In', values: ['a'] }] },
  ]);
});

test('a pod on a node that is not there is refused', () => {
  expect(() => cluster(nodes(1), deployment('web', { on: ['n2'] }))).toThrow('web is on n2, which is not a node');
});

test('the goal is the net change of the steps', () => {
  const objects = cluster(nodes(2), deployment('web', { on: ['n1'] }), statefulSet('db', { on: ['n2'] }));
  const steps = [
    ...[scale('web', 2), cordon('n1'), drain('n1'), uncordon('n1'), scale('web', 1), cordon('n2')],
    ...[setImage('web', 'web:2'), restart('statefulset/db'), wait()],
  ];
  expect(planSchema.parse(plan(objects, steps, { accept: [downtime('statefulset/db')] })).goal).toEqual([
    { node: 'n1', field: 'drained', to: true },
    { node: 'n2', field: 'unschedulable', from: false, to: true },
    { deployment: 'shop/web', field: 'image', container: 'app', from: 'registry.example/web:1', to: 'web:2' },
    { statefulset: 'shop/db', field: 'restarted', to: true },
    { statefulset: 'shop/db', field: 'downtime', to: true },
  ]);
});
