// After its maintenance a node is Ready again, or a like node has joined in its place.

import { hasReadyCondition, type ObjectOf } from '@planproof/cluster';
import { nameOf } from '@planproof/kernel';
import { MAINTENANCE, tell, WAITS } from '@planproof/report/messages';
import { fieldsOf } from '../fields.js';
import type { Outcome } from '../journal.js';
import type { Session } from '../session.js';
import { readTarget, untilWatched } from '../steps/calls.js';
import { Stop } from '../stop.js';
import { findReplacement } from './replacement.js';

/** Karpenter is not here: it taints each node that is deleted, whoever deletes it. */
const isScaledDown = (node: ObjectOf<'Node'> | undefined): boolean =>
  !!node?.spec?.taints?.some(({ key }) => key === 'ToBeDeletedByClusterAutoscaler');

/** Waits for each node whose maintenance ended well, and records how it came back. */
export async function awaitReturns(session: Session): Promise<void> {
  const { run, mirror, timeoutSeconds } = session;
  const away = (): Outcome[] => run.maintenances.filter(({ result }) => result === 'made');
  for (const { object } of away()) await untilWatched(session, object, await readTarget(session, object));
  try {
    await session.until(() => away().flatMap((outcome) => whyAway(session, outcome) ?? [])[0], timeoutSeconds);
  } catch (error) {
    const gone = away().filter(({ object }) => !mirror.get('Node', nameOf(object)));
    if (!(error instanceof Stop && error.code === 'timeout' && gone.length > 0)) throw error;
    const lines = gone.map(({ object, like = {} }) => {
      const labels = Object.entries(like).map((pair) => pair.join('='));
      const template = labels.length > 0 ? MAINTENANCE.noneWithLabels : MAINTENANCE.noneLikeIt;
      return tell(template, { object, seconds: timeoutSeconds, labels: labels.join(',') });
    });
    throw new Stop('node-not-replaced', [...lines, tell(MAINTENANCE.ifNotReplaced)].join('\n'));
  }
}

/** Records the return if there is one. */
function whyAway(session: Session, { object, like }: Outcome): string | undefined {
  const { run, mirror, options } = session;
  const name = nameOf(object);
  const node = mirror.get('Node', name);
  const isRetired = run.start.retires?.includes(name) ?? false;
  // The command of `upgrade --retire` may switch the machine off and leave its Node.
  if (node && !(isRetired && run.start.upgrade)) {
    if (node.metadata.deletionTimestamp) return tell(WAITS.nodeLeaves, { object });
    if (!hasReadyCondition(node)) return tell(WAITS.nodeNotReady, { object });
    // A node that registers again comes with no cordon.
    session.record({ type: 'apply-node-back', data: { node: name, now: fieldsOf(node) } });
    return undefined;
  }
  const taken = new Set([...run.expected.keys()].map(nameOf).concat([...run.replacements.values()]));
  const replacedBy = !isRetired && like && run.census ? findReplacement(mirror, like, run.census, taken) : undefined;
  const isWaived = options.maintenance === 'done' && session.earlierStop === 'node-not-replaced';
  if (!(replacedBy || isRetired || isWaived || isScaledDown(session.lastSeen.get(name)))) {
    return tell(WAITS.nodeGone, { object });
  }
  session.record({ type: 'apply-node-back', data: { node: name, replacedBy } });
  return undefined;
}
