import {
  type Answer,
  backoffMs,
  budgetsOf,
  describePod,
  describeRefusal,
  isReady,
  isTerminating,
  keyOf,
  motionOf,
  type Pod,
  parseWorkload,
  pathOf,
  scalableOf,
  staysOnNode,
} from '@planproof/cluster';
import { mayHaveDowntime, minReadyOf, nodesOf, type StepOf } from '@planproof/kernel';
import { STOPS, tell, WAITS } from '@planproof/report/messages';
import { isLeavingNode } from '@planproof/snapshot';
import type { Moving, Write } from '../journal.js';
import type { Session } from '../session.js';
import { Stop } from '../stop.js';
import { attempt, mayPass, resultOf } from './calls.js';

/** With no word from the watch, a pod that its budget holds is asked for again after this time. */
const BUDGET_RETRY_MS = 5000;

interface Refusal {
  reason: string;
  count: number;
  retryAt: number;
  /** For a refusal by a budget: when the first one came, and the state of the budget that gave the last. */
  budget?: { since: number; state: string };
}

/** Evicts a node's pods at the step's pace, and ends when they are gone. */
export const drain = (session: Session, step: StepOf<'drain'>): Promise<void> => new Drain(session, step).run();

class Drain {
  /** Pods whose eviction was or may have been accepted. They count as down before the watch shows it. */
  readonly #going = new Map<string, 'made' | 'unknown'>();
  readonly #refusals = new Map<string, Refusal>();
  #hasBegun = false;

  constructor(
    private readonly session: Session,
    private readonly step: StepOf<'drain'>,
  ) {}

  async run(): Promise<void> {
    const { session } = this;
    let fewest = Infinity;
    let progressAt = 0;
    for (;;) {
      await session.clearToWrite();
      const left = this.#left();
      if (left.length === 0) return;
      const waiting = left.filter((pod) => !isTerminating(pod) && this.#going.get(pod.metadata.uid) !== 'made');
      if (waiting.length > 0 && (session.stale || waiting.some((pod) => !this.#isProved(pod)))) {
        await session.proveAgain();
        fewest = Infinity;
        continue;
      }
      if (left.length + waiting.length < fewest) [fewest, progressAt] = [left.length + waiting.length, Date.now()];

      const batch = await this.#confirmed(this.#headStart(this.#choose(waiting), waiting));
      if (batch.length > 0 && (await this.#evict(batch))) continue;
      const reason = this.#describe(waiting[0] ?? (left[0] as Pod));
      // A pod's deletion time is the end of its grace period, which it may use in full.
      const since = Math.max(progressAt, ...left.map((pod) => Date.parse(String(pod.metadata.deletionTimestamp)) || 0));
      const seconds = session.patienceSeconds;
      if (Date.now() > since + seconds * 1000) throw new Stop('timeout', tell(STOPS.noProgress, { seconds, reason }));
      await session.pause(reason);
    }
  }

  #left(): Pod[] {
    const { mirror, pods, proof } = this.session;
    // The pods of a node that was removed are only waiting for the garbage collector.
    return nodesOf(this.step)
      .filter((node) => mirror.get('Node', node))
      .flatMap((node) => pods.onNode(node))
      .filter((pod) => !staysOnNode(pod) && (!this.session.ignoresCordons(pod) || proof?.covers(pod.metadata.uid)));
  }

  /** The proof allows for the pods that it saw here, and for those that the plan itself started. */
  #isProved(pod: Pod): boolean {
    const { proof, run, pods } = this.session;
    return !!proof?.covers(pod.metadata.uid) || run.moving.has(pods.workloadOf(pod) ?? '');
  }

  /** The ready pods that a workload must keep. At every pace that is at least what the kernel predicts. */
  #floor(workload: string): number {
    const { options, plan, run, pods } = this.session;
    if (!parseWorkload(workload).kind) return 0;
    if (this.step.pace !== 'floors') return this.session.floor(workload);
    const counts = [run.start.baseline[workload]?.replicas, scalableOf(pods, workload)?.spec?.replicas];
    return Math.max(
      mayHaveDowntime(options.policy, plan.goal, workload) ? 0 : 1,
      minReadyOf(options.policy, workload, Math.max(...counts.map((count) => Number(count ?? 0)))),
      this.session.floor(workload),
    );
  }

  /** A pod on a node that is being removed can go at any time. */
  #staying(workload: string, chosen: Pod[]): Pod[] {
    const { pods, mirror } = this.session;
    const isDoomed = ({ spec }: Pod): boolean => {
      const node = mirror.get('Node', spec?.nodeName ?? '');
      return !node || isLeavingNode(node);
    };
    return pods
      .ofWorkload(workload)
      .filter((pod) => isReady(pod) && !isDoomed(pod) && !this.#going.has(pod.metadata.uid))
      .filter((pod) => !chosen.some(({ metadata }) => metadata.uid === pod.metadata.uid));
  }

  /** One pod of each budget a round: evictions that race for a budget's status cost the API server 0.5 s a retry. */
  #choose(waiting: Pod[]): Pod[] {
    const { pods } = this.session;
    const chosen: Pod[] = [];
    const asked = new Set<object>();
    for (const pod of waiting.filter((candidate) => this.#isDue(candidate))) {
      const workload = pods.workloadOf(pod) ?? '';
      if (isReady(pod) && this.#staying(workload, [...chosen, pod]).length < this.#floor(workload)) continue;
      const budgets = budgetsOf(pods, [pod]);
      if (budgets.some((budget) => asked.has(budget))) continue;
      for (const budget of budgets) asked.add(budget);
      chosen.push(pod);
    }
    return chosen;
  }

  /** Pods that others wait behind go first, so that their replacements do not queue behind those of all the rest. */
  #headStart(chosen: Pod[], waiting: Pod[]): Pod[] {
    if (this.#hasBegun) return chosen;
    this.#hasBegun = true;
    const { pods } = this.session;
    const held = new Set(waiting.filter((pod) => !chosen.includes(pod)).map((pod) => pods.workloadOf(pod)));
    const leaders = chosen.filter((pod) => held.has(pods.workloadOf(pod)));
    return leaders.length > 0 ? leaders : chosen;
  }

  #isDue(pod: Pod): boolean {
    const refusal = this.#refusals.get(pod.metadata.uid);
    if (!refusal || performance.now() >= refusal.retryAt) return true;
    const budgets = budgetsOf(this.session.pods, [pod]);
    const isOpen = !isReady(pod) || budgets.every(({ status }) => (status?.disruptionsAllowed ?? 0) > 0);
    return !!refusal.budget && isOpen && refusal.budget.state !== this.#budgetState(pod);
  }

  #budgetState(pod: Pod): string {
    return [pod, ...budgetsOf(this.session.pods, [pod])].map(({ metadata }) => metadata.resourceVersion).join();
  }

  /** A watch can lag unnoticed, so a pod that is to keep its workload alive is read again first. */
  async #confirmed(chosen: Pod[]): Promise<Pod[]> {
    const workloadOf = (pod: Pod): string => this.session.pods.workloadOf(pod) ?? '';
    const doubtful = new Set<string>();
    const confirm = async (workload: string): Promise<void> => {
      const [witness] = this.#staying(workload, chosen);
      if (!witness || this.#floor(workload) === 0) return;
      const answer = await attempt<Pod>(this.session, { path: pathOf('Pod', witness.metadata) });
      if (!answer.ok || !isReady(answer.body)) doubtful.add(workload);
    };
    await Promise.all([...new Set(chosen.map(workloadOf))].map(confirm));
    return chosen.filter((pod) => !doubtful.has(workloadOf(pod)));
  }

  /** Asks for all at once, and returns whether any was accepted. */
  async #evict(batch: Pod[]): Promise<boolean> {
    const { session } = this;
    const motions = this.#motionsOf(batch);
    session.record({ type: 'apply-intent', data: { writes: batch.map((pod) => this.#writeOf(pod)), motions } });
    const asked = await Promise.all(
      batch.map(async (pod) => ({ pod, state: this.#budgetState(pod), answer: await this.#ask(pod) })),
    );
    const outcomes = asked.map(({ pod, answer }) => ({
      ...this.#writeOf(pod),
      result: resultOf(answer),
      status: answer.status,
    }));
    session.record({ type: 'apply-outcome', data: { outcomes } });
    for (const { pod, state, answer } of asked) this.#take(pod, state, answer);
    return asked.some(({ answer }) => answer.ok);
  }

  /** Those that are new, or have changed. */
  #motionsOf(batch: Pod[]): Moving[] {
    const { pods, plan, run, proof } = this.session;
    const forfeited = plan.goal.flatMap((entry) => (entry.field === 'deleted' ? entry.pod : []));
    const motions = new Map<string, Moving>();
    for (const pod of batch) {
      const workload = pods.workloadOf(pod);
      const tiedTo = proof?.isTied(keyOf(pod.metadata)) ? pod.spec?.nodeName : undefined;
      if (!workload || (run.moving.has(workload) && !tiedTo)) continue;
      const motion: Moving = motions.get(workload) ?? run.moving.get(workload) ?? motionOf(pods, workload, forfeited);
      motions.set(workload, tiedTo ? { ...motion, tiedTo: [...(motion.tiedTo ?? []), tiedTo] } : motion);
    }
    return [...motions.values()];
  }

  #writeOf({ metadata, spec }: Pod): Write {
    const object = `pod/${keyOf(metadata)}`;
    return {
      step: this.session.number,
      object,
      field: 'evicted',
      to: true,
      uid: metadata.uid,
      node: spec?.nodeName ?? '',
    };
  }

  #ask({ metadata }: Pod): Promise<Answer<unknown>> {
    const { namespace, name, uid } = metadata;
    // A StatefulSet's new pod has the name of the old one.
    const deleteOptions = { preconditions: { uid } };
    const body = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { namespace, name }, deleteOptions };
    return attempt(this.session, { method: 'POST', path: `${pathOf('Pod', metadata)}/eviction`, body });
  }

  /** The answers are those of pkg/registry/core/pod/storage/eviction.go. */
  #take(pod: Pod, state: string, answer: Answer<unknown>): void {
    const { uid } = pod.metadata;
    if (answer.ok || answer.status === 404) {
      this.#going.set(uid, 'made');
      return;
    }
    const refusal = { pod: `pod/${keyOf(pod.metadata)}`, answer: describeRefusal(answer) };
    const reason = tell(WAITS.eviction, refusal);
    const causes = answer.body.details?.causes?.map((cause) => cause.reason) ?? [];
    const last = this.#refusals.get(uid);
    const now = performance.now();
    const budget = causes.includes('DisruptionBudget') ? { since: last?.budget?.since ?? now, state } : undefined;
    // At pace none the proof says that no budget refuses, unless its status lags for a moment.
    const isFinal = budget
      ? (this.step.pace ?? 'none') === 'none' && now - budget.since >= this.session.graceSeconds * 1000
      : /more than one PodDisruptionBudget/.test(reason) ||
        !(mayPass(answer) || causes.includes('NamespaceTerminating'));
    if (isFinal) throw new Stop('write-refused', tell(STOPS.refused, refusal));

    if (resultOf(answer) === 'unknown') this.#going.set(uid, 'unknown');
    else this.#going.delete(uid);
    const count = (last?.count ?? 0) + 1;
    this.#refusals.set(uid, {
      reason,
      count,
      budget,
      retryAt: now + (budget ? BUDGET_RETRY_MS : backoffMs(count, answer)),
    });
  }

  #describe(pod: Pod): string {
    const name = `pod/${keyOf(pod.metadata)}`;
    if (isTerminating(pod) || this.#going.get(pod.metadata.uid) === 'made')
      return tell(WAITS.terminating, { pod: name });
    const workload = this.session.pods.workloadOf(pod) ?? '';
    const late = this.session.pods.ofWorkload(workload).find((other) => !isReady(other) && !isTerminating(other));
    if (late) return tell(WAITS.otherPod, { pod: name, other: describePod(late) });
    return this.#refusals.get(pod.metadata.uid)?.reason ?? tell(WAITS.secondPod, { pod: name, workload });
  }
}
