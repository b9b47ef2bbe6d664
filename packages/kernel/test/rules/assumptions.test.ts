import { describe, expect, it } from 'vitest';
import {
  autoscaler,
  barePod,
  budget,
  cordon,
  empty,
  maintain,
  nodes,
  OPERATOR,
  resize,
  scale,
  verdictOf,
  WEB,
  WEB_BUDGET,
  wait,
  web,
} from '../support.js';

const shop = (options = {}, ...more) => [nodes(3), web(['n1', 'n2'], options), ...more];
const argo = {
  raw: { metadata: { annotations: { 'argocd.argoproj.io/tracking-id': 'shop:apps/Deployment:shop/web' } } },
};
const _paused = { policy: { assume: { gitopsPaused: ['shop/w*'] } } };
const _recreated = { policy: { assume: { recreated: ['Cluster'] } } };

describe('assumptions', () => {
  const policy = { assume: { recreated: ['*'], handover: ['*'], elasticNodes: ['*'], gitopsPaused: ['*'] } };
  const moving = ['cordon-is-seen', 'pods-become-ready'];
  it.each([
    ['a wait', shop(), [wait()], []],
    ['a cordon', shop(), [cordon('n1')], ['cordon-is-seen']],
    ['maintenance', shop(), [cordon('n3'), maintain('n3')], ['cordon-is-seen', 'node-comes-back']],
    ['a scale-down', shop(), [scale('web', 1)], []],
    ['a drain', shop(), empty('n1'), moving],
    [
      'an autoscaler',
      shop({}, autoscaler('web', { min: 2, max: 3 })),
      empty('n1'),
      [...moving, `autoscaler-holds ${WEB}`],
    ],
    [
      'an operator',
      shop({}, barePod('pg', { on: ['n1'], owner: OPERATOR })),
      empty('n1'),
      [...moving, 'recreated Cluster'],
    ],
    ['a handover', shop({}, budget('web', { minAvailable: 2 })), empty('n1'), [...moving, `handover ${WEB_BUDGET}`]],
    ['a new node', shop({ cpu: 4000 }), resize(4), ['pods-become-ready', `elastic-nodes ${WEB}`]],
    ['a paused GitOps controller', shop(argo), [scale('web', 1)], [`gitops-paused ${WEB}`]],
  ])('are only those that %s needs', (_, parts, steps, needed) => {
    const { result, assumptions } = verdictOf(parts, steps, { policy });
    const expected = [...needed, 'no-node-fails', 'no-other-change'].sort().map((text) => text.split(' '));
    expect({ result, assumptions }).toEqual({
      result: 'Proved',
      assumptions: expected.map(([code, subject]) => ({ code, subject })),
    });
  });
});
