import {
  budget,
  configMap,
  daemonSet,
  deployment,
  nodes,
  pending,
  quota,
  service,
  serviceAccount,
  volume,
} from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { ask, db, web } from './ask-oracle.js';

const edit = (object, set) => ({ edit: object.replace('/', '/shop/'), set });
const remove = (object) => ({ delete: object.replace('/', '/shop/') });
const editWeb = (set) => edit('deployment/web', set);
const small = nodes(2, { cpu: 1000 });
const logs = daemonSet('logs', { on: ['n1', 'n2'] });
const front = (target, selector = { app: 'web' }) => service('web', { selector, targets: { 80: target } });
const http = web({ ports: { http: 8080 } });
const blue = web({ labels: { track: 'blue' } });
const green = editWeb({ labels: { track: 'green' } });
const settings = [web({ config: 'web/level' }), configMap('web', { keys: ['level'] })];
const oneDown = web({ maxSurge: 0, maxUnavailable: 1 });
const image = editWeb({ image: 'web:2' });

// biome-ignore format: one row for each case
describe.for([
  ['templates', [
    ['a larger surge pod fits', [small, web({ cpu: 300 })], [editWeb({ cpu: 350 })], 'safe'],
    ['one that does not', [small, web({ cpu: 300 })], [editWeb({ cpu: 800 })], 'does break placement'],
    ['unless the same write changes the strategy', [small, web({ cpu: 300 })], [editWeb({ cpu: 800, maxSurge: 0, maxUnavailable: 1 })], 'safe'],
    ['a new strategy alone rolls nothing', [small, web()], [editWeb({ recreate: true })], 'safe'],
    ['old pods keep their own anti-affinity', [small, web({ apart: [{ by: 'node' }] })], [editWeb({ apart: null })], 'does break placement'],
    ['a new workload that does not fit', [small, web()], [{ create: deployment('big', { on: [pending()], cpu: 950 }) }], 'does break placement'],
    ['a deletion', [small, web()], [remove('deployment/web')], 'does break never-zero'],
    ['that is accepted frees its room, and asks no budget', [small, web(), budget('web', { minAvailable: 2 })], [remove('deployment/web'), { create: deployment('big', { on: [pending()], cpu: 950 }) }], 'safe', { acceptDeleted: ['deployment/shop/web'] }],
    ['a claim that is deleted', [small, web(), volume('old')], [remove('persistentvolumeclaim/old')], 'does break local-data'],
  ]],
  ['DaemonSets', [
    ['one node at a time', [small, logs], [edit('daemonset/logs', { cpu: 900 })], 'safe'],
    ['all nodes at once', [small, logs], [edit('daemonset/logs', { cpu: 900, maxUnavailable: 2 })], 'can break never-zero'],
    ['each node needs room', [small, logs, web({ on: ['n1'], cpu: 200 })], [edit('daemonset/logs', { cpu: 900 })], 'does break placement'],
    ['a surge pod needs it beside the old one', [small, logs], [edit('daemonset/logs', { cpu: 950, maxSurge: 1, maxUnavailable: 0 })], 'does break placement'],
  ]],
  ['old and new forms', [
    ['a budget that is loosened too late', [small, oneDown, budget('web', { minAvailable: 2 })], [image, edit('poddisruptionbudget/web', { minAvailable: 1 })], 'can break budget'],
    ['or tightened too soon', [small, oneDown, budget('web', { minAvailable: 1 })], [image, edit('poddisruptionbudget/web', { minAvailable: 2 })], 'can break budget'],
    ['a budget that selects only old pods', [small, blue, budget('web', { minAvailable: 1, selects: { track: 'blue' } })], [green], 'does break budget'],
    ['a surge pod is charged its own size', [small, web(), quota('q', { cpu: 400 })], [editWeb({ cpu: 250 })], 'does break quota'],
    ['a quota that is raised only delays it', [small, web(), quota('q', { cpu: 200 })], [editWeb({ cpu: 250 }), edit('resourcequota/q', { cpu: 900 })], 'safe'],
    ['a quota that leaves no pod replaceable', [small, web(), quota('q', { pods: 2 })], [edit('resourcequota/q', { pods: 1 })], 'does break quota'],
  ]],
  ['accepted', [
    ['a new selector', [small, blue], [editWeb({ selects: { track: 'blue' } })], 'does break accepted'],
    ['a new podManagementPolicy', [small, db()], [edit('statefulset/db', { parallel: true })], 'does break accepted'],
    ['a namespace that does not exist', [small, web()], [{ create: configMap('other/a', { keys: [] }) }], 'does break accepted'],
  ]],
  ['references', [
    ['a ConfigMap that nothing makes', [small, web()], [editWeb({ config: 'next' })], 'does break references'],
    ['one that the sync makes', [small, settings], [editWeb({ config: 'next' }), { create: configMap('next', { keys: [] }) }, remove('configmap/web')], 'safe'],
    ['a key that running pods use', [small, settings], [edit('configmap/web', { keys: ['mode'] })], 'does break references'],
    ['an account that nothing makes', [small, web()], [editWeb({ serviceAccount: 'web' })], 'does break references'],
    ['one that the sync makes', [small, web()], [editWeb({ serviceAccount: 'web' }), { create: serviceAccount('web') }], 'safe'],
    ['a PriorityClass that does not exist', [small, web()], [editWeb({ priority: 10 })], 'does break references'],
  ]],
  ['endpoints', [
    ['a named port is renumbered', [small, http, front('http')], [editWeb({ ports: { http: 8081 } })], 'safe'],
    ['a numbered one', [small, http, front(8080)], [editWeb({ ports: { http: 8081 } })], 'does break endpoints'],
    ['pods and Service change a label together', [small, blue, front(8080, { track: 'blue' })], [green, edit('service/web', { selector: { track: 'green' } })], 'can break endpoints'],
    ['which is downtime', [small, blue, front(8080, { track: 'blue' })], [green, edit('service/web', { selector: { track: 'green' } })], 'safe', { policy: { allowDowntime: ['shop/web'] } }],
    ['but a slip never ends', [small, blue, front(8080, { track: 'blue' })], [green], 'does break endpoints', { policy: { allowDowntime: ['shop/web'] } }],
    ['a Service that is deleted', [small, web(), front(8080)], [remove('service/web')], 'does break endpoints'],
    ['by name', [small, web(), front(8080)], [remove('service/web')], 'safe', { acceptDeleted: ['service/shop/web'] }],
  ]],
])('%s', ([, rows]) => {
  test.for(rows)('%s', ([, parts, edits, expected, rest]) => {
    expect(ask(parts, [], { edits, ...rest })).toBe(expected);
  });
});
