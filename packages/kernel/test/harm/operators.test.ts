import { describe } from 'vitest';
import {
  barePod,
  budget,
  cordon,
  empty,
  nodes,
  OPERATOR,
  pending,
  proves,
  quota,
  refuses,
  scale,
  sick,
  three,
  two,
  upgrade,
  wait,
  web,
} from './support.js';

describe('a handover', () => {
  const role = (node, name) => ({ node, raw: { metadata: { labels: { role: name } } } });
  const selector = { matchLabels: { role: 'primary' } };
  const database = (...standbys) => [
    nodes(4),
    barePod('pg', { on: [role('n1', 'primary'), ...standbys], owner: OPERATOR }),
    budget('pg', { minAvailable: 1, raw: { spec: { selector } } }),
  ];
  const options = { policy: { assume: { recreated: ['Cluster'], handover: ['shop/pg'] } } };
  const paced = empty('n1', 'budgets');

  proves('with a standby on an open node', database('n2'), paced, options);
  proves('with a standby that the same drain moves', database('n1'), paced, options);
  refuses(
    'a primary that a cordon alone has moved',
    database('n2'),
    [cordon('n1'), ...empty('n2', 'budgets')],
    'no-standby',
    options,
  );
  proves('node by node', database('n2'), upgrade(three, 'budgets'), options);
  refuses('with no standby', database(), paced, 'no-standby', options);
  refuses('with a standby that is not ready', database(sick('n2')), paced, 'no-standby', options);
  refuses('with the standby on a cordoned node', database('n2'), [cordon('n2'), ...paced], 'no-standby', options);
  refuses(
    'to strand the standby of the new primary',
    database('n2'),
    [...paced, cordon('n3'), cordon('n4'), ...empty('n2', 'budgets')],
    'no-standby',
    options,
  );
});

describe("an operator's pod that is tied to its node", () => {
  const managers = (names) =>
    names.flatMap((name) => [
      barePod(`manager-${name}`, { on: [name], owner: OPERATOR, labels: { node: name }, cpu: 3000 }),
      budget(`manager-${name}`, { minAvailable: 1 }),
    ]);
  const options = { policy: { assume: { recreated: ['Cluster'], handover: ['shop/manager-*'] } } };

  proves('an upgrade', [nodes(3), managers(three)], upgrade(three, 'budgets'), options);
  refuses(
    'to count it before its uncordon',
    [nodes(2), managers(two)],
    [...empty('n1', 'budgets'), ...empty('n2', 'budgets')],
    'no-standby',
    options,
  );
  refuses(
    'a Pending pod that can take its room',
    [nodes(3), managers(three), web([pending()], { cpu: 2000 })],
    upgrade(['n1'], 'budgets'),
    'no-room',
    options,
  );
  refuses(
    'a quota that is overdrawn',
    [nodes(3), managers(three), quota('pods', { pods: 2 })],
    upgrade(['n1'], 'budgets'),
    'quota-exceeded',
    options,
  );
  proves(
    'a quota that is full',
    [nodes(3), managers(three), quota('pods', { pods: 3 })],
    upgrade(three, 'budgets'),
    options,
  );
  refuses(
    'to give away its room',
    [nodes(3), managers(three), web([], { cpu: 2000, replicas: 0 })],
    [...upgrade(['n1'], 'budgets'), scale('web', 1), wait()],
    'no-room',
    options,
  );
});
