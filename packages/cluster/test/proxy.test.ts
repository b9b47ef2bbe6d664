import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { expect, test } from 'vitest';
import { connect } from '../src/index.js';
import { proxyOf } from '../src/proxy.js';
import { HIDDEN_HOST, listen, standIn } from './stand-in.js';

/** Whatever a proxy is asked for, it leads to the stand-in. */
function tunnel(socket, api) {
  const upstream = net.connect(api.port, '127.0.0.1').on('error', () => {});
  socket
    .on('error', () => {})
    .pipe(upstream)
    .pipe(socket);
}

async function statusThrough(api, env, cluster = {}) {
  const KUBECONFIG = api.kubeconfig({
    user: { token: 'a' },
    cluster: { server: `https://${HIDDEN_HOST}`, ...cluster },
  });
  return (await (await connect({ env: { KUBECONFIG, ...env } })).send({ path: '/api' })).status;
}

test('HTTPS_PROXY gets a tunnel with its own password, and never the token', async () => {
  const [api, asked] = [await standIn(), []];
  const proxy = http.createServer().on('connect', ({ url, headers }, socket) => {
    asked.push([url, headers['proxy-authorization'], headers.authorization]);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    tunnel(socket, api);
  });
  const env = { HTTPS_PROXY: `http://me:pw@127.0.0.1:${await listen(proxy)}` };
  expect(await statusThrough(api, env)).toBe(200);
  expect(asked).toEqual([[`${HIDDEN_HOST}:443`, `Basic ${btoa('me:pw')}`, undefined]]);
  await expect(statusThrough(api, env, { 'certificate-authority': undefined })).rejects.toThrow(
    /through the proxy 127.0.0.1:\d+: self.signed certificate/,
  );
});

test('a SOCKS proxy looks the name up itself', async () => {
  const [api, asked] = [await standIn(), []];
  const proxy = net.createServer(async (socket) => {
    await once(socket, 'data');
    socket.write(Buffer.of(5, 0));
    const [request] = await once(socket, 'data');
    asked.push(request.subarray(5, -2).toString());
    socket.write(Buffer.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0));
    tunnel(socket, api);
  });
  expect(await statusThrough(api, {}, { 'proxy-url': `socks5://127.0.0.1:${await listen(proxy)}` })).toBe(200);
  expect(asked).toEqual([HIDDEN_HOST]);
});

test('HTTP_PROXY carries the calls to an http:// server', async () => {
  const proxy = await standIn(undefined, { scheme: 'http' });
  await statusThrough(proxy, { HTTP_PROXY: proxy.server }, { server: `http://${HIDDEN_HOST}:8001` });
  expect(proxy.requests[0].url.href).toBe(`http://${HIDDEN_HOST}:8001/api`);
});

// No call is made to these addresses.
const proxyFor = (server, env, cluster = {}) =>
  proxyOf({ name: 'test', namespace: undefined, user: {}, cluster: { server, ...cluster }, env })?.host;

test.each([
  ['api.shop.example', '', true],
  ['api.shop.example', '*', false],
  ['api.shop.example', 'other.example, Shop.Example', false],
  ['api.shop.example', 'hop.example', true],
  ['shop.example', 'shop.example', false],
  ['shop.example', '.shop.example', true],
  ['api.shop.example', '*.shop.example', false],
  ['api.shop.example', 'shop.example:443', false],
  ['api.shop.example:6443', 'shop.example:443', true],
  ['192.0.2.7:6443', '192.0.2.0/24', false],
  ['192.0.2.7:6443', '192.0.2.8/30,192.0.2.0/99,2.7x', true],
  ['192.0.2.7:6443', '192.0.2.7:6443', false],
  ['[2001:db8::1]', '2001:db8::/32', false],
  ['[2001:db8::1]:6443', '[2001:db8::1]:443', true],
  ['localhost:6443', '', false],
  ['127.0.0.5', '', false],
  ['[::1]', '', false],
])('https://%s with NO_PROXY="%s" goes through the proxy: %s', (host, NO_PROXY, isProxied) => {
  expect(proxyFor(`https://${host}`, { https_proxy: 'proxy:3128', NO_PROXY })).toBe(
    isProxied ? 'proxy:3128' : undefined,
  );
});

test("the kubeconfig's proxy comes first, and a bad one is named without its password", () => {
  const env = { HTTPS_PROXY: 'env:1', NO_PROXY: '*' };
  expect(proxyFor('https://localhost', env, { 'proxy-url': 'http://file:1' })).toBe('file:1');
  expect(proxyFor('https://shop.example', { HTTP_PROXY: 'env:1' })).toBeUndefined();
  expect(() => proxyFor('https://shop.example', { HTTPS_PROXY: 'ftp://me:secret@env' })).toThrow(
    /^(?!.*secret).*Correct HTTPS_PROXY/s,
  );
});
