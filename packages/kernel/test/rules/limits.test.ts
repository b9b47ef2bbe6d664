import { describe } from 'vitest';
import {
  cordon,
  does,
  NO_STEP,
  node,
  nodes,
  PLAN,
  proves,
  refutes,
  resize,
  restart,
  setImage,
  uncordon,
  WEB,
  wait,
  web,
} from '../support.js';

const shop = [nodes(3), web(['n1', 'n2'])];
const digest = (length) => `registry.example/web@sha256:${'a'.repeat(length)}`;
const image = (name) => [setImage('web', name), wait()];

describe('limits', () => {
  const limits = (limits) => ({ policy: { limits } });
  proves('a scale to maxReplicas', shop, resize(4), limits({ maxReplicas: 4 }));
  refutes(
    'a scale above it',
    shop,
    resize(5),
    [does(1, 'limits: max-replicas', WEB, { needed: 4, found: 5 })],
    limits({ maxReplicas: 4 }),
  );

  const oneCordoned = [...shop, node('n4', { cordoned: true })];
  proves(
    'cordons up to maxUnschedulableNodes',
    oneCordoned,
    [cordon('n1'), cordon('n1'), cordon('n4')],
    limits({ maxUnschedulableNodes: 2 }),
  );
  proves(
    'a cordon in place of one that was lifted',
    oneCordoned,
    [uncordon('n4'), cordon('n1')],
    limits({ maxUnschedulableNodes: 1 }),
  );
  refutes(
    'one cordon more',
    oneCordoned,
    [uncordon('n3'), cordon('n1'), cordon('n2')],
    [does(3, 'limits: max-unschedulable', 'node/n2', { needed: 2, found: 3 })],
    limits({ maxUnschedulableNodes: 2 }),
  );

  const mixed = [...oneCordoned, node('gpu', { taints: ['gpu'] }), node('dead', { dead: true })];
  proves(
    'cordons down to minSchedulableNodes',
    mixed,
    [cordon('gpu'), cordon('n1'), cordon('dead')],
    limits({ minSchedulableNodes: 2 }),
  );
  proves(
    'one more after an uncordon',
    mixed,
    [uncordon('n4'), cordon('n1'), cordon('n2')],
    limits({ minSchedulableNodes: 2 }),
  );
  refutes(
    'one more, since tainted, dead and cordoned nodes do not count',
    mixed,
    [cordon('n1'), cordon('n2')],
    [does(2, 'limits: min-schedulable', 'node/n2', { needed: 2, found: 1 })],
    limits({ minSchedulableNodes: 2 }),
  );

  proves('a wait of maxWaitSeconds', shop, [{ op: 'wait', timeoutSeconds: 60 }], limits({ maxWaitSeconds: 60 }));
  refutes(
    'a longer wait',
    shop,
    [{ op: 'wait', timeoutSeconds: 61 }],
    [does(1, 'limits: max-wait', PLAN, { needed: 60, found: 61 })],
    limits({ maxWaitSeconds: 60 }),
  );
  refutes(
    'a wait whose default is longer',
    shop,
    [wait()],
    [does(1, 'limits: max-wait', PLAN, { needed: 60, found: 600 })],
    limits({ maxWaitSeconds: 60 }),
  );

  proves('an image with a digest', shop, image(digest(64)), limits({ requireImageDigest: true }));
  proves('a restart, which names no image', shop, [restart('web'), wait()], limits({ requireImageDigest: true }));
  refutes(
    'an image with a tag',
    shop,
    image('web:2'),
    [does(1, 'limits: digest-required', WEB, { found: 'web:2' })],
    limits({ requireImageDigest: true }),
  );
  proves('a rollback to a tag, which was there before', shop, image(digest(64)), {
    ...limits({ requireImageDigest: true }),
    rollback: image('registry.example/web:1'),
  });

  proves('a plan with a rollback', shop, [cordon('n1')], {
    ...limits({ requireRollback: true }),
    rollback: [uncordon('n1')],
  });
  refutes(
    'a plan without',
    shop,
    [cordon('n1')],
    [does(NO_STEP, 'limits: rollback-required', PLAN)],
    limits({ requireRollback: true }),
  );
});
