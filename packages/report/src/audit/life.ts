import type { Activation, Finding, Proposal } from '@planproof/audit';
import { goalSentences } from '../check/goal.js';
import { keyword } from '../check/phrases.js';
import { WHOLE } from '../folding.js';
import { someNames } from '../language/names.js';
import { join, say } from '../language/say.js';
import { type Block, folding, type Item, list, paragraph, type Report, type Text } from '../model.js';
import { ACTIVATION, AUDIT_HEADINGS, WORK } from '../templates/audit.js';
import { HEADINGS } from '../templates/check.js';
import { acceptedItem, failureDetails, faultText, findingItem } from './findings.js';
import { section } from './report.js';
import { about } from './work.js';

export const refusalReport = (findings: Finding[]): Report => ({
  title: say(AUDIT_HEADINGS.refused),
  sections: section(HEADINGS.caution, list(findings.map((finding) => findingItem(finding))), 'bad'),
});

/** What `start` and `request activate` print. */
export function activationReport(activation: Activation): Report {
  const { task, closed, isSealed, checks, tests, hidden, pinned, unmatched, written } = activation;
  const cautions: (Item | Text)[] = about(ACTIVATION.notFailing, activation.notFailing);
  if (written.length > 0) {
    cautions.push({
      text: say(ACTIVATION.written, { paths: someNames(written) }),
      details: [say(ACTIVATION.writtenFix)],
    });
  }
  if (unmatched.length > 0) cautions.push(say(ACTIVATION.unmatched, { paths: someNames(unmatched) }));
  const failing = checks.filter(({ outcome }) => outcome !== 'passed');
  const failures = failing.map((it) => ({
    text: join([say(ACTIVATION.fails, { check: it.check }), faultText(it)]),
    details: failureDetails(it),
  }));
  const hasNames = failing.some(({ failedTests }) => failedTests);
  const done = [
    ...checks.filter(({ outcome }) => outcome === 'passed').map(({ check }) => say(ACTIVATION.passes, { check })),
    ...(tests.passed > 0 ? [say(WORK.passed, { count: tests.passed })] : []),
    ...about(WORK.knownFailures, tests.knownFailures),
    ...(hidden ? [say(ACTIVATION.hidden, { count: hidden.files, fail: hidden.fail })] : []),
    ...(pinned.protected.length > 0
      ? [say(ACTIVATION.protected, { count: pinned.protected.length, paths: someNames(pinned.protected) })]
      : []),
  ];
  const next = [
    ...(activation.refactor
      ? [ACTIVATION.refactor]
      : failing.length === 0 && !hidden?.fail
        ? [ACTIVATION.allPass]
        : []),
    ...(hasNames ? [ACTIVATION.toFix] : []),
    ...(pinned.test.length + tests.passed > 0 ? [ACTIVATION.pinRule] : []),
    isSealed ? ACTIVATION.work : ACTIVATION.plan,
  ];
  return {
    title: say(AUDIT_HEADINGS.activated, { task }),
    sections: [
      ...section(HEADINGS.caution, list(cautions), 'unsure'),
      ...section(AUDIT_HEADINGS.history, closed === undefined ? [] : [paragraph(say(ACTIVATION.closed, { closed }))]),
      ...section(AUDIT_HEADINGS.toFix, list(failures)),
      ...section(HEADINGS.checksDone, list(done)),
      ...section(
        AUDIT_HEADINGS.next,
        next.map((it) => paragraph(say(it))),
      ),
    ],
  };
}

function requestItems(request: NonNullable<Proposal['request']>): (Item | Text)[] {
  const { requirements, goal = [], protect, refactor, knownFailures = [] } = request;
  return [
    ...requirements.map(({ id, priority, description, checks }) => ({
      text: say(ACTIVATION.requirement, { id, description, priority: keyword(priority) }),
      details: checks.map((check) => say(ACTIVATION.check, { check })),
    })),
    ...goalSentences(goal, WHOLE),
    ...(protect.length > 0 ? [say(ACTIVATION.protect, { paths: protect })] : []),
    ...(refactor ? [say(ACTIVATION.refactor)] : []),
    ...(knownFailures.length > 0 ? [say(ACTIVATION.knownFailures, { names: knownFailures })] : []),
  ];
}

/** A person must see all that they accept, however long it is. */
const inFull = (items: (Item | Text)[]): Block[] => (items.length > 0 ? [folding(() => list(items))] : []);

/** What the person reads before they amend or abandon. */
export function proposalReport({ action, task, request, accepted }: Proposal): Report {
  const notes =
    action === 'abandon'
      ? [say(ACTIVATION.abandon), ...(accepted.length > 0 ? [say(ACTIVATION.newLog)] : [])]
      : accepted.length === 0
        ? [say(ACTIVATION.nothingToAccept)]
        : [];
  return {
    title: say(AUDIT_HEADINGS[action], { task }),
    sections: [
      ...section(HEADINGS.caution, inFull([...accepted.map(acceptedItem), ...notes]), 'unsure'),
      ...section(AUDIT_HEADINGS.request, request ? inFull(requestItems(request)) : []),
    ],
  };
}
