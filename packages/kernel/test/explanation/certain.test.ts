import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  API,
  api,
  cordon,
  DB,
  db,
  drain,
  empty,
  node,
  nodes,
  restart,
  sick,
  terminating,
  verdictOf,
  wait,
  web,
} from '../support.js';

describe('a pod whose partner the drain sees go', () => {
  const parts = (partner) => [
    node('n1', { zone: 'a' }),
    node('n2', { zone: 'a' }),
    node('n3', { zone: 'b', cordoned: true }),
    web([partner]),
    api([sick('n1')], { near: [{ app: 'web', by: 'zone' }] }),
  ];
  const stuck = (partner) => verdictOf(parts(partner), empty('n1')).failures.find(({ reason }) => reason === 'no-node');
  it('can land before that', () => expect(stuck(terminating('n1'))).toMatchObject({ object: API, certain: false }));
});

describe('a failure after a rollout that may not end', () => {
  const parts = [node('n1', { dead: true }), node('n2'), node('n3'), api([sick('n3'), terminating('n1')])];
  const stuck = (...first) =>
    verdictOf(parts, [cordon('n3'), ...first, cordon('n2'), drain('n3'), wait()]).failures.find(
      ({ reason }) => reason === 'no-node',
    );
  it('is not certain, since the rollout can begin', () => expect(stuck(restart('api')).certain).toBe(false));
  it('is certain with no rollout', () => expect(stuck().certain).toBe(true));
});

describe('a pod with no node, after another failure that is not certain', () => {
  const parts = [nodes(1), node('n2', { cordoned: true }), db(['n1', 'n1'], { partition: 1 })];
  const certainty = (steps, others = []) =>
    Object.fromEntries(
      verdictOf([...parts, ...others], steps, ANY_DOWNTIME).failures.map(({ reason, certain }) => [reason, certain]),
    );
  it('is not certain after a rollout that a partition stops halfway', () =>
    expect(certainty([restart(DB), ...empty('n1')])).toEqual({ partition: false, 'no-node': false }));
  it('stays certain after a rollout that never begins', () =>
    expect(certainty([restart('web'), ...empty('n1')], [web([sick('n2')], { paused: true })])).toEqual({
      paused: false,
      'no-node': true,
    }));
});
