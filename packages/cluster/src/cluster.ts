import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { pipeline } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import { type Credentials, credentialsOf } from './credentials.js';
import { ClusterError, Unreachable } from './errors.js';
import { type ConnectOptions, type Context, loadContext } from './kubeconfig.js';
import { agentFor, proxyOf } from './proxy.js';

export interface Call {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  /** A PATCH is a strategic merge patch. */
  body?: object;
  signal?: AbortSignal | undefined;
}

/** What the API server sends with a refusal. */
export interface Status {
  code?: number;
  message?: string;
  details?: { causes?: { reason?: string; message?: string }[] };
}

export type Answer<Body> = {
  status: number;
  /** How long the server asks to be left alone. */
  retryAfterMs?: number | undefined;
} & ({ ok: true; body: Body } | { ok: false; body: Status });

/** Longer than the API server's own limit of 60 s for a request, and than a watch lasts. */
const SILENCE_MS = 75_000;
/** The pauses between reads of a server that is silent or fails. */
const FAILURE_PAUSES_MS = [100, 400, 1000];
/** How often a read waits for a server that says it is busy: client-go, rest/request.go. */
const BUSY_RETRIES = 10;
const LONGEST_RETRY_AFTER_MS = 60_000;

/** The pause before the next try: what the server asked for in its last answer, or else longer after each failure. */
export const backoffMs = (failures: number, answer?: Answer<unknown>): number =>
  answer?.retryAfterMs ?? Math.min(100 * 2 ** failures, 3000);

/** Whether the same call may succeed later: the server is busy, starting or stopping. */
export const isTransient = (status: number): boolean => status === 429 || status >= 500;

export const describeRefusal = ({ status, body }: { status: number; body: Status }): string =>
  `${body.message ?? http.STATUS_CODES[status]}${status ? ` (HTTP ${status})` : ''}`;

/** Reads the kubeconfig. Nothing is sent until the first call. */
export const connect = async (options: ConnectOptions = {}): Promise<Cluster> =>
  new Cluster(await loadContext(options));

/** client-go, rest/with_retry.go: whole seconds, and only with a 429 or a 5xx. */
function retryAfterOf({ statusCode = 0, headers }: IncomingMessage): number | undefined {
  const seconds = headers['retry-after'] ?? '';
  if (!isTransient(statusCode) || !/^\d+$/.test(seconds)) return undefined;
  return Math.min(Number(seconds) * 1000, LONGEST_RETRY_AFTER_MS);
}

/** One API server, with the credentials of one kubeconfig context. */
export class Cluster {
  readonly server: string;
  readonly context: string;
  /** The namespace of kubectl commands that name none. */
  readonly namespace: string | undefined;
  /** The API server's audit log shows it. */
  userAgent = 'planproof';
  readonly #config: Context;
  readonly #proxy: URL | undefined;
  #agent: Promise<http.Agent> | undefined;
  /** All calls share one promise, so that a plugin asks the person once. */
  #credentials: { value: Promise<Credentials>; expiresAt: number } | undefined;

  constructor(config: Context) {
    const { origin, pathname } = new URL(config.cluster.server);
    this.#config = config;
    this.#proxy = proxyOf(config);
    this.context = config.name;
    this.namespace = config.namespace;
    this.server = origin + pathname.replace(/\/+$/, '');
  }

  /** Makes a call once. */
  async send<Body>(call: Call): Promise<Answer<Body>> {
    let response = await this.open(call);
    // A token can run out at any time, and `open` has dropped this one.
    if (response.statusCode === 401) {
      response.resume();
      response = await this.open(call);
    }
    const status = response.statusCode ?? 0;
    const zipped = response.headers['content-encoding'] === 'gzip';
    const content = await text(zipped ? pipeline(response, createGunzip(), () => {}) : response).catch((error) =>
      this.#lost(error, call),
    );
    const ok = status >= 200 && status < 300;
    const retryAfterMs = retryAfterOf(response);
    if (response.headers['content-type']?.startsWith('application/json'))
      return { ok, status, retryAfterMs, body: JSON.parse(content) };
    if (ok)
      throw new ClusterError({
        cause: `${this.server} is not a Kubernetes API server: it does not answer in JSON`,
        fix: 'Check the `server` of this context, and any proxy or login page before it.',
      });
    return { ok, status, retryAfterMs, body: {} };
  }

  /** Reads a path. It waits as long as a busy server asks, and tries a silent or failing one again for a moment. */
  async get<Body>(path: string, signal?: AbortSignal): Promise<Answer<Body>> {
    for (let retries = 0; ; retries++) {
      let pause = FAILURE_PAUSES_MS[retries];
      try {
        const answer = await this.send<Body>({ path, signal });
        const isBusy = answer.status === 429 || answer.retryAfterMs !== undefined;
        if (isBusy && retries < BUSY_RETRIES) pause = backoffMs(retries, answer);
        if (!isTransient(answer.status) || pause === undefined) return answer;
      } catch (error) {
        if (!(error instanceof Unreachable) || pause === undefined) throw error;
      }
      await sleep(pause, undefined, { signal });
    }
  }

  /** Makes a call once, and leaves its answer to be read as a stream. */
  async open(call: Call, { gzip = true } = {}): Promise<IncomingMessage> {
    const { method = 'GET', path, body, signal } = call;
    const used = this.#currentCredentials();
    const credentials = await used;
    this.#agent ??= agentFor(this.server, this.#proxy);
    const headers = {
      ...credentials.headers,
      accept: 'application/json',
      'accept-encoding': gzip && !this.#config.cluster['disable-compression'] ? 'gzip' : 'identity',
      'content-type': method === 'PATCH' ? 'application/strategic-merge-patch+json' : 'application/json',
      'user-agent': this.userAgent,
    };
    const transport = this.server.startsWith('http:') ? http : https;
    const options = { ...credentials.tls, agent: await this.#agent, method, headers, signal, timeout: SILENCE_MS };
    const request = transport.request(this.server + path, options);
    request.on('timeout', () => request.destroy(new Error(`silent for ${SILENCE_MS / 1000} s`)));
    // Once the answer has begun, its own stream reports the error.
    request.on('error', () => {});
    const payload = body && Buffer.from(JSON.stringify(body));
    if (payload) request.setHeader('content-length', payload.length);
    const [response] = await once(request.end(payload), 'response').catch((error) => this.#lost(error, call));
    // Calls that were refused together renew the credentials once.
    if (response.statusCode === 401 && this.#credentials?.value === used) this.#credentials = undefined;
    return response;
  }

  #currentCredentials(): Promise<Credentials> {
    if (this.#credentials && Date.now() < this.#credentials.expiresAt) return this.#credentials.value;
    const fresh = { value: credentialsOf(this.#config), expiresAt: Infinity };
    fresh.value.then(
      ({ expiresAt }) => Object.assign(fresh, { expiresAt }),
      () => Object.assign(fresh, { expiresAt: 0 }),
    );
    this.#credentials = fresh;
    return fresh.value;
  }

  #lost(error: Error & { code?: string }, { signal }: Call): never {
    signal?.throwIfAborted();
    const through = this.#proxy ? ` through the proxy ${this.#proxy.host}` : '';
    throw new Unreachable({
      cause: `cannot reach ${this.server} (context ${this.context})${through}: ${error.message || error.code}`,
      fix: 'See whether `kubectl get nodes` reaches it with this context.',
    });
  }
}
