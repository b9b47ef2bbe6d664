import { CONSENT, tell } from '@planproof/report/messages';
import { type Action, type Subject, verifyApproval } from './approval.js';
import type { Consent } from './journal.js';
import type { Settings } from './options.js';
import type { Site } from './site.js';
import { Stop } from './stop.js';

const SIGN_WITH: Record<Action, string> = {
  apply: 'planproof approve',
  resume: 'planproof approve --resume',
  rollback: 'planproof approve --rollback',
  upgrade: 'planproof upgrade --sign KEY -o FILE',
};

/** Whether the consent to an unfinished run still covers what continues or undoes it. A `yes` is asked for again. */
export const isStanding = (consent: Consent | undefined): consent is Extract<Consent, { by: 'signature' }> =>
  consent?.by === 'signature' && Date.parse(consent.expiresAt) > Date.now();

interface Situation {
  action: Action;
  subject: Subject;
  site: Pick<Site, 'history' | 'lease'>;
  isNeeded: boolean;
  /** The consent of the unfinished run that this one continues or undoes. */
  earlier: Consent | undefined;
}

/** The consent under which a run may go ahead; undefined if it needs none. Throws if it needs one and has none. */
export async function obtainConsent(
  { approval, person, policy }: Pick<Settings, 'approval' | 'person' | 'policy'>,
  { action, subject, site: { history, lease }, isNeeded, earlier }: Situation,
): Promise<Consent | undefined> {
  if (isStanding(earlier)) return earlier;
  // The first steps may have been the ones that needed approval; the rest belong to the same change.
  if (!isNeeded && !earlier) return undefined;

  if (approval) {
    const signer = verifyApproval(approval, { action, subject, approvers: policy.approvers });
    const { id, issuedAt, expiresAt } = approval.statement;
    if (lease.hasUsed(id) || history.usedApprovals.has(id)) {
      throw new Stop('approval-used', tell(CONSENT.used));
    }
    if (Date.parse(issuedAt) < Date.parse(history.restartedAt ?? '')) {
      throw new Stop('approval-used', tell(CONSENT.older));
    }
    return { by: 'signature', signer, id, expiresAt };
  }
  const command = `\`${SIGN_WITH[action]}\``;
  if (policy.approvers.length > 0) throw new Stop('not-approved', tell(CONSENT.fromApprover, { command }));
  if (!person) throw new Stop('not-approved', tell(CONSENT.noTerminal, { command }));
  if (!(await person.approves())) throw new Stop('not-approved', tell(CONSENT.declined));
  return { by: 'terminal' };
}
