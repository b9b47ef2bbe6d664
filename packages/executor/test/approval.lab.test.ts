import * as b from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { obtainConsent } from '../src/consent.js';
import { approvalSchema, signApproval, subjectOf, verifyApproval } from '../src/index.js';
import { newKey, policyOf } from './support.js';

const ada = newKey('ada');
const NOW = Date.now();
const change = {
  plan: b.plan([], [b.cordon('n1')]),
  policy: policyOf({ approvers: [ada.line] }),
  request: { goal: [] },
  maintain: './upgrade.sh',
};
const subject = subjectOf(change, 'cluster-1');
const approval = approvalSchema.parse(
  JSON.parse(JSON.stringify(signApproval({ action: 'apply', subject, keyFile: ada.keyFile, seconds: 60 }, NOW))),
);
const wanted = { action: 'apply', subject, approvers: [ada.line] };

test('an approval names its signer until the moment that it expires', () => {
  expect(verifyApproval(approval, wanted, NOW + 59_999)).toBe('ada');
  expect(() => verifyApproval(approval, wanted, NOW + 60_000)).toThrow(/expired/);
});

test.each([
  ['plan', subjectOf({ ...change, plan: b.plan([], [b.cordon('n2')]) }, 'cluster-1')],
  ['policy', subjectOf({ ...change, policy: { ...change.policy, allowDowntime: ['*'] } }, 'cluster-1')],
  ['request', subjectOf({ ...change, request: undefined }, 'cluster-1')],
  ['--maintain command', subjectOf({ ...change, maintain: './other.sh' }, 'cluster-1')],
  ['cluster', subjectOf(change, 'cluster-2')],
])('it does not cover another %s', (part, other) => {
  expect(() => verifyApproval(approval, { ...wanted, subject: other }, NOW)).toThrow(`is for another ${part}.`);
});

test("it holds no command's text, and one of an earlier release that does is still good for that command alone", () => {
  expect(JSON.stringify(approval)).not.toContain(change.maintain);
  const { maintainDigest: _, ...rest } = subject;
  const older = signApproval({
    action: 'apply',
    subject: { ...rest, maintain: change.maintain },
    keyFile: ada.keyFile,
    seconds: 60,
  });
  expect(verifyApproval(approvalSchema.parse(older), wanted)).toBe('ada');
  for (const maintain of ['./other.sh', undefined]) {
    const other = subjectOf({ ...change, maintain }, 'cluster-1');
    expect(() => verifyApproval(older, { ...wanted, subject: other })).toThrow('another --maintain command');
  }
});

test.each([
  ['another action', approval, { action: 'rollback' }, /not "rollback"/],
  ['a policy with no approvers', approval, { approvers: [] }, /is empty/],
  [
    'an edited expiry',
    { ...approval, statement: { ...approval.statement, expiresAt: '2999-01-01T00:00:00Z' } },
    {},
    /No key/,
  ],
  ['a signature that is none', { ...approval, signature: 'yes' }, {}, /No key/],
])('it is refused with %s', (_, given, other, message) => {
  expect(() => verifyApproval(given, { ...wanted, ...other }, NOW)).toThrow(message);
});

describe('consent', () => {
  const signature = (ms) => ({
    by: 'signature',
    signer: 'ada',
    id: 'x',
    expiresAt: new Date(Date.now() + ms).toISOString(),
  });
  const consent = (options, { history = {}, ...situation }) =>
    obtainConsent(
      { ...change, ...options },
      {
        subject,
        action: 'apply',
        site: { lease: { hasUsed: () => false }, history: { usedApprovals: new Set(), ...history } },
        ...situation,
      },
    ).catch((stop) => stop.code);
  const needed = { isNeeded: true };
  const fresh = signApproval({ action: 'apply', subject, keyFile: ada.keyFile, seconds: 3600 }, NOW);

  test("a run's signature covers its resume until it expires, and a yes at the terminal does not", async () => {
    expect(await consent({}, { earlier: signature(600_000) })).toMatchObject({ signer: 'ada' });
    expect(await consent({}, { earlier: signature(-1) })).toBe('not-approved');
    expect(await consent({ policy: policyOf() }, { earlier: { by: 'terminal' } })).toBe('not-approved');
    expect(await consent({}, {})).toBeUndefined();
  });

  test.each([
    ['the log holds it', { usedApprovals: new Set([fresh.statement.id]) }, 'approval-used'],
    ['the log is younger than it', { restartedAt: new Date(NOW + 1).toISOString() }, 'approval-used'],
    [
      'the log is older than it',
      { restartedAt: new Date(NOW - 1).toISOString() },
      expect.objectContaining({ signer: 'ada' }),
    ],
  ])('an approval when %s', async (_, history, expected) => {
    expect(await consent({ approval: fresh }, { ...needed, history })).toEqual(expected);
  });
});
