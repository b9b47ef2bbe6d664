import { describe, expect, it } from 'vitest';
import {
  API,
  cordon,
  DB,
  does,
  downtime,
  empty,
  NO_STEP,
  nodes,
  PLAN,
  proves,
  read,
  refuses,
  refutes,
  restart,
  setImage,
  verdictOf,
  WEB,
  wait,
  web,
} from '../support.js';

const shop = [nodes(3), web(['n1', 'n2'])];
const digest = (length) => `registry.example/web@sha256:${'a'.repeat(length)}`;
const image = (name) => [setImage('web', name), wait()];

describe('what a plan names', () => {
  refuses('a drain of a node that does not exist', [nodes(2), web(['n1'])], empty('n9'), 'missing-object');
  refuses('a node that no glob of the policy names', [nodes(2), web(['n2'])], [cordon('n1')], 'node-not-managed', {
    policy: { managedNodes: ['n2'] },
  });
});

describe('input', () => {
  refutes('a node that does not exist', shop, [cordon('n9')], [does(1, 'input: missing-object', 'node/n9')]);
  refutes('a workload that does not exist', shop, [restart('api')], [does(1, 'input: missing-object', API)]);
  refutes(
    'a StatefulSet with the name of a Deployment',
    shop,
    [restart('statefulset/web')],
    [does(1, 'input: missing-object', 'statefulset/shop/web')],
  );
  refutes(
    'a wait for what does not exist',
    shop,
    [wait('api', 'statefulset/db')],
    [does(1, 'input: missing-object', API), does(1, 'input: missing-object', DB)],
  );
  for (const container of ['proxy', 'constructor']) {
    refutes(
      `a container named ${container} that the workload lacks`,
      shop,
      [{ ...setImage('web', 'web:2'), container }],
      [does(1, 'input: missing-container', WEB, { name: container, related: ['app'] })],
    );
  }
  refutes(
    'a goal that alone names what does not exist',
    shop,
    [wait()],
    [
      does(NO_STEP, 'input: missing-object', API),
      does(NO_STEP, 'input: missing-container', WEB, { name: 'proxy', related: ['app'] }),
      does(NO_STEP, 'input: missing-object', 'node/n9'),
    ],
    {
      goal: [
        { node: 'n9', field: 'drained', from: false, to: true },
        downtime('api'),
        { deployment: 'shop/web', field: 'image', container: 'proxy', to: 'proxy:2' },
      ],
    },
  );
  refutes(
    'a malformed image that only the goal names',
    [nodes(1), web(['n1'], { image: 'Web' })],
    [wait()],
    [does(NO_STEP, 'input: bad-image', WEB, { found: 'Web' })],
    { goal: [{ deployment: 'shop/web', field: 'image', container: 'app', to: 'Web' }] },
  );

  for (const name of [
    'web',
    'web:2',
    'localhost:5000/a/b_c__d--e.f:V1.2-rc_3',
    '[::1]:5000/web',
    digest(64),
    `web:2@sha512:${'0'.repeat(128)}`,
  ])
    proves(`the image ${name}`, shop, image(name));
  for (const name of [
    'Web',
    'web:',
    'web:-2',
    'web 2',
    'web:2\n',
    'web@md5:0',
    digest(63),
    digest(64).toUpperCase(),
    `web:${'a'.repeat(129)}`,
  ])
    refutes(`the image ${JSON.stringify(name)}`, shop, image(name), [
      does(1, 'input: bad-image', WEB, { found: name }),
    ]);
  for (const policy of [
    {},
    { limits: { requireImageDigest: true } },
    { limits: { requireImageDigest: false } },
    { allowDowntime: ['*'], allowScaleToZero: ['*'], approvalRequiredFor: [] },
  ])
    refutes(
      `a digest of 65 characters under ${JSON.stringify(policy)}`,
      shop,
      image(digest(65)),
      [does(1, 'input: bad-image', WEB, { found: digest(65) })],
      { policy },
    );

  it('holds a plan to the snapshot that it names', () => {
    const found = read(shop).snapshot.digest;
    expect(verdictOf(shop, [cordon('n1')], { snapshot: found }).result).toBe('Proved');
    expect(verdictOf(shop, [cordon('n1')], { snapshot: 'sha256:0' }).failures).toEqual([
      does(NO_STEP, 'input: snapshot-differs', PLAN, { needed: 'sha256:0', found }),
    ]);
  });
});
