import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Call,
  type Cluster,
  hasReadyCondition,
  isFinished,
  isTerminating,
  isTransient,
  type Pod,
  type PodIndex,
  pathOf,
} from '@planproof/cluster';

/** `sick` runs and is never ready; `crashing` is in CrashLoopBackOff; `done` succeeds at once. */
export type Fate = 'ready' | 'sick' | 'crashing' | 'done';

export interface KubeletOptions {
  /** From a pod's binding until it runs. */
  startMs: number;
  /** From a pod's deletion until it is gone. */
  stopMs: number;
  /** What becomes of a new pod. It is asked after `startMs`, and the pod waits for a promise. */
  fate: (pod: Pod) => Fate | Promise<Fate>;
  /** Workloads, such as `deployment/shop/web`, whose every new pod crash-loops, whatever `fate` says. */
  sick: string[];
}

const DEFAULTS: KubeletOptions = { startMs: 300, stopMs: 100, fate: () => 'ready', sick: [] };

/** Stands in for the kubelets of all Ready nodes: it writes the status that they would, and runs no container. */
export class Kubelet {
  options = DEFAULTS;
  readonly #cluster: Cluster;
  readonly #pods: PodIndex;
  readonly #begun = new Set<string>();
  readonly #work = new Set<Promise<void>>();
  #lingering: Pod[] = [];
  #session = new AbortController();

  constructor(cluster: Cluster, pods: PodIndex) {
    this.#cluster = cluster;
    this.#pods = pods;
    this.stop();
    pods.mirror.subscribe((change) => {
      if (change?.kind === 'Pod' && change.after) this.#sync(change.after);
    });
  }

  /** Begins work. Pods that are on a node by now keep their status, and terminating ones stay until `release`. */
  start(options: Partial<KubeletOptions> = {}): void {
    this.options = { ...DEFAULTS, ...options };
    this.#session = new AbortController();
    const placed = this.#pods.mirror.list('Pod').filter((pod) => pod.spec?.nodeName);
    this.#begun.clear();
    for (const pod of placed) this.#begun.add(jobOf(pod));
    this.#lingering = placed.filter(isTerminating);
  }

  stop(): void {
    this.#session.abort();
    this.#work.clear();
  }

  /** Lets the pods end that were terminating when they were loaded. */
  release(): void {
    for (const pod of this.#lingering.splice(0)) {
      this.#begun.delete(jobOf(pod));
      this.#sync(pod);
    }
  }

  get idle(): boolean {
    return this.#work.size === 0;
  }

  /** Changes a running pod's state, as a probe or the end of its process would. */
  report(pod: Pod, fate: Fate): Promise<void> {
    const containers = fate === 'crashing' ? crashLoopOf(pod) : null;
    return this.#setStatus(pod, fate === 'done' ? 'Succeeded' : 'Running', fate === 'ready', containers);
  }

  #sync(pod: Pod): void {
    const node = this.#pods.mirror.get('Node', pod.spec?.nodeName ?? '');
    const { signal } = this.#session;
    if (signal.aborted || !node || !hasReadyCondition(node) || this.#begun.has(jobOf(pod))) return;
    this.#begun.add(jobOf(pod));
    const work = (isTerminating(pod) ? this.#end(pod, signal) : this.#run(pod, signal)).finally(() =>
      this.#work.delete(work),
    );
    this.#work.add(work);
  }

  async #run(pod: Pod, signal: AbortSignal): Promise<void> {
    await sleep(this.options.startMs);
    if (signal.aborted) return;
    const isSick = this.options.sick.includes(this.#pods.workloadOf(pod) ?? '');
    const fate = isSick ? 'crashing' : await this.options.fate(pod);
    if (!signal.aborted && !this.#begun.has(`${pod.metadata.uid} end`)) await this.report(pod, fate);
  }

  async #end(pod: Pod, signal: AbortSignal): Promise<void> {
    await sleep(this.options.stopMs);
    if (signal.aborted) return;
    if (!isFinished(pod)) await this.#setStatus(pod, 'Failed', false);
    const body = { gracePeriodSeconds: 0, preconditions: { uid: pod.metadata.uid } };
    await this.#deliver({ method: 'DELETE', path: pathOf('Pod', pod.metadata), body });
  }

  #setStatus({ metadata }: Pod, phase: string, ready: boolean, containerStatuses?: object[] | null): Promise<void> {
    const now = new Date().toISOString();
    const status = ready ? 'True' : 'False';
    const conditions = ['ContainersReady', 'Ready'].map((type) => ({ type, status, lastTransitionTime: now }));
    const body = { metadata: { uid: metadata.uid }, status: { phase, startTime: now, conditions, containerStatuses } };
    return this.#deliver({ method: 'PATCH', path: `${pathOf('Pod', metadata)}/status`, body });
  }

  /** Outlasts a restart of the API server. Any other refusal means that the pod is gone. */
  async #deliver(call: Call): Promise<void> {
    for (const { signal } = this.#session; !signal.aborted; await sleep(200)) {
      const answer = await this.#cluster.send(call).catch(() => undefined);
      if (answer && !isTransient(answer.status)) return;
    }
  }
}

const jobOf = (pod: Pod): string => `${pod.metadata.uid} ${isTerminating(pod) ? 'end' : 'run'}`;

const crashLoopOf = ({ spec }: Pod): object[] =>
  (spec?.containers ?? []).map(({ name, image }) => ({
    name,
    image,
    imageID: '',
    ready: false,
    restartCount: 5,
    state: { waiting: { reason: 'CrashLoopBackOff' } },
    lastState: { terminated: { exitCode: 1, reason: 'Error' } },
  }));
