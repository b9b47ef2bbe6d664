import { describe } from 'vitest';
import {
  cordon,
  deleted,
  does,
  downtime,
  empty,
  FIRST,
  maintain,
  NO_STEP,
  node,
  nodes,
  proves,
  refutes,
  restart,
  scale,
  setImage,
  settle,
  times,
  uncordon,
  upgrade,
  WEB,
  wait,
  web,
} from '../support.js';

const shop = [nodes(3), web(['n1', 'n2']), node('spare', { cordoned: true })];
const closed = (node, to = true) => ({ node, field: 'unschedulable', to });
const drained = (node) => ({ node, field: 'drained', to: true });
const maintained = (node) => ({ node, field: 'maintained', to: true });
const replicas = (to) => ({ deployment: 'shop/web', field: 'replicas', to });
const image = (to) => ({ deployment: 'shop/web', field: 'image', container: 'app', to });
const restarted = { deployment: 'shop/web', field: 'restarted', to: true };

describe('frame: a change that the goal lacks', () => {
  const extra = (step, object, field, found, name = undefined) =>
    does(step, 'frame: change-not-in-goal', object, { field, found, name });
  refutes('a cordon that stays', shop, [wait(), cordon('n1')], [extra(2, 'node/n1', 'unschedulable', true)], {
    goal: [],
  });
  proves('a cordon that is undone', shop, [cordon('n1'), uncordon('n1')], { goal: [] });
  refutes(
    'an uncordon that is undone',
    shop,
    [uncordon('spare'), cordon('spare')],
    [extra(1, 'node/spare', 'unschedulable', false)],
    { goal: [] },
  );
  refutes('a drain', shop, upgrade(['n1']), [extra(2, 'node/n1', 'drained', true)], { goal: [] });
  refutes('maintenance', shop, [maintain('spare')], [extra(1, 'node/spare', 'drained', true)], { goal: [] });
  proves('maintenance of a node that the goal drains', shop, [maintain('spare')], { goal: [drained('spare')] });
  proves(
    'a drain of a node that the goal drains and maintains',
    shop,
    [...empty('n1'), maintain('n1'), uncordon('n1')],
    {
      goal: [{ node: 'n1', field: 'drained', to: true }, maintained('n1')],
    },
  );
  refutes('a restart', shop, settle(restart('web')), [extra(1, WEB, 'restarted', true)], { goal: [] });
  refutes('replicas that stay', shop, settle(scale('web', 4), scale('web', 3)), [extra(3, WEB, 'replicas', 3)], {
    goal: [],
  });
  proves('replicas that are added and removed', shop, settle(scale('web', 3), scale('web', 2)), { goal: [] });
  refutes(
    'replicas that are removed and added',
    shop,
    settle(scale('web', 1), scale('web', 2)),
    [extra(1, WEB, 'replicas', 1)],
    { goal: [] },
  );
  proves('a scale to the goal in stages', [nodes(1), web(times(4, 'n1'))], settle(scale('web', 3), scale('web', 2)), {
    goal: [replicas(2)],
  });
  proves('a scale-up in stages', shop, settle(scale('web', 3), scale('web', 2), scale('web', 4)), {
    goal: [replicas(4)],
  });
  refutes(
    'a dip below the goal',
    [nodes(1), web(times(4, 'n1'))],
    settle(scale('web', 1), scale('web', 2)),
    [extra(1, WEB, 'replicas', 1)],
    { goal: [replicas(2)] },
  );
  refutes(
    'an image that is set and put back',
    shop,
    settle(setImage('web', 'web:2'), setImage('web', FIRST)),
    [extra(1, WEB, 'image', 'web:2', 'app')],
    { goal: [] },
  );
  refutes(
    'another image on the way',
    shop,
    settle(setImage('web', 'web:9'), setImage('web', 'web:2')),
    [extra(1, WEB, 'image', 'web:9', 'app')],
    { goal: [image('web:2')] },
  );
  proves('the first image on the way', shop, settle(setImage('web', FIRST), setImage('web', 'web:2')), {
    goal: [image('web:2')],
  });

  refutes(
    'a drain that leaves no trace at the end',
    shop,
    [...upgrade(['n1']), ...settle(scale('web', 3)), cordon('n1')],
    [extra(2, 'node/n1', 'drained', true)],
    { goal: [closed('n1'), replicas(3)] },
  );
  refutes(
    'a cordon that stays on a node that the goal maintains',
    shop,
    [cordon('n3'), maintain('n3')],
    [extra(1, 'node/n3', 'unschedulable', true)],
    { goal: [maintained('n3')] },
  );
});

describe('frame: a goal that the steps miss', () => {
  const missed = (object, field, needed, found, name = undefined) =>
    does(NO_STEP, 'frame: goal-not-reached', object, { field, needed, found, name });
  for (const [entry, finding] of [
    [closed('n1'), missed('node/n1', 'unschedulable', true, false)],
    [maintained('spare'), missed('node/spare', 'maintained', true, false)],
    [drained('n1'), missed('node/n1', 'drained', true, false)],
    [replicas(3), missed(WEB, 'replicas', 3, 2)],
    [image('web:2'), missed(WEB, 'image', 'web:2', FIRST, 'app')],
    [restarted, missed(WEB, 'restarted', true, false)],
    [deleted('web-5d9c-0'), missed('pod/shop/web-5d9c-0', 'deleted', true, false)],
  ])
    refutes(`a goal of ${entry.field} with no step`, shop, [wait()], [finding], { goal: [entry] });
  proves('a goal that already holds', shop, [wait()], {
    goal: [closed('spare'), drained('spare'), replicas(2), image(FIRST), downtime('web')],
  });
  refutes('a cordoned node that still has pods', shop, [cordon('n1')], [missed('node/n1', 'drained', true, false)], {
    goal: [closed('n1'), drained('n1')],
  });
  refutes(
    'a drained node that was opened to new pods and closed again',
    shop,
    [...upgrade(['n1']), ...settle(scale('web', 3)), cordon('n1')],
    [{ ...missed('node/n1', 'drained', true, false), certain: false }],
  );
  refutes('two values for one field', shop, settle(scale('web', 3)), [missed(WEB, 'replicas', 4, 3)], {
    goal: [replicas(4), replicas(3)],
  });
  refutes(
    'two fields of one object, each by itself',
    shop,
    [wait()],
    [missed(WEB, 'replicas', 3, 2), missed(WEB, 'restarted', true, false)],
    { goal: [restarted, replicas(3)] },
  );

  for (const [entry, found, name] of [
    [{ ...replicas(2), from: 5 }, 2],
    [{ ...closed('spare'), from: false }, true],
    [{ ...image(FIRST), from: 'web:0' }, FIRST, 'app'],
  ])
    refutes(
      `a false \`from\` of ${entry.field}`,
      shop,
      [wait()],
      [
        does(NO_STEP, 'frame: from-differs', entry.node ? 'node/spare' : WEB, {
          field: entry.field,
          needed: entry.from,
          found,
          name,
        }),
      ],
      { goal: [entry] },
    );
  proves('an event that is false at first', shop, [...upgrade(['n1']), ...settle(restart('web'))], {
    goal: [
      { ...drained('n1'), from: false },
      { ...restarted, from: false },
    ],
  });
});
