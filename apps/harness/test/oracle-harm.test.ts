import {
  barePod,
  budget,
  cordon,
  crashing,
  daemonSet,
  deployment,
  drain,
  maintain,
  node,
  nodes,
  restart,
  scale,
  setImage,
  statefulSet,
  uncordon,
  volume,
  wait,
} from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { exploreLoss } from '../src/oracle/loss.js';
import { ask, db, empty, web, zones } from './ask-oracle.js';

const roll = [restart('web'), wait()];
const scaleDb = (replicas) => [scale('statefulset/db', replicas), wait()];
const deleting = db({ volumes: 'zone', deletesClaims: true });
const windows = (options) => node('win', { labels: { 'kubernetes.io/os': 'windows' }, ...options });
const owner = { apiVersion: 'example.com/v1', kind: 'Cluster' };
const pg = (...on) => [
  barePod('pg', { on, owner, primary: 0 }),
  budget('pg', { selects: { role: 'primary' }, minAvailable: 1 }),
];
const manager = barePod('manager', { on: ['n1'], owner, labels: { node: 'n1' } });
const operated = { policy: { assume: { recreated: ['Cluster'], handover: ['shop/pg'] } } };
const full = [nodes(2, { cpu: 1000 }), web({ cpu: 400 }), deployment('spare', { on: ['n2'], cpu: 500, priority: -1 })];
const announced = (kind, name) => ({
  policy: { allowDowntime: [`shop/${name}`] },
  harms: [{ kind, object: `deployment/shop/${name}` }],
});
const quorum = { policy: { minReady: { 'shop/db': 'majority' } } };
const three = db({ on: ['n1', 'n1', 'n2'] });
const both = (pace) => [cordon('n1'), cordon('n2'), { op: 'drain', nodes: ['n1', 'n2'], pace }, wait()];

// biome-ignore format: one row for each case
describe.for([
  ['data', [
    ['a drain leaves a hostPath behind', [nodes(2), web({ hostPath: '/mnt/a' })], empty('n1'), 'does break local-data'],
    ['which the policy can allow', [nodes(2), web({ hostPath: '/mnt/a' })], empty('n1'), 'safe', { policy: { allowDataLoss: ['shop/web'] } }],
    ['or the goal', [nodes(2), web({ hostPath: '/mnt/a' })], empty('n1'), 'safe', { accept: [{ deployment: 'shop/web', field: 'dataLoss', to: true }] }],
    ['a rollout on the only node keeps it', [nodes(1), web({ on: ['n1'], hostPath: '/mnt/a' })], roll, 'safe'],
    ['but no ephemeral volume', [nodes(1), web({ on: ['n1'], ephemeral: true })], roll, 'does break local-data'],
    ['a scale-down gives the pod up', [nodes(2), web({ ephemeral: true })], [scale('web', 1), wait()], 'safe'],
    ['a scale-down deletes a claim', [nodes(2), deleting], scaleDb(1), 'does break local-data'],
    ['but not one that was there before', [nodes(2), deleting], [...scaleDb(3), ...scaleDb(2)], 'safe'],
  ]],
  ['nodes', [
    ['the other pod is on a node that is being removed', [node('n1'), node('n2', { deleting: true, cordoned: true }), node('n3'), web()], empty('n1'), 'does break never-zero'],
    ['a pod can land on such a node', [nodes(2), node('n3', { deleting: true }), web()], empty('n1'), 'can break placement'],
    ['a pod can land on Windows', [nodes(2), windows(), web()], empty('n1'), 'can break placement'],
    ['unless it asks for Linux', [nodes(2), windows(), web({ nodeSelector: { 'kubernetes.io/os': 'linux' } })], empty('n1'), 'safe'],
    ['a volume needs its driver', [nodes(2), node('n3', { lacksDriver: true }), db({ volumes: 'anywhere' })], empty('n1'), 'can break placement'],
    ['a pod with no volume does not', [nodes(2), node('n3', { lacksDriver: true }), db()], empty('n1'), 'safe'],
    ['two nodes drained at once take both pods', [nodes(3), web()], both('none'), 'does break never-zero'],
    ['unless the drain keeps floors', [nodes(3), web()], both('floors'), 'safe'],
  ]],
  ['crash loops', [
    ['no wait waits for the replacement', [nodes(2), web({ on: [crashing('n1')] })], empty('n1'), 'safe'],
    ['which is no stand-in for a ready pod', [nodes(3), web({ on: [crashing('n1'), 'n2'] })], [...empty('n1'), ...empty('n2', 'floors')], 'does break progress'],
    ['a restart never ends', [nodes(2), web({ on: [crashing('n1')] })], roll, 'does break progress'],
    ['a new image mends it', [nodes(2), web({ on: [crashing('n1')] })], [setImage('web', 'web:2'), wait()], 'safe'],
  ]],
  ['floors', [
    ['maintenance takes a DaemonSet pod down', [nodes(2), daemonSet('logs', { on: ['n1', 'n2'] }), budget('logs', { minAvailable: 2 })], [...empty('n1'), maintain('n1')], 'does break budget'],
    ['two of three voters go', [nodes(2), three], empty('n1'), 'does break budget', quorum],
    ['floors move them in turn', [nodes(2), three], empty('n1', 'floors'), 'safe', quorum],
    ['a count goes down and back for a rollout', [nodes(2), web()], [scale('web', 1), wait(), ...roll, scale('web', 2), wait()], 'safe'],
  ]],
  ['announced harm', [
    ['a placeholder gives way', full, empty('n1'), 'safe', announced('preempted', 'spare')],
    ['not if the verdict hides that', full, empty('n1'), 'does break capacity', { ...announced('preempted', 'spare'), harms: [] }],
    ['nor if it may have no downtime', full, empty('n1'), 'does break capacity', { ...announced('preempted', 'spare'), policy: {} }],
    ['a pod returns to the drained node', [nodes(2), web({ tolerates: ['*'] })], empty('n1'), 'safe', announced('returns', 'web')],
    ['and maintenance takes it down again', [nodes(2), web({ on: ['n1', 'n1'], tolerates: ['*'] }), budget('web', { minAvailable: 1 })], [...empty('n1', 'budgets'), maintain('n1'), wait()], 'can break budget', announced('returns', 'web')],
  ]],
  ['operators', [
    ['a standby takes over', [nodes(2), pg('n1', 'n2')], empty('n1', 'budgets'), 'safe', operated],
    ['a lone primary has none', [nodes(2), pg('n1')], empty('n1', 'budgets'), 'does break progress', operated],
    ['nor does one on a cordoned node count', [node('n1'), node('n2', { cordoned: true }), node('n3'), pg('n1', 'n2')], empty('n1', 'budgets'), 'does break progress', operated],
    ['a cordon alone can move the primary', [nodes(3), pg('n1', 'n2')], [cordon('n1'), ...empty('n2', 'budgets')], 'can break progress', operated],
    ['no wait waits for a tied pod before the uncordon', [nodes(2), manager], [...empty('n1'), uncordon('n1')], 'safe', operated],
    ['and a pod that has no node yet can take its room', [node('n1', { cpu: 150 }), node('n2'), manager, web({ on: ['n2'] })], [cordon('n1'), drain('n1'), scale('web', 2), uncordon('n1'), wait()], 'can break placement', operated],
  ]],
])('%s', ([, rows]) => {
  test.for(rows)('%s', ([, parts, steps, expected, rest]) => {
    expect(ask(parts, steps, rest)).toBe(expected);
  });
});

// biome-ignore format: one row for each case
test.for([
  ['one of two pods is replaced, whatever its budget', [nodes(2), web(), budget('web', { minAvailable: 2 })], [], []],
  ['a lone pod is down until it is replaced', [nodes(2), web({ on: ['n1'] })], ['web'], []],
  ['no room', [nodes(2, { cpu: 1000 }), web({ cpu: 600 })], [], ['web']],
  ['a StatefulSet waits for the old pod', [nodes(2), statefulSet('web', { on: ['n1', 'n2'] })], [], ['web']],
  ['a single-writer disk stays attached', [nodes(2), web({ on: ['n1'], claim: 'files' }), volume('files')], ['web'], ['web']],
  ['spread still counts the dead zone', [zones('a', 'b'), web({ spread: [{ by: 'zone' }] })], [], ['web']],
])('the loss of a node: %s', ([, parts, down, stranded]) => {
  const loss = exploreLoss(parts.flat(), ['n1']);
  const names = (objects) => objects.map((object) => object.split('/').at(-1));
  expect([names(loss.down), names(loss.stranded)]).toEqual([down, stranded]);
});
