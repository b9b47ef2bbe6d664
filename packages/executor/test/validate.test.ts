import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as b from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { compareWithAuditLogs, requireReadable, userAgentOf } from '../src/audit-log.js';
import { strayWrites } from '../src/validate.js';
import { newFolder } from './support.js';

const steps = [b.drain('n1'), b.scale('web', 3), b.wait()];
const eviction = { step: 1, object: 'pod/shop/web-0', field: 'evicted', to: true, node: 'n1', result: 'made' };
const scale = { step: 2, object: 'deployment/shop/web', field: 'replicas', to: 3, result: 'made' };

test.each([
  ['the writes of the plan', [eviction, scale], 0],
  ['an eviction from another node', [{ ...eviction, node: 'n2' }], 1],
  ['another count', [{ ...scale, to: 4 }], 1],
  ['another workload', [{ ...scale, object: 'deployment/shop/api' }], 1],
  ['another field', [{ ...scale, field: 'image app' }], 1],
  ['a write in a wait', [{ ...scale, step: 3 }], 1],
  ['the wrong order', [scale, eviction], 1],
])('stray writes among %s', (_, writes, count) => {
  expect(strayWrites(steps, writes)).toHaveLength(count);
});

describe("the API server's audit log", () => {
  const common = {
    stage: 'ResponseComplete',
    userAgent: userAgentOf('run-1'),
    user: { username: 'executor' },
    responseStatus: { code: 200 },
    requestReceivedTimestamp: '2025-01-01T00:00:00.000000Z',
  };
  const evicted = {
    ...common,
    verb: 'create',
    objectRef: { resource: 'pods', subresource: 'eviction', namespace: 'shop', name: 'web-0' },
  };
  const scaled = {
    ...common,
    verb: 'patch',
    objectRef: { resource: 'deployments', namespace: 'shop', name: 'web' },
    requestObject: { metadata: { resourceVersion: '7' }, spec: { replicas: 3 } },
  };
  const compare = (...logs) => {
    const files = logs.map((events) => {
      const file = join(newFolder(), 'audit.log');
      writeFileSync(file, `${events.map((event) => `${JSON.stringify(event)}\n`).join('')}{"verb":"patch","half`);
      return file;
    });
    return compareWithAuditLogs(files, ['run-1'], [eviction, scale]);
  };

  test.each([
    ['at the level Request', [[evicted, scaled]]],
    ['at the level Metadata', [[evicted, { ...scaled, requestObject: undefined }]]],
    ['from two servers', [[scaled], [evicted]]],
    ['with refused tries', [[{ ...evicted, responseStatus: { code: 429 } }, evicted, scaled]]],
  ])('agrees %s', async (_, logs) => {
    expect(await compare(...logs)).toEqual({ confirmed: 2, problems: [], otherWrites: [] });
  });

  test.each([
    ['a write is missing', [evicted], /does not show the write of step 2/],
    ['a patch is there twice', [evicted, scaled, scaled], /does not call for: patch deployment\/shop\/web/],
    [
      'a patch holds more',
      [evicted, { ...scaled, requestObject: { spec: { replicas: 3, paused: true } } }],
      /does not call for/,
    ],
    ['a pod was deleted', [{ ...evicted, verb: 'delete' }, scaled], /does not call for: delete pod/],
  ])('differs if %s', async (_, events, message) => {
    expect((await compare(events)).problems[0]).toMatch(message);
  });

  test('lists what other programs wrote with the same credentials, and not what other users did', async () => {
    const kubectl = { ...scaled, userAgent: 'kubectl' };
    const { otherWrites } = await compare([
      kubectl,
      evicted,
      scaled,
      kubectl,
      { ...kubectl, user: { username: 'other' } },
    ]);
    expect(otherWrites).toEqual(['patch deployment/shop/web']);
  });

  test('must be a file', () => {
    for (const path of [newFolder(), join(newFolder(), 'none')])
      expect(() => requireReadable(path)).toThrow(/cannot read/);
  });
});
