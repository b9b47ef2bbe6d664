import { describe } from 'vitest';
import {
  DB,
  does,
  node,
  nodes,
  proves,
  refuses,
  refutes,
  restart,
  scale,
  statefulSet,
  WEB,
  wait,
  web,
} from '../../support.js';

const db = (options) => statefulSet('db', { on: ['n1', 'n2'], ...options });

describe.each([
  ['paused', WEB, web(['n1', 'n2'], { paused: true }), web(['n1', 'n2'])],
  ['on-delete', DB, db({ onDelete: true }), db()],
  ['partition', DB, db({ partition: 1 }), db()],
])('a rollout', (reason, object, held, free) => {
  const steps = [restart(object), wait()];
  refutes(`one that is held: ${reason}`, [nodes(2), held], steps, [does(1, `progress: ${reason}`, object)]);
  proves(`its twin: ${reason}`, [nodes(2), free], steps);
});

describe('a scale-up beside a terminating pod', () => {
  const parts = (dead, recreate, ...running) => [
    node('n1', { dead }),
    node('n2'),
    web([{ node: 'n1', state: 'terminating' }, ...running], { recreate }),
  ];
  const grow = [scale('web', 2), wait()];
  const rollAndGrow = [restart('web'), wait(), ...grow];
  refuses('from zero under Recreate, if its node is not Ready', parts(true, true), rollAndGrow, 'sick-pod-blocks');
  refuses('with no rollout, since the pod can be of an older revision', parts(true, true), grow, 'sick-pod-blocks');
  proves('if the node is Ready', parts(false, true), rollAndGrow);
  proves('under RollingUpdate', parts(true, false), rollAndGrow);
  proves('from one', parts(true, true, 'n2'), grow);
  proves('to zero', parts(true, true), [scale('web', 0), wait()]);
});
