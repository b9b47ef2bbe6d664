import { describe, expect, it } from 'vitest';
import { dataLossGoal, unmetGoals } from '../../src/index.js';
import {
  cordon,
  DB,
  does,
  drain,
  empty,
  harmsOf,
  nodes,
  proves,
  read,
  refuses,
  refutes,
  restart,
  scale,
  statefulSet,
  two,
  verdictOf,
  WEB,
  wait,
  web,
} from './support.js';

describe('data on the node', () => {
  const store = [nodes(3), web(two, { hostPath: '/srv/store' })];
  const losing = { accept: [dataLossGoal(WEB)] };
  const withFlag = [cordon('n1'), { ...drain('n1'), deleteEmptyDirData: true }, wait()];

  refuses('a drain', store, empty('n1'), 'node-data');
  refuses('a drain that accepts only emptyDirs', store, withFlag, 'node-data');
  refuses('a rollout', store, [restart('web'), wait()], 'node-data');
  refuses('a temporary replica', store, [scale('web', 3), wait(), scale('web', 2)], 'node-data');
  refuses('an ephemeral volume', [nodes(3), web(two, { ephemeral: true })], empty('n1'), 'node-data');
  refuses('the goal of a critical workload', store, empty('n1'), 'node-data', {
    ...losing,
    policy: { criticalWorkloads: ['shop/web'] },
  });
  proves('a drain of another node', store, empty('n3'));
  proves("the node's logs", [nodes(3), web(two, { hostPath: '/var/log' })], empty('n1'));

  it.each([
    ['goal', losing],
    ['policy', { policy: { allowDataLoss: ['shop/*'] } }],
  ])('is harm where the %s accepts it', (acceptedBy, options) => {
    expect(harmsOf(store, empty('n1'), options)).toMatchObject([{ kind: 'data-lost', object: WEB, acceptedBy }]);
  });

  it('is a permission, which a cluster need not show', () => {
    expect(unmetGoals(read(store).snapshot, [dataLossGoal(WEB)])).toEqual([]);
  });

  it('needs a person where a step accepts it, unless it is scratch', () => {
    const approvalUnder = (policy) =>
      verdictOf([nodes(3), web(two, { emptyDir: 'files' })], withFlag, {
        policy: { approvalRequiredFor: [], ...policy },
      }).approval;
    expect([approvalUnder({}), approvalUnder({ scratchVolumes: ['files'] })]).toEqual([['harm'], []]);
  });
});

describe('claims that a scale-down deletes', () => {
  const db = (deletesClaims) => [nodes(3), statefulSet('db', { on: two, volumes: 'anywhere', deletesClaims })];
  const to = (replicas) => [scale('statefulset/db', replicas), wait()];
  const losing = { accept: [dataLossGoal(DB)] };

  refutes('their loss', db(true), to(1), [does(1, 'local-data: claim-deleted', DB, { related: ['data-db-1'] })]);
  proves('claims that are kept', db(undefined), to(1));
  proves('the claim of a temporary replica', db(true), [...to(3), ...to(2)]);
  it('is harm where the goal accepts it', () =>
    expect(harmsOf(db(true), to(1), losing)).toEqual([
      { kind: 'claims-deleted', object: DB, acceptedBy: 'goal', related: ['data-db-1'] },
    ]));
  refuses('to tie a later pod to the old volume', db(true), to(1), 'volume', { ...losing, rollback: to(2) });
});
