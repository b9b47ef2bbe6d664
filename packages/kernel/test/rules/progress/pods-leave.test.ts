import { describe } from 'vitest';
import { empty, node, nodes, proves, refuses, restart, scale, wait, web } from '../../support.js';

describe('a pod on a node that is not Ready', () => {
  const parts = (dead) => [node('n1', { dead }), node('n2'), node('n3'), web(['n1', 'n2', 'n3'])];
  for (const [name, steps] of [
    ['drain', empty('n1')],
    ['rollout', [restart('web'), wait()]],
    ['scale-down', [scale('web', 1), wait()]],
  ]) {
    refuses(`a ${name} that deletes it`, parts(true), steps, 'node-not-ready');
    proves(`that ${name} if the node is Ready`, parts(false), steps);
  }
});

describe('a pod that tolerates the cordon', () => {
  const parts = (podSpec) => [nodes(2), web(['n1', 'n2'], { podSpec })];
  refuses('its drain', parts({ tolerations: [{ operator: 'Exists' }] }), empty('n1'), 'pod-returns');
  proves('that of one that does not', parts({}), empty('n1'));
});
