import { setTimeout as sleep } from 'node:timers/promises';
import { type Mirror, type ObjectOf, type Pod, type PodIndex, parseWorkload, staysOnNode } from '@planproof/cluster';
import { DEFAULT_WAIT_SECONDS, type Harm, nameOf, type Plan, type Step, type Verdict } from '@planproof/kernel';
import { STOPS, tell, WAITS } from '@planproof/report/messages';
import { objectOfChange, reconcile, stopsPods, underminesProof } from './drift.js';
import { type Entry, type Moving, type Run, record } from './journal.js';
import type { Lease } from './lease.js';
import { DEFAULT_GRACE_SECONDS, type Progress, type Settings } from './options.js';
import { Proof } from './proof.js';
import { findingsOf, whatMayPass, whyStillMoving } from './settling.js';
import { asStop, Stop } from './stop.js';

/** How long the API server may be out of reach. */
export const OUTAGE_SECONDS = 300;
const TICK_MS = 250;

/** Returns a function that says whether this many seconds have passed. */
export function timer(seconds: number): () => boolean {
  const end = performance.now() + seconds * 1000;
  return () => performance.now() >= end;
}

/** One process's work on a run. Every wait goes through `pause`, which throws as soon as the run must stop. */
export class Session {
  readonly mirror: Mirror;
  readonly graceSeconds: number;
  readonly timeoutSeconds: number;
  /** Why the run had stopped, when this process took it up. */
  readonly earlierStop: Run['stop'];
  /** Throws for a Proved verdict that the run's approval does not cover. */
  requireCovered = (verdict: Verdict): void => {
    if (verdict.approval.length === 0 || this.run.consent) return;
    throw new Stop('not-approved', tell(STOPS.needsApproval, { reasons: verdict.approval }));
  };
  proof: Proof | undefined;
  /** Whether something has happened that the proof did not take into account. */
  stale = true;
  /** Set when no further step will run, and only the nodes under maintenance are still awaited. */
  isOver = false;
  /** The target whose change is ours, until the watch shows it. */
  changing: string | undefined;
  /** The fewest ready pods seen, for each workload that the run moved. */
  readonly lowestReady = new Map<string, number>();
  /** The plan's nodes that were deleted meanwhile, as they were at the last. */
  readonly lastSeen: Map<string, ObjectOf<'Node'>> = new Map();
  readonly close: () => void;
  readonly #unchecked: Set<string>;
  /** The workloads that others have changed since the proof, which therefore predicts nothing of them. */
  readonly #changedByOthers = new Set<string>();
  /** As `KIND OBJECT`, from all its proofs. */
  readonly #harms = new Set<string>();
  #slowest: string | undefined;

  constructor(
    readonly options: Settings,
    readonly pods: PodIndex,
    readonly lease: Lease,
    readonly run: Run,
    readonly plan: Plan,
  ) {
    this.mirror = pods.mirror;
    this.graceSeconds = options.graceSeconds ?? DEFAULT_GRACE_SECONDS;
    this.timeoutSeconds = options.timeoutSeconds ?? DEFAULT_WAIT_SECONDS;
    this.earlierStop = run.stop;
    this.#unchecked = new Set(run.expected.keys());
    this.close = this.mirror.subscribe((change) => {
      if (!change) return;
      const object = objectOfChange(change);
      if (run.expected.has(object)) this.#unchecked.add(object);
      else this.stale ||= underminesProof(change);
      if (change.kind === 'Node' && change.before && !change.after) this.lastSeen.set(nameOf(object), change.before);
      const isOurs = run.moving.has(object) || this.proof?.moves(object);
      if (isOurs && object !== this.changing && stopsPods(change)) this.noteChangeOf(object);
    });
  }

  /** The number of the step under way. */
  get number(): number {
    return this.run.stepsDone + 1;
  }

  /** How long new pods may take: the timeout of the plan's next wait. */
  get patienceSeconds(): number {
    const { steps } = this.plan;
    for (let index = this.run.stepsDone; index < steps.length; index++) {
      const step = steps[index];
      if (step?.op === 'wait') return step.timeoutSeconds ?? this.timeoutSeconds;
    }
    return this.timeoutSeconds;
  }

  record(entry: Entry): void {
    record(this.options.log, this.run, entry);
  }

  /** Does the run's work, and records its end. Returns why it stopped, if it did. */
  async end(work: () => Promise<void>): Promise<Stop | undefined> {
    const stop = await work().then(() => undefined, asStop);
    try {
      this.record({ type: 'apply-ended', data: { stop: stop && { code: stop.code, message: stop.message } } });
      return stop;
    } catch (error) {
      const unrecorded = asStop(error);
      return stop ?? unrecorded;
    }
  }

  noteChangeOf(workload: string): void {
    this.#changedByOthers.add(workload);
    this.stale = true;
  }

  /** Whether a proof has allowed for this harm to a workload. */
  allows(kind: Harm['kind'], workload: string | undefined): boolean {
    return this.#harms.has(`${kind} ${workload}`);
  }

  /** A pod that tolerates a cordon can come back to its node, and the proof has allowed for that. */
  ignoresCordons(pod: Pod): boolean {
    return this.allows('returns', this.pods.workloadOf(pod));
  }

  /** The pods that keep a node from counting as drained. */
  occupants(node: string): Pod[] {
    return this.pods.onNode(node).filter((pod) => !staysOnNode(pod) && !this.ignoresCordons(pod));
  }

  floor(workload: string): number {
    if (this.#changedByOthers.has(workload)) return 0;
    const during = (step: number): number => this.proof?.floor(workload, step) ?? 0;
    // What a wait restores holds only from its end.
    const isWait = this.plan.steps[this.run.stepsDone]?.op === 'wait';
    return Math.min(during(this.number), during(isWait ? this.number - 1 : this.number));
  }

  /** Shows progress, and returns the moving workloads. */
  report(waitingFor?: string): Progress['workloads'] {
    const workloads = [...this.run.moving.keys()]
      .filter((object) => parseWorkload(object).kind)
      .map((object) => ({ object, ready: this.pods.readyCount(object), floor: this.floor(object) }));
    for (const { object, ready } of workloads) {
      this.lowestReady.set(object, Math.min(ready, this.lowestReady.get(object) ?? ready));
    }
    const step: Step | undefined = this.plan.steps[this.run.stepsDone];
    if (step)
      this.options.onProgress?.({ number: this.number, steps: this.plan.steps.length, step, waitingFor, workloads });
    return workloads;
  }

  /** Shows progress, and throws if the run must stop. */
  guard(waitingFor?: string): void {
    const workloads = this.report(waitingFor);
    if (this.options.signal?.aborted) throw new Stop('interrupted', tell(STOPS.interrupted, { isUpgrade: false }));
    if (this.lease.lostTo) throw new Stop('lease-lost', tell(STOPS.leaseLost, { holder: this.lease.lostTo }));
    if (this.isOver) return;
    // A maintenance may take its node out of the cluster and register it again.
    const inOurHands = new Set([this.changing, ...this.run.maintenances.map(({ object }) => object)]);
    for (const object of this.#unchecked) {
      if (inOurHands.has(object)) continue;
      reconcile(this, object);
      this.#unchecked.delete(object);
    }
    const short = workloads.find(({ object, ready }) => ready < this.floor(object));
    if (short) throw new Stop('below-floor', tell(STOPS.belowFloor, short));
  }

  /** Waits for the next change in the cluster, or for a moment. */
  async pause(waitingFor: string): Promise<void> {
    this.guard(waitingFor);
    await this.mirror.changed(TICK_MS);
  }

  /** Waits until nothing is pending. A copy of the cluster that may be out of date ends no wait. */
  async until(pending: () => string | undefined, seconds: number): Promise<void> {
    for (const isLate = timer(seconds); ; ) {
      await this.#inTouch();
      const reason = pending();
      if (!reason) return this.guard();
      if (isLate()) throw new Stop('timeout', tell(STOPS.timeout, { seconds, reason }));
      await this.pause(reason);
    }
  }

  /** Resolves when the watches are live, the Lease is ours and nothing calls for a stop. Write right after it. */
  async clearToWrite(): Promise<void> {
    for (const isLate = timer(OUTAGE_SECONDS); ; await this.backOff(tell(WAITS.lease), 500)) {
      const isSecure = await this.lease.isSecure();
      if (isSecure && !this.mirror.fault) return this.guard();
      if (isLate())
        throw new Stop(
          'unreachable',
          tell(STOPS.outage, { seconds: OUTAGE_SECONDS, reason: this.mirror.fault ?? tell(WAITS.lease) }),
        );
    }
  }

  async backOff(waitingFor: string, ms: number): Promise<void> {
    this.guard(this.mirror.fault ?? waitingFor);
    await sleep(ms);
  }

  /** Lets the moving pods come to rest, then proves the coming steps on the live cluster. */
  async prove(): Promise<Proof> {
    const graceIsOver = timer(this.graceSeconds);
    // A pod with no node may be waiting for a later step, such as an uncordon. The kernel is shown it as it is.
    const mayRest = (motion: Moving): boolean =>
      !graceIsOver() || this.pods.ofWorkload(motion.workload).every((pod) => pod.spec?.nodeName);
    await this.until(() => this.unsettled([...this.run.moving.values()].filter(mayRest)), this.patienceSeconds);

    const patienceIsOver = timer(this.timeoutSeconds);
    for (let isLate = timer(this.graceSeconds); ; ) {
      await this.#inTouch();
      this.guard();
      const proof = new Proof(this.pods, this.run, this.plan, this.options.policy);
      if (proof.verdict.result === 'Proved') return this.#adopt(proof);
      const passing = patienceIsOver()
        ? undefined
        : whatMayPass(this.pods, findingsOf(proof.verdict), this.timeoutSeconds);
      if (passing) isLate = timer(this.graceSeconds);
      else if (isLate()) {
        const message = tell(STOPS.restNotProved, { step: this.number, result: proof.verdict.result });
        throw new Stop('not-proved', message, proof.verdict);
      }
      await this.backOff(passing ?? tell(WAITS.proof), 1000);
    }
  }

  #adopt(proof: Proof): Proof {
    this.stale = false;
    this.proof = proof;
    this.#changedByOthers.clear();
    for (const { kind, object } of proof.verdict.harms ?? []) this.#harms.add(`${kind} ${object}`);
    return proof;
  }

  /** As `prove`, for a run that goes on: what has changed may call for an approval that the run does not have. */
  async proveAgain(): Promise<void> {
    this.requireCovered((await this.prove()).verdict);
  }

  unsettled(motions: Moving[]): string | undefined {
    // This is asked at each change in the cluster, and the answer is mostly the last one.
    const slowest = motions.filter(({ workload }) => workload === this.#slowest);
    for (const motion of [...slowest, ...motions]) {
      const reason = whyStillMoving(this, motion);
      if (!reason) continue;
      this.#slowest = motion.workload;
      return reason;
    }
    return undefined;
  }

  async #inTouch(): Promise<void> {
    for (const isLate = timer(OUTAGE_SECONDS); this.mirror.fault; await this.pause(this.mirror.fault)) {
      if (isLate())
        throw new Stop('unreachable', tell(STOPS.outage, { seconds: OUTAGE_SECONDS, reason: this.mirror.fault }));
    }
  }
}
