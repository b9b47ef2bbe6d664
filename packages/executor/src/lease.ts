import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { type Cluster, ClusterError, describeRefusal, isTransient, pathOf } from '@planproof/cluster';
import { sha256 } from '@planproof/evidence';
import { STOPS, tell } from '@planproof/report/messages';
import { Stop } from './stop.js';
import type { FieldChange } from './undo.js';

export const LEASE = { apiVersion: 'coordination.k8s.io/v1', resource: 'leases', name: 'planproof' };
export const DEFAULT_LEASE_NAMESPACE = 'kube-system';
const DURATION_SECONDS = 30;
/** An object's annotations may hold 256 KiB. */
const MAX_NOTED = 100;
const RENEW_MS = 10_000;
/** Approval ids and their expiry. They are kept here so that no executor, with whatever log, takes one twice. */
const USED_APPROVALS = 'planproof/used-approvals';
/** The run that holds the Lease, and after it one that left changes behind. An executor with another log reads it. */
const OPEN_RUN = 'planproof/open-run';

export interface OpenRun {
  id: string;
  name: string;
  /** The host and the folder of its evidence log. */
  log: string;
  /** Absent while it runs, and so after a crash. */
  left?: FieldChange[] | undefined;
}

interface LeaseObject {
  metadata: { name: string; resourceVersion?: string; annotations?: Record<string, string> };
  spec?: { holderIdentity?: string; renewTime?: string; leaseDurationSeconds?: number };
}

const microTime = (): string => new Date().toISOString().replace('Z', '000Z');

/** Where a process id has its meaning. Machines and containers can share a host name. */
function machine(): string {
  if (!existsSync('/proc/self/ns/pid')) return hostname();
  const space = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8') + readlinkSync('/proc/self/ns/pid');
  return `${hostname()}-${sha256(space).slice(0, 8)}`;
}

/** Whether the holder was a process of this machine that has ended, so that there is no need to outwait it. */
function hasDied(holder: string): boolean {
  const [host, pid] = holder.split('/');
  if (host !== machine()) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** The one Lease that keeps a second executor out of a cluster. */
export class Lease {
  /** Who took it from us, if anyone has. */
  lostTo: string | undefined;
  readonly #cluster: Cluster;
  readonly #namespace: string;
  readonly #identity = `${machine()}/${process.pid}/${randomUUID().slice(0, 8)}`;
  #seen: LeaseObject = { metadata: { name: LEASE.name } };
  #run: OpenRun | undefined;
  #renewedAt: number | undefined;
  #renewal: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(cluster: Cluster, namespace = DEFAULT_LEASE_NAMESPACE) {
    this.#cluster = cluster;
    this.#namespace = namespace;
  }

  /** Only reads. `take` then succeeds only if no executor has run since. */
  async requireFree(): Promise<void> {
    const answer = await this.#cluster.get<LeaseObject>(this.#path(LEASE.name));
    if (answer.status === 404) return;
    if (!answer.ok) throw this.#refused(answer);
    this.#seen = answer.body;
    const { holderIdentity, renewTime = '', leaseDurationSeconds = 0 } = answer.body.spec ?? {};
    const secondsLeft = Math.ceil((Date.parse(renewTime) - Date.now()) / 1000 + leaseDurationSeconds);
    if (!holderIdentity || !(secondsLeft > 0) || hasDied(holderIdentity)) return;
    throw new Stop(
      'lease-held',
      tell(STOPS.leaseHeld, {
        holder: holderIdentity,
        lease: `${this.#namespace}/${LEASE.name}`,
        seconds: secondsLeft,
      }),
    );
  }

  hasUsed(approvalId: string): boolean {
    return this.#usedApprovals().some(([id]) => id === approvalId);
  }

  get openRun(): OpenRun | undefined {
    const text = this.#seen.metadata.annotations?.[OPEN_RUN];
    return text ? JSON.parse(text) : undefined;
  }

  /** Takes the Lease and spends the approval, in one write. */
  async take(approval: { id: string; expiresAt: string } | undefined, run: OpenRun): Promise<void> {
    this.#run = run;
    // An expired approval is refused anyway. The extra day allows for a clock that is behind.
    const used = this.#usedApprovals().filter(([, expiresAt = '']) => Date.parse(expiresAt) > Date.now() - 86_400_000);
    if (approval) used.push([approval.id, approval.expiresAt]);
    const { metadata } = this.#seen;
    const annotations = {
      ...metadata.annotations,
      [USED_APPROVALS]: used.map((pair) => pair.join(' ')).join('\n'),
      [OPEN_RUN]: JSON.stringify(run),
    };
    const body = { metadata: { ...metadata, annotations }, spec: this.#heldSpec() };
    const answer = await this.#cluster.send<LeaseObject>(
      metadata.resourceVersion
        ? { method: 'PUT', path: this.#path(LEASE.name), body }
        : { method: 'POST', path: this.#path(), body },
    );
    if (answer.status === 409) throw new Stop('lease-held', tell(STOPS.leaseTaken));
    if (!answer.ok) throw this.#refused(answer);
    this.#renewedAt = performance.now();
    this.#timer = setInterval(() => this.#renew(), RENEW_MS).unref();
  }

  /** Whether it is ours for long enough to make a write. It renews first if that is due. */
  async isSecure(): Promise<boolean> {
    const isRecent = (): boolean => performance.now() - (this.#renewedAt ?? -Infinity) < 1.5 * RENEW_MS;
    if (!isRecent()) await this.#renew();
    return isRecent() && this.lostTo === undefined;
  }

  /** `left` is what an unfinished run leaves changed, if that is known. If this fails, the Lease runs out by itself. */
  async release(left: FieldChange[] | undefined): Promise<void> {
    clearInterval(this.#timer);
    if (this.#renewedAt === undefined) return;
    await this.#renewal;
    const note = left?.length === 0 ? undefined : JSON.stringify({ ...this.#run, left: left?.slice(0, MAX_NOTED) });
    await this.#replaceSpec({}, { [OPEN_RUN]: note }).catch(() => {});
  }

  #renew(): Promise<void> {
    const startedAt = performance.now();
    this.#renewal ??= this.#replaceSpec(this.#heldSpec())
      .catch(() => false)
      .then((renewed) => {
        if (renewed) this.#renewedAt = startedAt;
        this.#renewal = undefined;
      });
    return this.#renewal;
  }

  async #replaceSpec(spec: LeaseObject['spec'], notes = {}): Promise<boolean> {
    const path = this.#path(LEASE.name);
    const answer = await this.#cluster.send<LeaseObject>({ path });
    if (isTransient(answer.status) || answer.status === 403) return false;
    const holder = answer.ok ? answer.body.spec?.holderIdentity : undefined;
    if (!answer.ok || holder !== this.#identity) {
      this.lostTo = holder ?? 'nobody';
      return false;
    }
    const metadata = { ...answer.body.metadata, annotations: { ...answer.body.metadata.annotations, ...notes } };
    return (await this.#cluster.send({ method: 'PUT', path, body: { ...answer.body, metadata, spec } })).ok;
  }

  #heldSpec(): LeaseObject['spec'] {
    return { holderIdentity: this.#identity, renewTime: microTime(), leaseDurationSeconds: DURATION_SECONDS };
  }

  #usedApprovals(): string[][] {
    return (this.#seen.metadata.annotations?.[USED_APPROVALS] ?? '').split('\n').map((line) => line.split(' '));
  }

  #path(name?: string): string {
    return pathOf(LEASE, { namespace: this.#namespace, name });
  }

  #refused(answer: Parameters<typeof describeRefusal>[0]): ClusterError {
    return new ClusterError({
      cause: `cannot use the Lease ${this.#namespace}/${LEASE.name}: ${describeRefusal(answer)}`,
      fix: '`planproof rbac executor` prints the rights that apply needs.',
    });
  }
}
