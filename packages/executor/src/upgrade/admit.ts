// All that comes before an upgrade's first write: its nodes, its forecast, and the one approval.

import { randomUUID } from 'node:crypto';
import { InputError } from '@planproof/input';
import { type GoalEntry, nameOf, objectOf, type Snapshot } from '@planproof/kernel';
import { type Forecast, forecast, StartTimes } from '@planproof/planner';
import { CONSENT, STOPS, tell, UNFINISHED } from '@planproof/report/messages';
import { differences, subjectOfUpgrade, type Terms } from '../approval.js';
import { isStanding, obtainConsent } from '../consent.js';
import type { Admission, Outcome } from '../journal.js';
import type { Site } from '../site.js';
import { snapshotOf } from '../snapshot.js';
import { Stop } from '../stop.js';
import { openRunOf, requireNothingLeft } from '../unfinished.js';
import { Ledger } from './ledger.js';
import type { UpgradeOptions } from './options.js';
import { whatMayUnblock } from './waiting.js';

/** A refusal that the forecast explains. */
export class Blocked extends Stop {
  constructor(readonly forecast: Forecast) {
    super('blocked', tell(STOPS.allBlocked));
  }
}

/** Returns with the Lease taken and the approval in the log. */
export async function admit(options: UpgradeOptions, site: Site): Promise<Ledger> {
  const { policy, maintain, person, approval, log } = options;
  const snapshot = snapshotOf(site.pods.mirror);
  options.onSnapshot?.(snapshot);
  const earlier = options.resume ? resumed(options, site, snapshot) : undefined;
  const nodes = earlier?.admission.nodes ?? fresh(options, site, snapshot);
  const retire = earlier?.admission.terms.retire ?? options.retire ?? false;
  const maintains = earlier?.admission.maintains ?? (!retire || maintain !== undefined);
  if (maintains && maintain === undefined && !person) {
    const fix =
      'Give the command with --maintain, or run upgrade at a terminal. To only empty the nodes, add --retire.';
    throw new InputError({ cause: 'there is nobody to do the work on the nodes', fix });
  }
  const { parallel = earlier?.admission.width ?? 1 } = options;
  const asked = typeof parallel === 'number' ? parallel : parallel(nodes.length);

  const kept = keptAdmission(options, site, earlier?.admission);
  const signed = kept?.terms ?? signedTerms(options, nodes, retire);
  const width = Math.min(asked, signed?.parallel ?? asked);
  const { again, returning } = openNodes(earlier, options);
  const coming = (earlier?.todo ?? nodes).filter((node) => !returning.includes(node));
  const nodesDone = nodes.length - coming.length;
  const before = signed?.accepted ?? earlier?.admission.terms.accepted ?? [];
  const starts = new StartTimes();
  site.pods.mirror.list('Pod').forEach(starts.add);
  const expected = forecast({
    snapshot,
    policy,
    nodes: coming.filter((node) => signed?.nodes.includes(node) ?? true),
    parallel: width,
    resume: { hasDoneNode: nodesDone > 0, again },
    retire,
    maintain: maintains,
    accepted: before,
    startSeconds: starts.seconds,
    ...(!signed && { acceptDowntime: options.acceptDowntime, acceptDataLoss: options.acceptDataLoss }),
  });
  const terms = signed ?? { nodes, parallel: width, retire, accepted: distinct([...before, ...expected.accepted]) };
  const past = earlier && { nodes: nodes.length, nodesDone: earlier.done.size, waves: earlier.waves.length };
  options.onForecast?.({ ...expected, accepted: terms.accepted }, past);
  if (!earlier && expected.waves.length === 0 && !whatMayUnblock(options, site.pods, expected.blocked)) {
    throw new Blocked(expected);
  }

  const subject = subjectOfUpgrade(terms, options, site.clusterId);
  const isNeeded = !!approval || terms.accepted.length > 0 || policy.approvalRequiredFor.some((it) => it !== 'image');
  const consent = await obtainConsent(options, { action: 'upgrade', subject, site, isNeeded, earlier: kept?.consent });
  if (options.signal?.aborted) throw new Stop('interrupted', tell(STOPS.interrupted, { isUpgrade: true }));
  const upgrade = earlier?.admission.upgrade ?? randomUUID();
  await site.lease.take(!kept && consent?.by === 'signature' ? consent : undefined, openRunOf(log, upgrade, 'upgrade'));
  const admission: Admission = { upgrade, nodes, maintains, width, terms, subject, consent };
  log.append({ type: 'upgrade-admitted', data: admission });
  return new Ledger(admission, earlier?.runs ?? []);
}

/** Of the nodes that are not back from a maintenance, those that get another, and those that are only waited for. */
function openNodes(
  earlier: Ledger | undefined,
  { maintenance }: UpgradeOptions,
): Record<'again' | 'returning', string[]> {
  const outcomes = earlier?.open.map(({ outcome }) => outcome) ?? [];
  const isRunAgain = ({ result }: Outcome): boolean =>
    result === 'not-made' ? maintenance !== 'done' : result === 'unknown' && maintenance === 'again';
  const namesOf = (some: Outcome[]): string[] => some.map(({ object }) => nameOf(object));
  return {
    again: namesOf(outcomes.filter(isRunAgain)),
    returning: namesOf(outcomes.filter((one) => !isRunAgain(one))),
  };
}

const distinct = (entries: GoalEntry[]): GoalEntry[] => [
  ...new Map(entries.map((entry) => [`${entry.field} ${objectOf(entry)}`, entry])).values(),
];

function unfinishedUpgrade({ history: { lastUpgrade, runs } }: Site): Ledger | undefined {
  if (!lastUpgrade) return undefined;
  const own = runs.filter(({ start }) => start.upgrade === lastUpgrade.upgrade);
  return new Ledger(lastUpgrade, own);
}

function resumed({ log, nodes, retire }: UpgradeOptions, site: Site, snapshot: Snapshot): Ledger {
  const ledger = unfinishedUpgrade(site);
  if (!ledger) {
    throw new InputError({
      cause: `the evidence log of ${log.workspace} holds no unfinished upgrade of this cluster`,
      fix: 'Use the folder and the context of that upgrade, or leave out --resume.',
    });
  }
  const { admission } = ledger;
  const stranger = Array.isArray(nodes) && nodes.find((node) => !admission.nodes.includes(node));
  const fix = 'Leave it out, or start a new upgrade.';
  if (stranger) throw new InputError({ cause: `the node ${stranger} is no part of the unfinished upgrade`, fix });
  // A maintenance can change the labels of its node, so only the nodes that have had none must be picked.
  const begun = ledger.open.map(({ outcome }) => nameOf(outcome.object));
  const untouched = ledger.todo.filter((node) => !begun.includes(node) && site.pods.mirror.get('Node', node));
  const picked = new Set(Array.isArray(nodes) || untouched.length === 0 ? untouched : nodes(snapshot));
  const other = untouched.find((node) => !picked.has(node));
  if (other) {
    const cause = `--selector does not match the node ${other}, which the unfinished upgrade would do`;
    throw new InputError({
      cause,
      fix: 'To go on with that upgrade, leave out --selector. For a new one, leave out --resume.',
    });
  }
  if (retire && !admission.terms.retire) throw new InputError({ cause: 'that upgrade had no --retire', fix });
  return ledger;
}

/** The nodes of a new upgrade. None may be one that an unfinished upgrade has done. */
function fresh(options: UpgradeOptions, site: Site, snapshot: Snapshot): string[] {
  const { mirror } = site.pods;
  const nodes = [...new Set(Array.isArray(options.nodes) ? options.nodes : options.nodes(snapshot))];
  const missing = nodes.find((node) => !mirror.get('Node', node));
  if (missing !== undefined || nodes.length === 0) {
    throw new InputError({ cause: missing ? `the cluster has no node ${missing}` : 'there is no node to upgrade' });
  }
  if (options.abandon) return nodes;
  requireNothingLeft(mirror, site.history, site.lease);
  const earlier = unfinishedUpgrade(site);
  const done = new Set([...(earlier?.done ?? []), ...(earlier?.replacements.values() ?? [])]);
  const twice = nodes.filter((node) => done.has(node));
  if (twice.length === 0) return nodes;
  const fact = tell(UNFINISHED.doneBefore, { count: twice.length, node: twice.slice(0, 1) });
  throw new Stop('unfinished-run', `${fact}\n${tell(UNFINISHED.resumeOrAbandon)}`);
}

/** A signature covers the resume of its own upgrade until it expires, if the policy and the command are the same. */
function keptAdmission(options: UpgradeOptions, site: Site, earlier: Admission | undefined): Admission | undefined {
  if (!earlier || !isStanding(earlier.consent)) return undefined;
  const isOther = options.approval && options.approval.statement.id !== earlier.consent.id;
  const subject = subjectOfUpgrade(earlier.terms, options, site.clusterId);
  return isOther || differences(earlier.subject, subject) ? undefined : earlier;
}

/** What the approval says that it covers. Its signature is checked with the consent. */
function signedTerms({ approval }: UpgradeOptions, nodes: string[], retire: boolean): Terms | undefined {
  if (!approval) return undefined;
  const terms = approval.statement.upgrade;
  if (!terms) throw new Stop('approval-invalid', tell(CONSENT.forPlan));
  if (terms.retire !== retire) {
    throw new Stop('approval-invalid', tell(CONSENT.otherRetire, { retire: terms.retire }));
  }
  if (!nodes.some((node) => terms.nodes.includes(node))) {
    throw new Stop('approval-invalid', tell(CONSENT.otherNodes));
  }
  return terms;
}
