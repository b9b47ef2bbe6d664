// The loop of an upgrade: read the cluster, plan a wave, prove it, hold it to the approval, and run it.

import { setTimeout as sleep } from 'node:timers/promises';
import { check, DEFAULT_WAIT_SECONDS, nameOf, type Verdict } from '@planproof/kernel';
import { type BlockedNode, nextTurn, planWave } from '@planproof/planner';
import { EXCESS, STOPS, tell, WAITS } from '@planproof/report/messages';
import type { Outcome, Run } from '../journal.js';
import { stopFor } from '../maintenance/endings.js';
import { DEFAULT_GRACE_SECONDS } from '../options.js';
import { OUTAGE_SECONDS, timer } from '../session.js';
import { findingsOf } from '../settling.js';
import type { Site } from '../site.js';
import { snapshotOf } from '../snapshot.js';
import { Stop } from '../stop.js';
import { excessOf, unapprovedHarmOf } from './cover.js';
import type { Ledger } from './ledger.js';
import type { UpgradeOptions, UpgradeProgress } from './options.js';
import { endMaintenances, mayRecover, putBack } from './rest.js';
import { Runner } from './runner.js';
import { Setbacks } from './setbacks.js';
import { TimeLeft } from './time-left.js';
import { whatMayUnblock } from './waiting.js';

/** After these, the executor can make no write, or must not. */
const FINAL = ['lease-lost', 'unreachable', 'evidence-failed'];

export class Waves {
  readonly setbacks = new Setbacks();
  /** The planner's last word on the nodes that it could put in no wave. */
  blocked: BlockedNode[] = [];
  readonly #runner: Runner;
  #current: UpgradeProgress['wave'];
  #counts = { nodesDone: 0, todo: 0 };
  readonly #timeLeft = new TimeLeft();

  constructor(
    private readonly options: UpgradeOptions,
    private readonly site: Site,
    private readonly ledger: Ledger,
  ) {
    this.#runner = new Runner(options, site, ledger, (now) => this.#report(now));
  }

  /** The nodes that are not done and that the cluster still has. */
  get todo(): string[] {
    const open = this.ledger.open.map(({ outcome }) => nameOf(outcome.object));
    return this.ledger.todo.filter((node) => this.site.pods.mirror.get('Node', node) || open.includes(node));
  }

  /** Returns when no node is left that can be done, and the cluster is at rest. */
  async run(): Promise<void> {
    this.#count();
    await this.#takeUp();
    for (let wave = await this.#next(); wave; wave = await this.#next()) await this.#carryOut(wave);
  }

  /** What an earlier executor left. A command that failed is run again; one whose end is not known, only when asked. */
  async #takeUp(): Promise<void> {
    const { options, ledger } = this;
    const stop = await endMaintenances(this.#runner, options.maintenance);
    await putBack(this.#runner);
    if (stop) throw stop;
    const unknown = ledger.open.filter(({ outcome }) => outcome.result === 'unknown');
    if (options.maintenance !== 'again' && options.maintain !== undefined) this.#throwFor(unknown);
  }

  #throwFor(open: { run: Run; outcome: Outcome }[]): void {
    const outcomes = open.map(({ outcome }) => outcome);
    if (open[0]) throw stopFor(this.options, open[0].run, outcomes);
  }

  /** The run of the next wave. While there is none, it waits for the work of others that may be in the way. */
  async #next(): Promise<Run | undefined> {
    const { options, site } = this;
    const { graceSeconds = DEFAULT_GRACE_SECONDS, timeoutSeconds = DEFAULT_WAIT_SECONDS } = options;
    const [patienceIsOver, outageIsOver] = [timer(timeoutSeconds), timer(OUTAGE_SECONDS)];
    for (let graceIsOver = timer(graceSeconds); ; ) {
      this.#count();
      if (this.todo.length === 0) return undefined;
      if (options.signal?.aborted) throw new Stop('interrupted', tell(STOPS.interrupted, { isUpgrade: true }));
      const { fault } = site.pods.mirror;
      if (fault && outageIsOver()) throw new Stop('unreachable', `For ${OUTAGE_SECONDS} s, ${fault}.`);
      const startedAt = performance.now();
      const run = fault ? undefined : this.#plan();
      if (run) return run;
      const passing = fault ?? (patienceIsOver() ? undefined : whatMayUnblock(options, site.pods, this.blocked));
      if (passing) graceIsOver = timer(graceSeconds);
      else if (graceIsOver() || this.#turns().length === 0) return undefined;
      this.#report({ waitingFor: passing ?? tell(WAITS.anyNode) });
      // Planning blocks the watches, so they get at least as long.
      await sleep(Math.max(1000, performance.now() - startedAt));
    }
  }

  #turns(): ReturnType<Setbacks['turns']> {
    const { admission, open, done } = this.ledger;
    const again = open.map(({ outcome }) => nameOf(outcome.object));
    const { nodes, width } = nextTurn({
      left: this.todo,
      again,
      hasDoneNode: done.size > 0,
      parallel: admission.width,
    });
    const approved = nodes.filter((node) => admission.terms.nodes.includes(node));
    return this.setbacks.turns(approved, width);
  }

  #plan(): Run | undefined {
    const { policy, planWave: planner = planWave } = this.options;
    const { terms, maintains } = this.ledger.admission;
    const snapshot = snapshotOf(this.site.pods.mirror);
    const name = `upgrade, wave ${this.ledger.waves.length + 1}`;
    this.blocked = [];
    for (const { candidates, width } of this.#turns()) {
      const { retire, accepted } = terms;
      const asked = { snapshot, policy, nodes: candidates, width, retire, maintain: maintains, accepted, name };
      const { wave, blocked } = planner(asked);
      this.blocked.push(...blocked);
      if (!wave) continue;
      const verdict = check({ snapshot, plan: wave.plan, policy });
      const fault =
        verdict.result === 'Proved'
          ? (excessOf(wave, { terms, candidates, width, maintains }, snapshot) ?? this.#excessOfVerdict(verdict))
          : tell(EXCESS.result, { result: verdict.result });
      if (!fault) return this.#runner.newRun(wave.plan, verdict, wave.nodes);
      this.#setBack(new Stop('not-approved', tell(STOPS.waveNotRun, { excess: fault })), wave.nodes);
    }
    return undefined;
  }

  #excessOfVerdict(verdict: Verdict): string | undefined {
    const { terms, consent } = this.ledger.admission;
    if (verdict.approval.length > 0 && !consent) return tell(EXCESS.approval, { reasons: verdict.approval });
    return unapprovedHarmOf(verdict, terms);
  }

  async #carryOut(run: Run): Promise<void> {
    const { wave: nodes = [] } = run.start;
    this.#current = { number: this.ledger.waves.length + 1, nodes };
    this.#timeLeft.start(nodes.length, process.uptime());
    const session = this.#runner.sessionOf(run, { signal: this.options.signal });
    session.requireCovered = (verdict) => {
      const excess = this.#excessOfVerdict(verdict);
      if (excess) throw new Stop('not-approved', tell(STOPS.waveEnds, { excess }));
    };
    const stop = await this.#runner.carryOut(session);
    if (stop && FINAL.includes(stop.code)) throw stop;
    this.#timeLeft.end(!stop, process.uptime());
    const hasLostNode = run.maintenances.length > 0 && (stop?.code === 'timeout' || stop?.code === 'node-not-replaced');
    const goesOn = !stop || (mayRecover(stop) && !hasLostNode);
    if (stop && goesOn) this.#setBack(stop, nodes, session);

    const away = hasLostNode ? undefined : await endMaintenances(this.#runner);
    this.#current = undefined;
    this.#count();
    await putBack(this.#runner);
    if (!goesOn || away) throw goesOn ? away : stop;
    // After one maintenance has failed, no new one starts, whatever else stopped the wave.
    this.#throwFor(this.ledger.open.filter((one) => one.run === run));
  }

  #setBack(stop: Stop, nodes: string[], session?: Parameters<Setbacks['note']>[3]): void {
    this.setbacks.note(stop, nodes, this.todo, session);
    const { message: reason, verdict } = stop;
    const object = verdict && findingsOf(verdict)[0]?.object;
    this.options.onSetback?.(object ? tell(STOPS.withCause, { reason, object }) : reason);
  }

  #count(): void {
    this.#counts = { nodesDone: this.ledger.done.size, todo: this.todo.length };
  }

  #report(now: Pick<UpgradeProgress, 'step' | 'waitingFor'>): void {
    const { nodesDone, todo } = this.#counts;
    const secondsLeft = this.#timeLeft.seconds(todo, process.uptime());
    const nodes = this.ledger.admission.nodes.length;
    this.options.onProgress?.({ nodes, nodesDone, wave: this.#current, secondsLeft, ...now });
  }
}
