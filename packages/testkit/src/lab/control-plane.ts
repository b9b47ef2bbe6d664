import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Cluster, connect } from '@planproof/cluster';
import { Daemon } from './daemon.js';
import { findPrograms, type Program } from './programs.js';

const BOOT_MS = 170_000;

/** No garbage collector: a dump can hold a pod and not its owner. */
const CONTROLLERS = [
  'deployment',
  'replicaset',
  'replicationcontroller',
  'statefulset',
  'daemonset',
  'job',
  'disruption',
  'resourcequota',
  'horizontalpodautoscaling',
  'nodelifecycle',
  'taint-eviction-controller',
  'persistentvolume-binder',
  'pvc-protection',
];

/** The lab's own calls are left out, so the log holds only what a test or the product sent. */
const AUDIT_POLICY = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [
    { level: 'None', users: ['lab', 'system:apiserver'] },
    { level: 'Request', verbs: ['create', 'update', 'patch', 'delete', 'deletecollection'] },
    { level: 'Metadata' },
  ],
};

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Real etcd, kube-apiserver, kube-controller-manager and kube-scheduler, on loopback. */
export class ControlPlane {
  readonly programs = findPrograms();
  readonly folder = mkdtempSync(join(tmpdir(), 'planproof-lab-'));
  readonly auditLog = join(this.folder, 'audit.log');
  readonly #tokens = { lab: randomUUID(), operator: randomUUID() };
  readonly #daemons = new Map<Program, Daemon>();
  #etcd = '';
  port = 0;

  /** Starts etcd and the API server, and returns the lab's own connection. */
  async start(): Promise<Cluster> {
    const [client, peerPort, port = 0] = await freePorts(3);
    const peer = `http://127.0.0.1:${peerPort}`;
    this.#etcd = `http://127.0.0.1:${client}`;
    this.port = port;
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const users = Object.entries(this.#tokens).map(([user, token]) => `${token},${user},${user},system:masters\n`);
    this.#write('signing.key', privateKey.export({ type: 'sec1', format: 'pem' }).toString());
    this.#write('tokens.csv', users.join(''));
    this.#write('audit-policy.json', JSON.stringify(AUDIT_POLICY));
    this.#run('etcd', {
      'data-dir': 'etcd',
      'listen-client-urls': this.#etcd,
      'advertise-client-urls': this.#etcd,
      'listen-peer-urls': peer,
      'initial-advertise-peer-urls': peer,
      'initial-cluster': `default=${peer}`,
      'unsafe-no-fsync': true,
    });
    return this.startApiServer();
  }

  async startApiServer(): Promise<Cluster> {
    this.#run('kube-apiserver', {
      'etcd-servers': this.#etcd,
      'cert-dir': 'certs',
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': this.port,
      'endpoint-reconciler-type': 'none',
      'token-auth-file': 'tokens.csv',
      'authorization-mode': 'RBAC',
      'service-account-key-file': 'signing.key',
      'service-account-signing-key-file': 'signing.key',
      'service-account-issuer': 'lab',
      'service-cluster-ip-range': '10.96.0.0/16',
      'allow-privileged': true,
      'audit-policy-file': 'audit-policy.json',
      'audit-log-path': this.auditLog,
      // No webhook has a backend here, and a loaded node keeps the taints that it came with.
      'disable-admission-plugins':
        'ServiceAccount,MutatingAdmissionWebhook,ValidatingAdmissionWebhook,TaintNodesByCondition',
    });
    const env = { KUBECONFIG: this.kubeconfigOf('lab') };
    for (const end = Date.now() + BOOT_MS; Date.now() < end; await sleep(200)) {
      this.throwIfDead();
      if (!existsSync(join(this.folder, 'certs', 'apiserver.key'))) continue;
      const cluster = await connect({ env });
      const response = await cluster.open({ path: '/readyz' }).catch(() => undefined);
      if (response?.resume().statusCode === 200) return cluster;
    }
    throw new Error(`the API server did not become ready: see ${this.folder}`);
  }

  startControllers(): void {
    const common = {
      kubeconfig: this.kubeconfigOf('lab'),
      'leader-elect': false,
      'secure-port': 0,
      'kube-api-qps': 500,
      'kube-api-burst': 500,
    };
    this.#run('kube-scheduler', common);
    this.#run('kube-controller-manager', {
      ...common,
      controllers: CONTROLLERS.join(','),
      'pvclaimbinder-sync-period': '1s',
      // No kubelet sends heartbeats.
      'node-monitor-grace-period': '24h',
      'node-startup-grace-period': '24h',
    });
  }

  async stopPrograms(...programs: Program[]): Promise<void> {
    const daemons = programs.map((program) => this.#daemons.get(program));
    for (const program of programs) this.#daemons.delete(program);
    await Promise.all(daemons.map((daemon) => daemon?.stop()));
  }

  async stop(): Promise<void> {
    await this.stopPrograms(...this.#daemons.keys());
    rmSync(this.folder, { recursive: true, force: true });
  }

  throwIfDead(): void {
    for (const daemon of this.#daemons.values()) daemon.throwIfDead();
  }

  /** Deletes a key, or all keys below one that ends in a slash, with no finalizer or grace period in the way. */
  async deleteFromEtcd(key: string): Promise<void> {
    const end = key.endsWith('/') ? { range_end: btoa(`${key.slice(0, -1)}0`) } : {};
    const body = JSON.stringify({ key: btoa(key), ...end });
    const response = await fetch(`${this.#etcd}/v3/kv/deleterange`, { method: 'POST', body });
    const answer = await response.text();
    if (!response.ok) throw new Error(`etcd did not delete ${key}: ${answer}`);
  }

  kubeconfigOf(user: 'lab' | 'operator'): string {
    return this.writeKubeconfig(user, { token: this.#tokens[user] });
  }

  /** Writes a kubeconfig with these credentials, and returns its path. */
  writeKubeconfig(name: string, user: object, port = this.port): string {
    const authority = join(this.folder, 'certs', 'apiserver.crt');
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'lab',
      clusters: [{ name: 'lab', cluster: { server: `https://127.0.0.1:${port}`, 'certificate-authority': authority } }],
      users: [{ name, user }],
      contexts: [{ name: 'lab', context: { cluster: 'lab', user: name } }],
    };
    return this.#write(`${name}-${randomUUID()}.kubeconfig`, JSON.stringify(config));
  }

  #write(name: string, content: string): string {
    const path = join(this.folder, name);
    writeFileSync(path, content);
    return path;
  }

  #run(program: Program, flags: Record<string, string | number | boolean>): void {
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    this.#daemons.set(program, new Daemon(join(this.programs, program), args, this.folder));
  }
}
