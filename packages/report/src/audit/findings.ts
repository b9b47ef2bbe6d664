import type { CheckReport, Finding, StepReport, TaskEvent } from '@planproof/audit';
import { someNames } from '../language/names.js';
import { join, quote, say } from '../language/say.js';
import type { Item, Text } from '../model.js';
import { AUDIT, EVENTS } from '../templates/audit.js';
import { AUDIT_FINDINGS, CHECK_FAULTS } from '../templates/audit-findings.js';
import { nameLines } from './work.js';

type CheckedStep = Pick<StepReport, 'plan' | 'step'> & { checks: Omit<CheckReport, 'failedBefore'>[] };

const OUTPUT_LINES = 25;
const PINNED = /^(test|protected)-/;
/** These name tests, which are long, and so get a line each. */
const OF_TESTS = /^(sealed-tests|tests|copy)-/;

export function placePhrase({ plan, step }: Pick<Finding, 'plan' | 'step'>): Text {
  if (plan === '(goal)') return say(AUDIT.goalStep);
  if (plan === undefined || plan === 'default')
    return step === undefined ? say(AUDIT.thePlan) : say(AUDIT.step, { step });
  return step === undefined ? say(AUDIT.plan, { plan }) : say(AUDIT.stepOfPlan, { step, plan });
}

export function findingText(finding: Finding, isToAccept = false): Text {
  const { code, name, related = [] } = finding;
  const who = name === undefined ? say(AUDIT.someProcess) : say(AUDIT.theCheck, { name });
  // The person must see each pinned file that they are asked to accept.
  const listed = isToAccept && PINNED.test(code) ? related : someNames(related);
  const values = { ...finding, related: listed, count: related.length, where: placePhrase(finding), who };
  const ofOutput = code.startsWith('check-') && name !== undefined ? say(AUDIT.inOutput, { name }) : [];
  return join([say<string>(AUDIT_FINDINGS[code][0], values), ofOutput]);
}

const testLines = ({ code, related = [] }: Finding): Text[] => (OF_TESTS.test(code) ? nameLines(related) : []);

/** The finding as a person accepts it, with no advice. */
export const acceptedItem = (finding: Finding): Item => ({
  text: findingText(finding, true),
  details: testLines(finding),
});

/** With a base there is no request to amend, so that advice gives way. */
export function findingItem(finding: Finding, hasBase = false): Item {
  const [, advice]: readonly string[] = AUDIT_FINDINGS[finding.code];
  const shown = hasBase ? advice?.replace(/[^.]*`planproof request amend[^`]*`\./, '') : advice;
  const inBase = hasBase && finding.code.startsWith('protected-');
  return {
    text: findingText(finding),
    details: [...testLines(finding), ...(inBase ? [say(AUDIT.inBase)] : shown ? [say(shown)] : [])],
  };
}

export const faultText = ({ cause, found = '?' }: Pick<CheckReport, 'cause' | 'found'>): Text =>
  cause ? say<string>(CHECK_FAULTS[cause], { found }) : [];

/** The tests that failed, and the end of what the check printed. */
export function failureDetails({ failedTests = [], output = '' }: Pick<CheckReport, 'failedTests' | 'output'>): Text[] {
  const lines = output
    .replaceAll('\t', '  ')
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== '');
  const heading = failedTests.length > 0 && lines.length > 0 ? [say(AUDIT.printed)] : [];
  return [...nameLines(failedTests), ...heading, ...lines.slice(-OUTPUT_LINES).map(quote)];
}

/** A command that several steps share has run once, and is told once. */
export function failedCheckItems(steps: CheckedStep[]): Item[] {
  const told = new Set<string>();
  const isNew = (key: string): boolean => !told.has(key) && !!told.add(key);
  return steps.flatMap((step) =>
    step.checks
      .filter(
        ({ check, cause, found, output }) =>
          cause !== undefined && isNew(JSON.stringify([check, cause, found, output])),
      )
      .map((report) => {
        const values = { where: placePhrase(step), check: report.check, failed: report.outcome === 'failed' };
        return { text: join([say(AUDIT.checkFailed, values), faultText(report)]), details: failureDetails(report) };
      }),
  );
}

export function eventItem({ kind, at, by, text = '', accepted = [] }: TaskEvent): Item {
  const who = by === undefined ? say(AUDIT.thePerson) : say(AUDIT.theApprover, { by });
  return {
    text: say<string>(EVENTS[kind], { at, who, text, count: accepted.length }),
    details: accepted.flatMap((finding) => [findingText(finding), ...testLines(finding)]),
  };
}

const MAX_CAUSES = 3;

/** The first causes of an audit that did not pass, for a hook's one line. */
export function causeText(findings: Finding[], steps: CheckedStep[]): Text {
  const items = [
    ...findings.map((finding) => ({ text: findingText(finding), details: testLines(finding) })),
    ...failedCheckItems(steps),
  ].slice(0, MAX_CAUSES);
  return join(items.flatMap(({ text, details = [] }) => [text, join(details.slice(0, MAX_CAUSES), ', ')]));
}
