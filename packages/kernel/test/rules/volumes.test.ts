import { describe } from 'vitest';
import {
  ANY_DOWNTIME,
  can,
  daemonSet,
  empty,
  nodes,
  proves,
  refutes,
  resize,
  roll,
  volume,
  WEB,
  web,
} from '../support.js';

describe('a volume that one node attaches', () => {
  const files = (options = {}, accessMode = undefined) => [
    nodes(2),
    web(['n1'], { claim: 'files', ...options }),
    volume('files', { accessMode }),
  ];
  const inUse = (step) => [can(step, 'placement: volume-in-use', WEB, { name: 'files' })];
  refutes('a surge pod, which the scheduler can put on another node', files(), roll, inUse(2));
  refutes('a second replica', files(), resize(2), inUse(2));
  proves('Recreate', files({ recreate: true }), roll, ANY_DOWNTIME);
  proves('a drain', files(), empty('n1'), ANY_DOWNTIME);
  proves('a surge pod on a volume for many', files({}, 'ReadWriteMany'), roll);
  refutes(
    'a drain while a DaemonSet pod keeps it',
    [...files(), daemonSet('backup', { on: ['n1'], claim: 'files' })],
    empty('n1'),
    inUse(3),
    ANY_DOWNTIME,
  );
});
