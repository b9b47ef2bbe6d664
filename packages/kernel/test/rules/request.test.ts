import { describe } from 'vitest';
import {
  does,
  downtime,
  NO_STEP,
  node,
  nodes,
  proves,
  refutes,
  scale,
  setImage,
  settle,
  WEB,
  web,
} from '../support.js';

const shop = [nodes(3), web(['n1', 'n2']), node('spare', { cordoned: true })];
const closed = (node, to = true) => ({ node, field: 'unschedulable', to });
const replicas = (to) => ({ deployment: 'shop/web', field: 'replicas', to });

describe('request', () => {
  const steps = settle(scale('web', 3));
  const unasked = (object, field, found, name = undefined) =>
    does(NO_STEP, 'request: not-requested', object, { field, found, name });
  proves('the goal that was asked for', shop, steps, { request: { goal: [replicas(3)] } });
  refutes(
    'a goal that lacks an entry',
    shop,
    steps,
    [does(NO_STEP, 'request: request-not-met', 'node/n1', { field: 'unschedulable', needed: true })],
    { request: { goal: [replicas(3), closed('n1')] } },
  );
  refutes(
    'another value',
    shop,
    steps,
    [does(NO_STEP, 'request: request-not-met', WEB, { field: 'replicas', needed: 4 })],
    { request: { goal: [replicas(4)] } },
  );
  refutes(
    'a request whose `from` is false',
    shop,
    steps,
    [does(NO_STEP, 'frame: from-differs', WEB, { field: 'replicas', needed: 1, found: 2 })],
    { request: { goal: [{ ...replicas(3), from: 1 }] } },
  );
  refutes('downtime that nobody asked for', shop, steps, [unasked(WEB, 'downtime', true)], {
    request: { goal: [replicas(3)] },
    accept: [downtime('web')],
  });

  const asking = (...mayAlso) => ({ request: { goal: [], mayAlso } });
  for (const pattern of [{}, { deployment: 'shop/*' }, { to: 3 }, { to: '?' }])
    proves(
      `an entry that ${JSON.stringify(pattern)} allows`,
      shop,
      steps,
      asking({ field: 'restarted' }, { field: 'replicas', ...pattern }),
    );
  for (const pattern of [
    { field: 'image' },
    { deployment: 'pay/*' },
    { statefulset: '*' },
    { node: '*' },
    { pod: '*' },
    { container: '*' },
    { to: 4 },
    { to: '1*' },
  ])
    refutes(
      `an entry that ${JSON.stringify(pattern)} does not`,
      shop,
      steps,
      [unasked(WEB, 'replicas', 3)],
      asking({ field: 'replicas', ...pattern }),
    );
  proves(
    'an image that a glob allows',
    shop,
    settle(setImage('web', 'web:2')),
    asking({ field: 'image', container: 'app', to: 'web:*' }),
  );
  refutes(
    'an image from elsewhere',
    shop,
    settle(setImage('web', 'other/web:2')),
    [unasked(WEB, 'image', 'other/web:2', 'app')],
    asking({ field: 'image', to: 'web:*' }),
  );
});
