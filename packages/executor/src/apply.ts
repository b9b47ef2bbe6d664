import { Mirror } from '@planproof/cluster';
import { confirmGoal, type Validation, validateWrites } from './confirm.js';
import { Gate } from './gate.js';
import { Lease } from './lease.js';
import type { ApplyOptions } from './options.js';
import { type ApplyResult, summaryOf } from './result.js';
import { runSteps } from './run-steps.js';
import type { Session } from './session.js';
import { openSite } from './site.js';
import { describeStop, Stop } from './stop.js';

/** Proves a plan on the live cluster, and runs it only if it is Proved and approved. Throws only for unusable input. */
export async function apply(options: ApplyOptions): Promise<ApplyResult> {
  const mirror = new Mirror(options.cluster);
  const lease = new Lease(options.cluster, options.leaseNamespace);
  let gate: Gate | undefined;
  try {
    gate = new Gate(options, await openSite(options, mirror, lease));
    const session = await gate.admit();
    const { stop = gate.shortfall, validation } = await finish(session);
    const outcome = stop ? 'stopped' : 'done';
    return { outcome, verdict: gate.verdict, stop: stop && describeStop(stop), run: summaryOf(session), validation };
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    const verdict = error.verdict ?? gate?.verdict;
    return { outcome: 'refused', stop: describeStop(error), verdict, run: gate?.session && summaryOf(gate.session) };
  } finally {
    await lease.release(gate?.left);
    mirror.close();
  }
}

async function finish(session: Session): Promise<{ stop?: Stop | undefined; validation?: Validation | undefined }> {
  let validation: Validation | undefined;
  const stop = await session.end(async () => {
    await runSteps(session);
    await confirmGoal(session);
    validation = await validateWrites(session.options, [session.run], session.plan);
    if (validation.problems.length > 0) throw new Stop('writes-differ', validation.problems.join('\n'));
  });
  return { stop, validation };
}
