import { describe, expect, it } from 'vitest';
import {
  apart,
  cordon,
  DB,
  empty,
  grow,
  leavesOpen,
  maintain,
  node,
  nodes,
  proves,
  resize,
  scale,
  statefulSet,
  uncordon,
  unknown,
  verdictOf,
  WEB,
  wait,
  web,
} from '../support.js';

const shop = (options = {}, ...more) => [nodes(3), web(['n1', 'n2'], options), ...more];

describe('maintenance of a node that is not Ready', () => {
  const parts = (dead) => [nodes(2), node('n3', { dead }), web(['n1', 'n2'])];
  const revive = [cordon('n3'), maintain('n3'), uncordon('n3')];
  leavesOpen('it', parts(true), revive, [unknown(2, 'unmodelled-field', 'node/n3', 'Ready')]);
  proves('that of one that is', parts(false), revive);

  it.each([
    ['placement', apart],
    ['capacity', { cpu: 3000 }],
  ])('makes no failure of %s certain', (rule, options) => {
    const full = [...parts(true).slice(0, 2), web(['n1', 'n2'], options)];
    expect(verdictOf(full, [...revive, ...grow('web', 3)]).failures).toMatchObject([{ rule, certain: false }]);
  });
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
