import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { dirname, join } from 'node:path';
import { generate } from 'selfsigned';
import { onTestFinished } from 'vitest';

/** A name that only the tests' proxies can find. */
export const HIDDEN_HOST = 'api.invalid';

const altNames = [
  { type: 2, value: HIDDEN_HOST },
  { type: 7, ip: '127.0.0.1' },
];
export const certificate = await generate([{ name: 'commonName', value: 'stand-in' }], {
  keyType: 'ec',
  algorithm: 'sha256',
  extensions: [{ name: 'subjectAltName', altNames }],
});

export const EMPTY_LIST = { body: { metadata: { resourceVersion: '1' }, items: [] } };

export async function listen(server) {
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return server.address().port;
}

/** An API server on loopback. `answer` gives the `status`, `headers` and `body` for each request. */
export async function standIn(answer = (_request): object => EMPTY_LIST, { scheme = 'https' } = {}) {
  const requests = [];
  const respond = (request, response) => {
    const url = new URL(request.url, 'http://stand-in');
    requests.push({
      url,
      headers: request.headersDistinct,
      client: request.socket.getPeerCertificate?.()?.subject?.CN,
    });
    const { status = 200, headers = {}, body = {} } = answer(requests.at(-1)) as Record<string, never>;
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  };
  const tls = { cert: certificate.cert, key: certificate.private, requestCert: true, rejectUnauthorized: false };
  const port = await listen(scheme === 'https' ? https.createServer(tls, respond) : http.createServer(respond));
  const folder = mkdtempSync(join(dirname(process.env.PLANPROOF_HOME), 'kube-'));
  writeFileSync(join(folder, 'ca.crt'), certificate.cert);
  const server = `${scheme}://127.0.0.1:${port}`;

  /** Writes the kubeconfig, whose context is `test`, and returns its path. */
  const kubeconfig = ({ user = {}, cluster = {} } = {}) => {
    const config = {
      'current-context': 'test',
      clusters: [{ name: 'test', cluster: { server, 'certificate-authority': 'ca.crt', ...cluster } }],
      users: [{ name: 'test', user }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    };
    writeFileSync(join(folder, 'config'), JSON.stringify(config));
    return join(folder, 'config');
  };
  return { port, server, folder, requests, kubeconfig };
}
