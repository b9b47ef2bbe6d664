import { Mirror } from '@planproof/cluster';
import { nameOf } from '@planproof/kernel';
import type { BlockedNode } from '@planproof/planner';
import { STOPS, tell, UNFINISHED } from '@planproof/report/messages';
import type { Terms } from '../approval.js';
import { type Validation, validateWrites } from '../confirm.js';
import type { Consent } from '../journal.js';
import { Lease } from '../lease.js';
import { openSite, type Site } from '../site.js';
import { asStop, describeStop, Stop, type StopCause, type StopReport } from '../stop.js';
import type { FieldChange } from '../undo.js';
import { leftBy } from '../unfinished.js';
import { admit, Blocked } from './admit.js';
import type { Ledger } from './ledger.js';
import type { UpgradeOptions } from './options.js';
import { Waves } from './waves.js';

export interface UpgradeResult {
  /** `refused`: this call wrote nothing. `stopped`: it began, and nodes are left. */
  outcome: 'done' | 'refused' | 'stopped';
  stop?: StopReport | undefined;
  upgrade?: UpgradeSummary | undefined;
  /** The nodes that cannot be drained now, with the kernel's reasons. */
  blocked: BlockedNode[];
  validation?: Validation | undefined;
}

/** What the upgrade has done, in this call and before it. */
export interface UpgradeSummary {
  id: string;
  terms: Terms;
  consent: Consent | undefined;
  /** `run` is the id in the evidence log, and in the user agent of the wave's calls. */
  waves: { run: string; nodes: string[]; stop?: StopCause | undefined }[];
  done: string[];
  /** For each node that its maintenance deleted, the one that joined in its place. */
  replacements: Record<string, string>;
  /** The nodes that left the cluster before their turn. */
  gone: string[];
  /** `reason` is there if one has to do with this node and is not in `blocked`. */
  left: { node: string; reason?: string | undefined }[];
  evictions: number;
  /** Cordons and counts that are not as they were found. Retired nodes are not among them. */
  changes: FieldChange[];
}

/** Works through nodes in waves, each planned and proved on the live cluster. Throws only for unusable input. */
export async function upgrade(options: UpgradeOptions): Promise<UpgradeResult> {
  const mirror = new Mirror(options.cluster);
  const lease = new Lease(options.cluster, options.leaseNamespace);
  let ledger: Ledger | undefined;
  try {
    const site = await openSite(options, mirror, lease);
    ledger = await admit(options, site);
    return await finish(options, site, ledger);
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    return {
      outcome: 'refused',
      stop: describeStop(error),
      blocked: error instanceof Blocked ? error.forecast.blocked : [],
    };
  } finally {
    await lease.release(leftBy(mirror, ledger?.runs ?? []));
    mirror.close();
  }
}

async function finish(options: UpgradeOptions, site: Site, ledger: Ledger): Promise<UpgradeResult> {
  const waves = new Waves(options, site, ledger);
  let stop: Stop | undefined;
  let validation: Validation | undefined;
  try {
    await waves.run();
    const { length } = waves.todo;
    if (length > 0) throw new Stop('blocked', tell(STOPS.someBlocked, { count: length }));
    validation = await validateWrites(options, ledger.runs);
    options.log.append({ type: 'upgrade-ended', data: { upgrade: ledger.admission.upgrade } });
    if (validation.problems.length > 0) throw new Stop('writes-differ', validation.problems.join('\n'));
  } catch (error) {
    stop = asStop(error);
  }
  return {
    outcome: stop ? 'stopped' : 'done',
    stop: stop && describeStop(stop),
    upgrade: summaryOf(site, ledger, waves),
    blocked: stop?.code === 'blocked' ? waves.blocked : [],
    validation,
  };
}

function summaryOf({ pods }: Site, ledger: Ledger, { todo, setbacks }: Waves): UpgradeSummary {
  const { upgrade: id, terms, consent } = ledger.admission;
  const open = ledger.open.map(({ outcome }) => nameOf(outcome.object));
  const reasonOf = (node: string): string | undefined => {
    if (!terms.nodes.includes(node)) return tell(UNFINISHED.notNamed);
    return open.includes(node) ? tell(UNFINISHED.notBack) : setbacks.reasonOf(node);
  };
  const writes = ledger.runs.flatMap((run) => run.writes);
  return {
    id,
    terms,
    consent,
    waves: ledger.waves.map(({ id: run, start, stop }) => ({ run, nodes: start.wave ?? [], stop })),
    done: [...ledger.done],
    replacements: Object.fromEntries(ledger.replacements),
    gone: ledger.todo.filter((node) => !todo.includes(node)),
    left: todo.map((node) => ({ node, reason: reasonOf(node) })),
    evictions: writes.filter(({ field, result }) => field === 'evicted' && result === 'made').length,
    changes: leftBy(pods.mirror, ledger.runs),
  };
}
