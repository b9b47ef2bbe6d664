import {
  type Answer,
  backoffMs,
  type Call,
  describeRefusal,
  isTransient,
  pathOf,
  Unreachable,
} from '@planproof/cluster';
import { nameOf } from '@planproof/kernel';
import { STOPS, tell, WAITS } from '@planproof/report/messages';
import { kindOf, type Target, targetIn } from '../fields.js';
import { OUTAGE_SECONDS, type Session, timer } from '../session.js';
import { Stop } from '../stop.js';

/** Makes a call once. Status 0 stands for no answer. */
export async function attempt<Body>({ options }: Session, call: Call): Promise<Answer<Body>> {
  try {
    return await options.cluster.send<Body>(call);
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
    return { ok: false, status: 0, body: { message: error.reason } };
  }
}

/** With no answer, or an error in the server, the write may have been stored all the same. */
export const resultOf = ({ ok, status }: Answer<unknown>): 'made' | 'not-made' | 'unknown' =>
  ok ? 'made' : status === 0 || status >= 500 ? 'unknown' : 'not-made';

export const mayPass = ({ status }: Answer<unknown>): boolean => status === 0 || status === 409 || isTransient(status);

export function pathOfTarget(object: string): string {
  const [name, namespace] = nameOf(object).split('/').reverse();
  return pathOf(kindOf(object), { namespace, name });
}

/** A target as the API server has it now, or undefined if it is gone. */
export async function readTarget(session: Session, object: string): Promise<Target | undefined> {
  const isLate = timer(OUTAGE_SECONDS);
  for (let failures = 0; ; failures++) {
    const answer = await attempt<Target>(session, { path: pathOfTarget(object) });
    if (answer.ok) return answer.body;
    if (answer.status === 404) return undefined;
    const reason = tell(WAITS.cannotRead, { object, answer: describeRefusal(answer) });
    // A server that has just started refuses everyone until it has loaded its roles.
    const isStarting = answer.status === 403 && failures < 5;
    if (!(mayPass(answer) || isStarting) || isLate()) throw new Stop('unreachable', tell(STOPS.callFails, { reason }));
    await session.backOff(reason, backoffMs(failures, answer));
  }
}

/** Waits until the watch shows this version of a target, or a later one. */
export function untilWatched(session: Session, object: string, target: Target | undefined): Promise<void> {
  const versionOf = ({ metadata }: Target): bigint => BigInt(metadata.resourceVersion);
  let wasSeen = false;
  return session.until(() => {
    const seen = targetIn(session.mirror, object);
    const isShown = seen ? target && versionOf(seen) >= versionOf(target) : !target || wasSeen;
    wasSeen ||= !!seen;
    return isShown ? undefined : tell(WAITS.watch, { object });
  }, OUTAGE_SECONDS);
}
