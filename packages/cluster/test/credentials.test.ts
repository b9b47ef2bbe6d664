import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isatty } from 'node:tty';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect, readCluster } from '../src/index.js';
import { certificate, EMPTY_LIST, standIn } from './stand-in.js';

vi.mock('node:tty', async (original) => ({ ...(await original<object>()), isatty: vi.fn(() => false) }));

const connectAs = (api, user, cluster = {}) => connect({ env: { KUBECONFIG: api.kubeconfig({ user, cluster }) } });
const read = (cluster) => readCluster(cluster, () => {});
const base64 = (text) => Buffer.from(text).toString('base64');

async function seenOf(user, options = {}) {
  const api = await standIn(undefined, options);
  await (await connectAs(api, user)).get('/api');
  return api.requests[0];
}

describe('an exec plugin', () => {
  const apiVersion = 'client.authentication.k8s.io/v1';

  /** A stand-in beside the kubeconfig. Its nth run gives the token `tn`, after its standard input has ended. */
  function plugin(api, status = {}, exec = {}) {
    const log = join(api.folder, 'runs');
    const script = `const fs = require('fs');
      const info = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
      if (!info.spec.interactive) fs.readFileSync(0);
      fs.appendFileSync(process.env.LOG, JSON.stringify(info) + '\\n');
      const token = 't' + fs.readFileSync(process.env.LOG, 'utf8').trim().split('\\n').length;
      console.log(JSON.stringify({ ...info, status: { token, ...${JSON.stringify(status)} } }));`;
    writeFileSync(join(api.folder, 'plugin.cjs'), `#!/usr/bin/env node\n${script}`, { mode: 0o755 });
    const runs = () => JSON.parse(`[${readFileSync(log, 'utf8').trim().replaceAll('\n', ',')}]`);
    return {
      user: { exec: { apiVersion, command: './plugin.cjs', env: [{ name: 'LOG', value: log }], ...exec } },
      runs,
    };
  }

  test('runs once for a whole read, and with no terminal waits for no input', async () => {
    const api = await standIn();
    const { user, runs } = plugin(api);
    await read(await connectAs(api, user));
    expect(runs()).toEqual([{ apiVersion, kind: 'ExecCredential', spec: { interactive: false } }]);
  });

  test('runs once more when the server refuses its token, however many calls were refused', async () => {
    let valid = 'Bearer t1';
    const api = await standIn(({ headers }) => (headers.authorization[0] === valid ? EMPTY_LIST : { status: 401 }));
    const { user, runs } = plugin(api, { expirationTimestamp: '2999-01-01T00:00:00Z' });
    const cluster = await connectAs(api, user);
    await read(cluster);
    valid = 'Bearer t2';
    await read(cluster);
    expect(runs()).toHaveLength(2);
  });

  test('runs again once its token has expired', async () => {
    const api = await standIn();
    const cluster = await connectAs(api, plugin(api, { expirationTimestamp: '2001-01-01T00:00:00Z' }).user);
    await cluster.get('/api');
    await cluster.get('/api');
    expect(api.requests.map(({ headers }) => headers.authorization[0])).toEqual(['Bearer t1', 'Bearer t2']);
  });

  test('can give a client certificate', async () => {
    const api = await standIn();
    const status = { token: '', clientCertificateData: certificate.cert, clientKeyData: certificate.private };
    await (await connectAs(api, plugin(api, status).user)).get('/api');
    expect(api.requests[0].client).toBe('stand-in');
    expect(api.requests[0].headers.authorization).toBeUndefined();
  });

  test('is told of the cluster with provideClusterInfo', async () => {
    const api = await standIn();
    const { user, runs } = plugin(api, {}, { provideClusterInfo: true });
    const extensions = [{ name: 'client.authentication.k8s.io/exec', extension: { audience: 'shop' } }];
    await (await connectAs(api, user, { extensions })).get('/api');
    expect(runs()[0].spec.cluster).toEqual({
      server: api.server,
      'certificate-authority-data': base64(certificate.cert),
      config: { audience: 'shop' },
    });
  });

  test.each([
    ['IfAvailable', true],
    ['Always', true],
    ['Never', false],
  ])('at a terminal, with interactiveMode %s, has the keyboard: %s', async (interactiveMode, interactive) => {
    vi.mocked(isatty).mockReturnValue(true);
    onTestFinished(() => void vi.mocked(isatty).mockReturnValue(false));
    const api = await standIn();
    const { user, runs } = plugin(api, {}, { interactiveMode });
    await (await connectAs(api, user)).get('/api');
    expect(runs()[0].spec).toEqual({ interactive });
  });

  const node = (code) => ({ command: process.execPath, args: ['-e', code] });
  test.each([
    ['needs a terminal', { ...node(''), interactiveMode: 'Always' }, /standard input is not a terminal/],
    [
      'is missing',
      { command: 'no-such-plugin', installHint: 'Ask for it' },
      /plugin is not installed.\n {2}Ask for it/,
    ],
    ['fails', node('console.error("Session over"); process.exit(3)'), /exit code 3.\n {2}Session over/],
    ['prints no credential', node('console.log("secret")'), /^(?!.*secret).*did not print an ExecCredential/s],
  ])('that %s gives a clear error, and nothing is sent', async (_, exec, message) => {
    const api = await standIn();
    await expect(read(await connectAs(api, { exec }))).rejects.toThrow(message);
    expect(api.requests).toEqual([]);
  });
});

test.each([
  [{ token: 'a', exec: { command: 'no-such-plugin' } }, 'Bearer a'],
  [{ username: 'a', password: 'b' }, `Basic ${base64('a:b')}`],
  [{ 'auth-provider': { name: 'oidc', config: { 'id-token': 'a' } } }, 'Bearer a'],
])('the user %j sends %s', async (user, authorization) => {
  expect((await seenOf(user)).headers.authorization).toEqual([authorization]);
});

test('a client certificate is presented', async () => {
  const user = { 'client-certificate': 'ca.crt', 'client-key-data': base64(certificate.private) };
  expect((await seenOf(user)).client).toBe('stand-in');
});

test('a token file is read again when its token is refused', async () => {
  const api = await standIn(({ headers }) => {
    writeFileSync(join(api.folder, 'token'), 'new\n');
    return { status: headers.authorization[0] === 'Bearer new' ? 200 : 401 };
  });
  writeFileSync(join(api.folder, 'token'), 'old\n');
  expect((await (await connectAs(api, { tokenFile: 'token' })).get('/api')).ok).toBe(true);
});

test('impersonation names the user, the uid, each group and each extra', async () => {
  const user = { as: 'ops', 'as-uid': '7', 'as-groups': ['a', 'b'], 'as-user-extra': { 'acme.example/team': ['x'] } };
  expect((await seenOf(user)).headers).toMatchObject({
    'impersonate-user': ['ops'],
    'impersonate-uid': ['7'],
    'impersonate-group': ['a', 'b'],
    'impersonate-extra-acme.example%2fteam': ['x'],
  });
  await expect(seenOf({ 'as-groups': ['a'] })).rejects.toThrow('need a user in `as`');
});

test('an http:// server, as of `kubectl proxy`, is reached and gets no secret', async () => {
  const { headers } = await seenOf({ token: 'secret', as: 'ops' }, { scheme: 'http' });
  expect(headers.authorization).toBeUndefined();
  expect(headers['impersonate-user']).toEqual(['ops']);
});

test.each([
  ['its authority', {}, true],
  ['no authority', { 'certificate-authority': undefined }, false],
  ['insecure-skip-tls-verify', { 'certificate-authority': undefined, 'insecure-skip-tls-verify': true }, true],
  ['another tls-server-name', { 'tls-server-name': 'other.invalid' }, false],
])('with %s, the server is trusted: %#', async (_, cluster, isTrusted) => {
  const api = await standIn();
  const answer = await (await connectAs(api, { token: 'a' }, cluster)).send({ path: '/api' }).catch(() => undefined);
  expect([answer?.ok ?? false, api.requests.length]).toEqual([isTrusted, Number(isTrusted)]);
});
