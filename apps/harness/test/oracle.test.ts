import { readdirSync, readFileSync } from 'node:fs';
import {
  autoscaler,
  barePod,
  budget,
  cordon,
  daemonSet,
  deleted,
  downtime,
  drain,
  finished,
  job,
  maintain,
  node,
  nodes,
  pending,
  quota,
  restart,
  scale,
  setImage,
  sick,
  statefulSet,
  uncordon,
  volume,
  wait,
} from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { build, caseNumber, FIRST_CASE } from '../src/generator/cases.js';
import { shrink } from '../src/generator/shrink.js';
import { cleanRun, explore, isAtRest } from '../src/oracle/explore.js';
import { fromRoot } from '../src/paths.js';
import { ask, db, empty, web, zones } from './ask-oracle.js';

const small = nodes(3, { cpu: 1000 });
const roll = [restart('web'), wait()];
const rollDb = [restart('statefulset/db'), wait()];
const one = { maxUnavailable: 1 };

// biome-ignore format: one row for each case
describe.for([
  ['availability', [
    ['one of two pods moves', [nodes(2), web()], empty('n1'), 'safe'],
    ['both pods are on the node', [nodes(2), web({ on: ['n1', 'n1'] })], empty('n1'), 'does break never-zero'],
    ['floors move them in turn', [nodes(2), web({ on: ['n1', 'n1'] })], empty('n1', 'floors'), 'safe'],
    ['floors never move a lone pod', [nodes(2), web({ on: ['n1'] })], empty('n1', 'floors'), 'does break progress'],
    ['unless downtime is accepted', [nodes(2), web({ on: ['n1'] })], empty('n1', 'floors'), 'safe', { accept: [downtime('web')] }],
    ['which does not excuse a critical one', [nodes(2), web({ on: ['n1'] })], empty('n1'), 'does break never-zero', { accept: [downtime('web')], policy: { criticalWorkloads: ['shop/web'] } }],
    ['a moved pod can join its twin', [nodes(3), web()], [...empty('n1'), ...empty('n2')], 'can break never-zero'],
    ['unless they are kept apart', [nodes(4), web({ apart: [{ by: 'node' }] })], [...empty('n1'), ...empty('n2')], 'safe'],
    ['an autoscaler can leave one pod', [nodes(2), web(), autoscaler('web', { min: 1, max: 2 })], empty('n1'), 'can break never-zero'],
    ['or only add pods, with room not asked for', [nodes(2, { pods: 2 }), web(), autoscaler('web', { min: 2, max: 4 })], empty('n1'), 'safe'],
    ['Recreate stops all pods', [nodes(2), web({ recreate: true })], roll, 'does break never-zero'],
    ['a scale to zero', [nodes(2), web()], [scale('web', 0)], 'does break never-zero'],
    ['that the policy allows', [nodes(2), web()], [scale('web', 0)], 'safe', { policy: { allowScaleToZero: ['shop/web'] } }],
  ]],
  ['budgets', [
    ['an unpaced drain asks for too many', [nodes(2), web({ on: ['n1', 'n1', 'n2'] }), budget('web', one)], empty('n1'), 'does break budget'],
    ['a paced one does not', [nodes(2), web({ on: ['n1', 'n1', 'n2'] }), budget('web', one)], empty('n1', 'budgets'), 'safe'],
    ['a sick pod has spent the budget', [nodes(2), web({ on: ['n1', sick('n2')] }), budget('web', one)], empty('n1', 'budgets'), 'does break progress'],
    ['a sick lone pod may not go', [nodes(2), web({ on: [sick('n1')] }), budget('web', one)], empty('n1', 'budgets'), 'does break progress'],
    ['unless the budget always allows it', [nodes(2), web({ on: [sick('n1')] }), budget('web', { ...one, alwaysAllow: true })], empty('n1', 'budgets'), 'safe'],
    ['two budgets select the pod', [nodes(2), web(), budget('web', one), budget('too', { ...one, apps: ['web'] })], empty('n1', 'budgets'), 'does break progress'],
    ['a Job has no scale', [nodes(2), job('web', { on: ['n1', 'n2'] }), budget('web', one)], empty('n1', 'budgets'), 'does break progress'],
    ['an owner with no pod drops out of the sum', [nodes(2), db({ on: ['n1'] }), statefulSet('queue', { on: ['n1'] }), budget('both', { ...one, apps: ['db', 'queue'] })], empty('n1', 'budgets'), 'can break budget', { policy: { allowDowntime: ['shop/db', 'shop/queue'] } }],
    ['a rollout does not ask the budget', [nodes(2), web(one), budget('web', { minAvailable: 2 })], roll, 'does break budget'],
    ['a rollout and a drain spend the same slack', [nodes(3), db({ on: ['n1', 'n2', 'n3'] }), budget('db', one)], [restart('statefulset/db'), ...empty('n1', 'budgets')], 'can break budget'],
  ]],
  ['scheduling', [
    ['a small pod can take the room of a large one', [node('n1'), node('n2', { cpu: 600 }), node('n3', { cpu: 300 }), web({ on: ['n1'], cpu: 500 }), db({ on: ['n1'], cpu: 200 })], empty('n1'), 'can break placement', { policy: { allowDowntime: ['shop/web', 'shop/db'] } }],
    ['a finished pod holds no room', [small, web({ cpu: 600 }), job('old', { cpu: 900, on: [finished('n3')] })], empty('n1'), 'safe'],
    ['a DaemonSet pod does', [small, web({ cpu: 600 }), daemonSet('logs', { cpu: 500, on: ['n3'] })], empty('n1'), 'does break placement'],
    ['a pod that was Pending can take freed room', [node('n1', { cpu: 1000 }), node('n2', { cpu: 1000, cordoned: true }), web({ on: ['n1'], cpu: 600 }), db({ on: [pending()], cpu: 600 })], [uncordon('n2'), scale('web', 2), wait()], 'can break placement'],
    ['a higher priority preempts', [small, web({ cpu: 600, priority: 10 }), db({ on: ['n3'], cpu: 600 })], empty('n1'), 'does break capacity'],
    ['a taint', [nodes(2), node('n3', { taints: ['gpu'] }), web({ hostPort: 80 })], empty('n1'), 'does break placement'],
    ['a tolerated taint', [nodes(2), node('n3', { taints: ['gpu'] }), web({ hostPort: 80, tolerates: ['gpu'] })], empty('n1'), 'safe'],
    ['a pod that tolerates the cordon', [nodes(2), web({ tolerates: ['*'] })], [...empty('n1'), uncordon('n1')], 'can break progress'],
    ['a selector', [node('n1', { labels: { disk: 'ssd' } }), node('n2'), web({ nodeSelector: { disk: 'ssd' } })], empty('n1'), 'does break placement'],
    ['the anti-affinity of a pod that is there', [nodes(2), web(), db({ on: ['n2'], apart: [{ app: 'web', by: 'node' }] })], empty('n1'), 'does break placement'],
    ['anti-affinity blocks the surge pod', [nodes(2), web({ apart: [{ by: 'node' }] })], roll, 'does break placement'],
    ['unless it is for each revision', [nodes(2), web({ apart: [{ by: 'node', perRevision: true }] })], roll, 'safe'],
    ['affinity to a zone that is closed', [zones('a', 'b'), web({ near: [{ app: 'logs', by: 'zone' }] }), daemonSet('logs', { on: ['n1'] })], empty('n1'), 'does break placement'],
    ['spread counts a cordoned zone', [zones('a', 'b'), web({ spread: [{ by: 'zone' }] })], empty('n1'), 'does break placement'],
    ['unless it honours taints', [zones('a', 'b'), web({ spread: [{ by: 'zone', honorTaints: true }] })], empty('n1'), 'safe'],
    ['a zonal volume with no other node', [zones('a', 'b'), db({ volumes: 'zone' })], empty('n1'), 'does break placement'],
    ['a zonal volume with one', [zones('a', 'b', 'a'), db({ volumes: 'zone' })], empty('n1'), 'safe'],
    ['a new claim ties its pod', [node('n1', { zone: 'a', pods: 2 }), node('n2', { zone: 'b' }), node('n3', { zone: 'a' }), db({ on: ['n1'], volumes: 'zone' })], [scale('statefulset/db', 2), wait(), ...empty('n2')], 'can break placement'],
    ['a surge pod cannot attach the volume', [nodes(2), web({ on: ['n1'], claim: 'files' }), volume('files')], roll, 'can break placement'],
  ]],
  ['controllers', [
    ['no quota for the surge pod', [nodes(2), web(), quota('q', { pods: 2 })], roll, 'does break quota'],
    ['quota for one', [nodes(2), web(), quota('q', { pods: 3 })], roll, 'safe'],
    ['a quota on a request that the pod omits', [nodes(2), web({ cpu: 0 }), quota('q', { cpu: 900 })], empty('n1'), 'does break quota'],
    ['a paused Deployment', [nodes(2), web({ paused: true })], roll, 'does break progress'],
    ['the same image moves nothing', [nodes(2), web({ recreate: true })], [setImage('web', 'registry.example/web:1')], 'safe'],
    ['a StatefulSet rolls one at a time', [nodes(2), db(), budget('db', one)], rollDb, 'safe'],
    ['OnDelete', [nodes(2), db({ onDelete: true })], rollDb, 'does break progress'],
    ['OrderedReady waits for a sick pod', [nodes(3), db({ on: [sick('n2'), 'n1', 'n3'] })], empty('n1'), 'does break progress'],
    ['Parallel does not', [nodes(3), db({ on: [sick('n2'), 'n1', 'n3'], parallel: true })], empty('n1'), 'safe'],
    ['Parallel rolls a ready pod while a lower one is down', [nodes(2), db({ on: [sick('n1'), 'n2'], parallel: true })], rollDb, 'does break never-zero'],
    ['a dead node never confirms', [node('n1', { dead: true }), node('n2'), web()], empty('n1'), 'does break progress'],
  ]],
  ['the plan', [
    ['no wait', [nodes(2), web()], [scale('web', 3)], 'can break settled'],
    ['no cordon', [nodes(2), web()], [drain('n1'), wait()], 'does break cordon-first'],
    ['no drain', [nodes(2), web()], [cordon('n1'), maintain('n1')], 'does break cordon-first'],
    ['a bare pod', [nodes(2), barePod('debug', { on: ['n1'] })], empty('n1'), 'does break no-orphans'],
    ['whose loss is accepted', [nodes(2), barePod('debug', { on: ['n1'] })], empty('n1'), 'safe', { accept: [deleted('debug')] }],
    ['a Job that is chased', [nodes(3), job('report', { on: ['n1'], backoffLimit: 1 })], [...empty('n1'), ...empty('n2')], 'can break no-orphans'],
    ['an emptyDir', [nodes(2), web({ emptyDir: 'cache' })], empty('n1'), 'does break local-data'],
    ['a count of pods', [nodes(3), web()], [...empty('n1'), { ...wait(), post: [{ node: 'n2', field: 'podsOnNode', equals: 1 }] }], 'can break assertions'],
    ['replicas that are added and taken back', [nodes(2), web()], [scale('web', 3), wait(), scale('web', 2), wait()], 'safe'],
    ['replicas that are taken and added back', [nodes(2), web()], [scale('web', 1), wait(), scale('web', 2), wait()], 'does break frame'],
    ['a change that the goal omits', [nodes(2), web()], roll, 'does break frame', { goalSlip: 'omit' }],
    ['a rollback that puts the count back', [nodes(2), web()], [scale('web', 3), wait()], 'safe', { rollback: [scale('web', 2), wait()] }],
    ['one that leaves a cordon', [nodes(2), web()], empty('n1'), 'does break rollback', { rollback: [wait()] }],
    ['one that does not wait', [nodes(2), web()], [scale('web', 1), wait()], 'can break settled', { rollback: [scale('web', 2)] }],
    ['a protected workload', [nodes(2), web()], roll, 'does break protected', { policy: { protectedWorkloads: ['shop/web'] } }],
  ]],
])('%s', ([, rows]) => {
  test.for(rows)('%s', ([, parts, steps, expected, rest]) => {
    expect(ask(parts, steps, rest)).toBe(expected);
  });
});

test('a rollout goes as low as maxUnavailable lets it', () => {
  const parts = [...nodes(2), web({ on: ['n1', 'n1', 'n2', 'n2'], maxUnavailable: '60%' })];
  expect(explore(build({ parts, steps: roll })).workloads).toEqual([
    { object: 'deployment/shop/web', readyBefore: 4, lowestReady: 2 },
  ]);
});

test('with slow pods, only a wait or a held eviction lets a pod become ready', () => {
  const parts = [...nodes(3), web(), budget('web', one)];
  const isClean = (between, pace, slowPods) => {
    const steps = [cordon('n1'), cordon('n2'), drain('n1', pace), ...between, drain('n2', pace), wait()];
    return Array.isArray(cleanRun(build({ parts, steps }), { slowPods }));
  };
  expect(isClean([], 'none', false)).toBe(true);
  expect(isClean([], 'none', true)).toBe(false);
  expect(isClean([wait()], 'none', true)).toBe(true);
  expect(isClean([], 'budgets', true)).toBe(true);
});

test.for([0, FIRST_CASE.harm, FIRST_CASE.sync])('the shortcuts change no answer from case %i on', (first) => {
  const answer = (question, takeShortcuts) => {
    const limits = { takeShortcuts, maxStates: 2000 };
    const { found, workloads } = explore(question, limits);
    const run = found === 'unsafe' ? cleanRun(question, limits) : found;
    return workloads ?? (Array.isArray(run) ? 'some' : run);
  };
  let compared = 0;
  for (let seed = first; seed < first + 600; seed++) {
    const question = build(caseNumber(seed));
    const answers = [answer(question, true), answer(question, false)];
    if (answers.includes('too-large')) continue;
    expect(answers[0], `case ${seed}`).toEqual(answers[1]);
    compared++;
  }
  expect(compared).toBeGreaterThan(530);
});

test('generated clusters are at rest, and a number always gives the same case', () => {
  for (let seed = 0; seed < 500; seed++) expect(isAtRest(caseNumber(seed).parts), `case ${seed}`).toBe(true);
  expect(isAtRest([...nodes(2), web({ replicas: 3 })])).toBe(false);
  expect(caseNumber(7)).toEqual(caseNumber(7));
});

test('shrinking keeps only what shows the fault', () => {
  const parts = [...nodes(3), web({ cpu: 300, emptyDir: 'cache' }), db(), budget('db', one)];
  const losesData = (smaller) => explore(build(smaller)).breach?.rule === 'local-data';
  expect(shrink({ parts, steps: [...roll, ...empty('n1', 'floors')] }, losesData)).toEqual({
    parts: [node('n1'), web({ on: ['n1'], emptyDir: 'cache' })],
    steps: [cordon('n1'), drain('n1')],
  });
});

test('the oracle takes only types from the product', () => {
  const folder = fromRoot('apps/harness/src/oracle');
  const sources = readdirSync(folder).map((file) => readFileSync(`${folder}/${file}`, 'utf8'));
  const imported = sources.flatMap((source) => [...source.matchAll(/^import (?!type )[^;]* from '(.+)';$/gm)]);
  const outside = imported.map(([, path]) => path).filter((path) => !path.startsWith('./'));
  expect(new Set(outside)).toEqual(new Set(['@planproof/testkit', 'node:util']));
});
