import { expect, it } from 'vitest';
import { checkLoss, indexSnapshot } from '../src/index.js';
import {
  API,
  api,
  budget,
  DB,
  daemonSet,
  nodes,
  quota,
  read,
  sick,
  statefulSet,
  volume,
  WEB,
  web,
  zones,
} from './support.js';

const apart = (by) => ({ apart: [{ app: 'web', by }] });
const near = { near: [{ app: 'web', by: 'zone' }] };
const spread = (options = {}) => ({ spread: [{ by: 'zone', maxSkew: 1, ...options }] });

it.each([
  ['a pod with a sibling elsewhere', [nodes(3), web(['n1', 'n2'])], ['n1'], [], []],
  ['a lone pod', [nodes(2), web(['n1'])], ['n1'], [WEB], []],
  ['both pods at once', [nodes(3), web(['n1', 'n2'])], ['n1', 'n2'], [WEB], []],
  ['the only ready pod', [nodes(2), web(['n1', sick('n2')])], ['n1'], [WEB], []],
  ['a pod that was not ready', [nodes(2), web([sick('n1')])], ['n1'], [], []],
  [
    'a pod whose budget allows nothing',
    [nodes(2), web(['n1', 'n2']), budget('web', { minAvailable: 2 })],
    ['n1'],
    [],
    [],
  ],
  ['a pod under a full quota', [nodes(2), web(['n1', 'n2']), quota('all', { pods: 2 })], ['n1'], [], []],
  ['a DaemonSet pod', [nodes(2), daemonSet('agent', { on: ['n1'] })], ['n1'], [], []],
  ["a StatefulSet's pod", [nodes(3), statefulSet('db', { on: ['n1', 'n2'] })], ['n1'], [], [DB]],
  ['a pod that fits nowhere else', [nodes(2), web(['n1', 'n2'], { cpu: 3000 }), api(['n1'])], ['n1'], [API], [WEB]],
  ...[
    [1000, [API]],
    [3000, [API, WEB]],
  ].map(([cpu, stranded]) => [
    `a pod beside one of ${cpu}m that takes its room and waits for its disk`,
    [nodes(2), web(['n1'], { cpu: 2000 }), api(['n1'], { cpu, claim: 'files' }), volume('files')],
    ['n1'],
    [API, WEB],
    stranded,
  ]),
  ...[
    [0, [API]],
    [100, [API, WEB]],
  ].map(([priority, stranded]) => [
    `a pod that can take the room of a Pending one of priority ${priority}`,
    [nodes(2), web([{ state: 'pending' }], { cpu: 3000, priority }), api(['n1'], { cpu: 3000 })],
    ['n1'],
    [API],
    stranded,
  ]),
  ['a pod kept off its siblings, with a free node', [nodes(3), web(['n1', 'n2'], apart('node'))], ['n1'], [], []],
  ['that with none', [nodes(2), web(['n1', 'n2'], apart('node'))], ['n1'], [], [WEB]],
  [
    'a pod whose old self keeps it out of its zone',
    [zones('a', 'b', 'a'), web(['n1', 'n2'], apart('zone'))],
    ['n1'],
    [],
    [WEB],
  ],
  ['that with a third zone', [zones('a', 'b', 'c'), web(['n1', 'n2'], apart('zone'))], ['n1'], [], []],
  ['a pod that follows another', [zones('a', 'b'), web(['n1']), api(['n1'], near)], ['n1'], [API, WEB], []],
  ['that if the other finds no node', [zones('a'), web(['n1']), api(['n1'], near)], ['n1'], [API, WEB], [API, WEB]],
  ['a zone that a spread still counts', [zones('a', 'b'), web(['n1', 'n2'], spread())], ['n1'], [], [WEB]],
  ['one that it does not', [zones('a', 'b'), web(['n1', 'n2'], spread({ honorTaints: true }))], ['n1'], [], []],
  [
    'a pod that the model cannot place',
    [nodes(2), web(['n1', 'n2'], { podSpec: { schedulerName: 'other' } })],
    ['n1'],
    [],
    [WEB],
  ],
])('the loss of %s', (_, parts, lost, down, stranded) => {
  const { snapshot } = read(parts);
  expect(checkLoss({ snapshot, nodes: lost })).toEqual({ down, stranded });
  const index = indexSnapshot(snapshot);
  for (const _again of [1, 2]) expect(checkLoss({ snapshot, nodes: lost }, { index })).toEqual({ down, stranded });
});

it('refuses a node that the snapshot lacks', () => {
  expect(() => checkLoss({ snapshot: read([nodes(1), web(['n1'])]).snapshot, nodes: ['n9'] })).toThrow('no node "n9"');
});
