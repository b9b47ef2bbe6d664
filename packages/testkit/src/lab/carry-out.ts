import {
  hasCordonTaint,
  isReady,
  isTerminating,
  keyOf,
  type Motion,
  motionOf,
  type Pod,
  parseWorkload,
  pathOf,
  staysOnNode,
  whyUnsettled,
} from '@planproof/cluster';
import { nodesOf, objectOf, type Step, type StepOf } from '@planproof/kernel';
import { type KubectlOptions, type Lab, PATIENCE_MS } from './lab.js';
import type { PodEvent } from './recorder.js';

export interface CarryOptions {
  /** A drain or a wait is stuck when no pod has changed for this long. kubectl drain pauses for 5 s, a Job for 10 s. */
  stuckMs?: number;
  /** Workloads whose last ready pod a drain with pace `floors` may evict. */
  mayHaveDowntime?: (workload: string) => boolean;
}

/** One run of a plan, of the many that Kubernetes allows. */
export interface Observed {
  finished: boolean;
  /** Counts from 1. */
  stoppedAtStep?: number;
  error?: string;
  lowestReady: Record<string, number>;
  events: PodEvent[];
}

class Stuck extends Error {}

/** Carries steps out with real kubectl and no guard, and records what happens. It does not read `pre` or `post`. */
export async function carryOut(lab: Lab, plan: { steps: Step[] }, options: CarryOptions = {}): Promise<Observed> {
  const operator = new Operator(lab, options);
  const { recorder } = operator;
  const seen = { lowestReady: recorder.lowestReady, events: recorder.events };
  lab.kubelet.release();
  try {
    for (const step of plan.steps) {
      recorder.step++;
      await operator.perform(step);
    }
    return { finished: true, ...seen };
  } catch (error) {
    if (!(error instanceof Stuck)) throw error;
    return { finished: false, stoppedAtStep: recorder.step, error: error.message, ...seen };
  } finally {
    // What the last writes set off belongs to the run.
    await lab.rest().finally(recorder.stop);
  }
}

class Operator {
  readonly recorder;
  readonly #lab: Lab;
  readonly #options: Required<CarryOptions>;
  readonly #moving = new Map<string, Motion>();
  #restartedAt = 0;

  constructor(lab: Lab, { stuckMs = 15_000, mayHaveDowntime = () => false }: CarryOptions) {
    this.#lab = lab;
    this.#options = { stuckMs, mayHaveDowntime };
    this.recorder = lab.record();
  }

  async perform(step: Step): Promise<void> {
    switch (step.op) {
      case 'cordon':
      case 'uncordon':
        await this.#kubectl([step.op, step.node]);
        return this.#lab.until(() => {
          const node = this.#lab.mirror.get('Node', step.node);
          return !!node && hasCordonTaint(node) === (step.op === 'cordon');
        });
      case 'drain':
        return this.#drain(step);
      case 'maintain':
        return;
      case 'wait':
        return this.#wait(step);
      default:
        return this.#change(step);
    }
  }

  async #change(step: StepOf<'scale' | 'set-image' | 'rollout-restart'>): Promise<void> {
    const [kind, namespace = '', name] = objectOf(step).split('/');
    const target = ['-n', namespace, `${kind}/${name}`];
    const motion = this.#move(objectOf(step));
    if (step.op === 'scale') {
      motion.scaled = true;
      return this.#kubectl(['scale', ...target, `--replicas=${step.replicas}`]);
    }
    motion.rolled = true;
    if (step.op === 'set-image') return this.#kubectl(['set', 'image', ...target, `${step.container}=${step.image}`]);
    // kubectl stamps a restart to the second, and refuses a second one with the same stamp.
    await this.#lab.until(() => Math.floor(Date.now() / 1000) > this.#restartedAt);
    await this.#kubectl(['rollout', 'restart', ...target]);
    this.#restartedAt = Math.floor(Date.now() / 1000);
  }

  async #drain(step: StepOf<'drain'>): Promise<void> {
    const { pace = 'none' } = step;
    const nodes = nodesOf(step);
    const leaving = (): Pod[] =>
      nodes.flatMap((node) => this.#lab.pods.onNode(node)).filter((pod) => !staysOnNode(pod));
    await this.#lab.catchUp();
    const first = new Set(leaving().map((pod) => pod.metadata.uid));
    for (const pod of leaving()) {
      const workload = this.#lab.pods.workloadOf(pod);
      if (workload) this.#move(workload);
    }
    const left = (): Pod[] => leaving().filter((pod) => first.has(pod.metadata.uid));
    const describe = (): string | undefined =>
      left().map((pod) => `pod/${keyOf(pod.metadata)} is still on ${pod.spec?.nodeName}`)[0];
    if (pace === 'floors') return this.#await(describe, () => this.#evictAboveFloor(left()));

    const stuck = new AbortController();
    const flags = ['--ignore-daemonsets', '--force', '--delete-emptydir-data'];
    const stopAt = pace === 'none' ? /will retry/ : undefined;
    // One kubectl takes its nodes in turn, so each gets its own.
    const drained = nodes.map((node) =>
      this.#kubectl(['drain', node, ...flags], { stopAt, signal: stuck.signal, timeoutMs: 0 }),
    );
    const emptied = this.#await(() => (stuck.signal.aborted ? undefined : describe()));
    await Promise.all([...drained, emptied]).finally(() => stuck.abort());
  }

  /** kubectl drain has no such pace, so each eviction is a call of its own. */
  async #evictAboveFloor(pods: Pod[]): Promise<void> {
    const { pods: index, mirror } = this.#lab;
    for (const pod of pods.filter((candidate) => !isTerminating(candidate))) {
      const workload = index.workloadOf(pod) ?? '';
      const hasFloor = parseWorkload(workload).kind && !this.#options.mayHaveDowntime(workload);
      if (hasFloor && isReady(pod) && index.readyCount(workload) < 2) continue;
      const { namespace, name, uid } = pod.metadata;
      const input = JSON.stringify({ apiVersion: 'policy/v1', kind: 'Eviction', metadata: { namespace, name } });
      const path = `${pathOf('Pod', pod.metadata)}/eviction`;
      const { ok, stderr } = await this.#lab.kubectl(['create', '--raw', path, '-f', '-'], { input });
      if (!ok && !/TooManyRequests|NotFound/.test(stderr)) throw new Stuck(stderr.trim());
      const isGoing = (now: Pod | undefined): boolean => now?.metadata.uid !== uid || isTerminating(now);
      if (ok) await this.#lab.until(() => isGoing(mirror.get('Pod', keyOf(pod.metadata))));
    }
  }

  async #wait({ deployments, statefulsets }: StepOf<'wait'>): Promise<void> {
    const named = [
      ...(deployments ?? []).map((deployment) => objectOf({ deployment })),
      ...(statefulsets ?? []).map((statefulset) => objectOf({ statefulset })),
    ];
    await this.#lab.catchUp();
    const motions = deployments || statefulsets ? named.map((name) => this.#move(name)) : [...this.#moving.values()];
    await this.#await(() => motions.map((motion) => whyUnsettled(this.#lab.pods, motion)).find(Boolean));
    for (const { workload } of motions) this.#moving.delete(workload);
  }

  #move(workload: string): Motion {
    const motion = this.#moving.get(workload) ?? motionOf(this.#lab.pods, workload);
    this.#moving.set(workload, motion);
    return motion;
  }

  /** Works until nothing is pending. Quiet, not a deadline, shows a stuck run, so a slow machine is not taken for one. */
  async #await(pending: () => string | undefined, work?: () => Promise<void>): Promise<void> {
    const end = performance.now() + 2 * PATIENCE_MS;
    let events = -1;
    let quietSince = 0;
    for (let reason = pending(); reason; reason = pending()) {
      if (events !== this.recorder.events.length || !this.#lab.kubelet.idle) quietSince = performance.now();
      events = this.recorder.events.length;
      if (performance.now() > Math.min(end, quietSince + this.#options.stuckMs)) throw new Stuck(reason);
      await work?.();
      await this.#lab.mirror.changed(200);
    }
  }

  async #kubectl(args: string[], options?: KubectlOptions): Promise<void> {
    const { ok, stderr } = await this.#lab.kubectl(args, options);
    if (!ok) throw new Stuck(stderr.trim().split('\n').at(-1));
  }
}
