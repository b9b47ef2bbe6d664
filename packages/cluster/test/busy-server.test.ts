import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { connect, Mirror, readCluster } from '../src/index.js';
import { EMPTY_LIST, standIn } from './stand-in.js';

vi.mock('node:timers/promises', async (original) => ({ ...(await original<object>()), setTimeout: vi.fn() }));
beforeEach(() => void vi.mocked(sleep).mockReset().mockResolvedValue(undefined));

const clusterOf = async (answer) => connect({ env: { KUBECONFIG: (await standIn(answer)).kubeconfig() } });
const refusal = (status, seconds?) => ({ status, headers: seconds === undefined ? {} : { 'retry-after': seconds } });

test.each([
  ['waits as long as it is asked', Array(6).fill(refusal(429, '7')), Array(6).fill(7000), 200],
  ['does so for a server that is starting', [refusal(503, '5')], [5000], 200],
  ['waits a minute at most', [refusal(429, '86400')], [60_000], 200],
  ['backs off if no time is named', Array(7).fill(refusal(429)), [100, 200, 400, 800, 1600, 3000, 3000], 200],
  ['gives up after ten retries', Array(11).fill(refusal(429, '1')), Array(10).fill(1000), 429],
  ['soon gives up on a server that fails', Array(4).fill(refusal(500)), [100, 400, 1000], 500],
  ['does not wait for a right that it lacks', [refusal(403, '1')], [], 403],
])('a read %s', async (_, refusals, pauses, status) => {
  const cluster = await clusterOf(() => refusals.shift() ?? EMPTY_LIST);
  expect((await cluster.get('/api')).status).toBe(status);
  expect(vi.mocked(sleep).mock.calls.map(([ms]) => ms)).toEqual(pauses);
});

test('a write is sent once, and its answer says how long to wait', async () => {
  const cluster = await clusterOf(() => refusal(429, '2'));
  expect(await cluster.send({ method: 'POST', path: '/api', body: {} })).toMatchObject({ retryAfterMs: 2000 });
  expect(sleep).not.toHaveBeenCalled();
});

describe('a list whose continue token expires', () => {
  const page = (name, token?) => ({
    body: {
      metadata: { resourceVersion: '1', continue: token },
      items: [{ metadata: { name, resourceVersion: '1' } }],
    },
  });
  const expiring = (times) =>
    clusterOf(({ url }) => {
      if (!url.pathname.endsWith('/pods')) return EMPTY_LIST;
      if (!url.searchParams.get('continue')) return page(times > 0 ? 'gone' : 'first', 'next');
      return times-- > 0 ? { status: 410 } : page('second');
    });

  test.each([false, true])('is read anew, and no object of the old list stays (onRestart: %s)', async (streams) => {
    let names = [];
    const onRestart = () => {
      names = [];
    };
    await readCluster(await expiring(1), ({ metadata }) => names.push(metadata.name), streams ? { onRestart } : {});
    expect(names).toEqual(['first', 'second']);
  });

  test('is read anew by a mirror', async () => {
    const mirror = new Mirror(await expiring(1), ['Pod']);
    await mirror.start();
    mirror.close();
    expect(mirror.list('Pod').map(({ metadata }) => metadata.name)).toEqual(['first', 'second']);
  });

  test('each time ends with its cause', async () => {
    await expect(readCluster(await expiring(99), () => {})).rejects.toThrow('the list of pods expired');
  });
});
