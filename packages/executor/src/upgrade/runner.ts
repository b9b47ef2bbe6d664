// Runs the plans of one upgrade, each as `apply` would, under the upgrade's Lease and approval.
import { randomUUID } from 'node:crypto';
import { digestOf, type Plan, type Verdict } from '@planproof/kernel';
import { userAgentOf } from '../audit-log.js';
import { confirmGoal } from '../confirm.js';
import { baselineOf } from '../fields.js';
import { Run, type Start } from '../journal.js';
import type { Progress, Settings } from '../options.js';
import { runSteps } from '../run-steps.js';
import { Session } from '../session.js';
import type { Site } from '../site.js';
import type { Stop } from '../stop.js';
import type { Ledger } from './ledger.js';
import type { UpgradeOptions, UpgradeProgress } from './options.js';

export class Runner {
  constructor(
    readonly options: UpgradeOptions,
    readonly site: Site,
    readonly ledger: Ledger,
    readonly report: (now: Pick<UpgradeProgress, 'step' | 'waitingFor'>) => void,
  ) {}

  /** A run that is not in the log yet. Make it with no `await` since the snapshot of its verdict. */
  newRun(plan: Plan, verdict?: Verdict, wave?: string[]): Run {
    const { upgrade, subject, consent, terms } = this.ledger.admission;
    const start: Start = {
      name: plan.metadata.name,
      subject: { ...subject, plan: digestOf(plan) },
      snapshot: verdict?.digests.snapshot ?? '',
      baseline: baselineOf(this.site.pods.mirror, plan.steps),
      consent,
      retires: terms.retire ? wave : undefined,
      upgrade,
      wave,
      plan,
    };
    return new Run(randomUUID(), start);
  }

  /** The caller closes it. Unless `more` says so, a signal does not stop it. */
  sessionOf(run: Run, more: Pick<Settings, 'signal' | 'maintenance'> = {}): Session {
    const { options, site } = this;
    const onProgress = (step: Progress): void => this.report({ step });
    const settings = { ...options, signal: undefined, maintenance: undefined, onProgress, ...more };
    options.cluster.userAgent = userAgentOf(run.id);
    return new Session(settings, site.pods, site.lease, run, run.start.plan as Plan);
  }

  /** Returns why it stopped, if it did. */
  async carryOut(session: Session): Promise<Stop | undefined> {
    try {
      session.record({ type: 'apply-started', data: session.run.start });
      this.ledger.runs.push(session.run);
      return await session.end(async () => {
        await runSteps(session);
        await confirmGoal(session);
      });
    } finally {
      session.close();
    }
  }
}
