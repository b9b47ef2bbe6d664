import type { AuditResult, CheckReport, Outcome, RunResult, Status, StepReport } from '@planproof/audit';
import { keyword } from '../check/phrases.js';
import { someNames } from '../language/names.js';
import { join, say } from '../language/say.js';
import {
  asAdvice,
  type Block,
  type Item,
  list,
  paragraph,
  type Report,
  type Section,
  type Text,
  type Tone,
} from '../model.js';
import {
  ACTIVATION,
  AUDIT,
  AUDIT_HEADINGS,
  AUDIT_LIMITS,
  AUDIT_RESULTS,
  AUDIT_VERDICTS,
  OUTCOMES,
  STATES,
} from '../templates/audit.js';
import { HEADINGS } from '../templates/check.js';
import { eventItem, failedCheckItems, findingItem, placePhrase } from './findings.js';
import { stepGraph } from './graph.js';
import { evidenceBlocks, workBlocks, workLimits } from './work.js';

const TONES: Record<RunResult['result'], Tone> = { Passed: 'good', Failed: 'bad', Unknown: 'unsure' };
const STEP_TONES: Partial<Record<Outcome, Tone>> = { failed: 'bad', unknown: 'unsure' };

/** A section, or none if it would be empty. */
export const section = (heading: string, blocks: Block[], tone?: Tone): Section[] =>
  blocks.length === 0 ? [] : [{ heading: say(heading), tone, blocks }];

const failedBefore = ({ failedBefore: count }: CheckReport): Text =>
  count > 0 ? say(AUDIT.failedBefore, { count }) : [];

function checkLine(report: CheckReport): Text {
  const values = { check: report.check, outcome: say(OUTCOMES[report.outcome]) };
  const line =
    report.of === undefined ? say(AUDIT.checkLine, values) : say(AUDIT.outputLine, { ...values, of: report.of });
  const { passesInARow: count } = report;
  return join([line, failedBefore(report), count ? say(AUDIT.passesInARow, { count }) : []]);
}

function stepItem(step: StepReport, withChecks = true): Item {
  const values = { where: placePhrase(step), outcome: say(OUTCOMES[step.outcome]), title: step.title };
  return {
    text: step.title ? say(AUDIT.stepLine, values) : say(AUDIT.untitledStepLine, values),
    tone: STEP_TONES[step.outcome],
    details: withChecks ? step.checks.map(checkLine) : [],
  };
}

function caution({ result, findings, steps }: RunResult, hasBase: boolean, more: Text[] = []): Section[] {
  const items = [...findings.map((finding) => findingItem(finding, hasBase)), ...failedCheckItems(steps), ...more];
  const tone = result === 'Failed' ? 'bad' : 'unsure';
  const order = items.length > 0 && result !== 'Passed' ? [asAdvice(paragraph(say(AUDIT.settleFirst), tone))] : [];
  return section(HEADINGS.caution, [...order, ...list(items)], tone);
}

function notChecked({ result, workspace, base, work }: AuditResult): Text[] {
  if (!workspace || result !== 'Passed') return [];
  const { leftOut, changedInputs, unmatched, isolated } = workspace;
  return [
    say(AUDIT_LIMITS.question),
    ...workLimits(work),
    ...(leftOut.length > 0 ? [say(AUDIT_LIMITS.leftOut, { count: leftOut.length, paths: someNames(leftOut) })] : []),
    ...(changedInputs.length > 0 && !work
      ? [say(AUDIT_LIMITS.changedInputs, { paths: someNames(changedInputs) })]
      : []),
    ...(unmatched.length > 0 ? [say(ACTIVATION.unmatched, { paths: someNames(unmatched) })] : []),
    ...(base !== undefined ? [say(AUDIT_LIMITS.stateless)] : isolated ? [] : [say(AUDIT_LIMITS.notIsolated)]),
  ];
}

/** A plan of one step is only its checks, and CAUTION has told of those that failed. */
function checkBlocks(steps: StepReport[]): Block[] {
  if (steps.length !== 1) return [...stepGraph(steps), ...list(steps.map((step) => stepItem(step)))];
  return list(steps.flatMap(({ checks }) => checks.filter(({ cause }) => !cause).map(checkLine)));
}

export interface OutputOptions {
  /** What a check printed can hold secrets, so a report that is to be published leaves it out. */
  withOutput?: boolean | undefined;
}

function published<Result extends RunResult>(run: Result, { withOutput = true }: OutputOptions): [Result, Text[]] {
  if (withOutput || !run.steps.some(({ checks }) => checks.some(({ output }) => output))) return [run, []];
  const steps = run.steps.map((step) => ({ ...step, checks: step.checks.map(({ output, ...check }) => check) }));
  return [{ ...run, steps }, [say(AUDIT.noOutput)]];
}

/** The report of `planproof audit`. */
export function auditReport(whole: AuditResult, options: OutputOptions = {}): Report {
  const [audit, notes] = published(whole, options);
  const { task, steps, work, base, review, passedAtStart = [] } = audit;
  const result = say(AUDIT_VERDICTS[audit.result]);
  const provesNothing = !work && audit.result === 'Passed' && passedAtStart.every(({ passed }) => passed);
  if (provesNothing) notes.push(say(AUDIT.allPassedAtStart));
  if (review && !review.accepted) notes.push(say(AUDIT.review, review));
  const requirements = audit.requirements
    .filter(({ description }, _, all) => all.length > 1 || description !== task)
    .map(({ id, description, priority, outcome }) =>
      say(AUDIT.requirement, { id, description, priority: keyword(priority), outcome: say(OUTCOMES[outcome]) }),
    );
  const outcome = [
    asAdvice(paragraph(say(AUDIT_RESULTS[audit.result]), TONES[audit.result])),
    ...(work ? workBlocks(work) : []),
    ...(base === undefined ? [] : [paragraph(say(AUDIT.fromBase, { base }))]),
  ];
  const history = [...(review?.accepted ? [say(AUDIT.accepted, review)] : []), ...audit.events.map(eventItem)];
  return {
    title:
      task === undefined ? say(AUDIT_HEADINGS.auditOfNothing, { result }) : say(AUDIT_HEADINGS.audit, { task, result }),
    sections: [
      ...section(AUDIT_HEADINGS.evidence, evidenceBlocks(audit), 'good'),
      ...caution(audit, base !== undefined, notes),
      ...section(HEADINGS.result, outcome),
      ...section(AUDIT_HEADINGS.request, list(requirements)),
      ...section(HEADINGS.checksDone, checkBlocks(steps)),
      ...section(AUDIT_HEADINGS.history, list(history)),
      ...section(HEADINGS.notChecked, list(notChecked(audit))),
    ],
  };
}

export function runReport(whole: RunResult, options: OutputOptions = {}): Report {
  const [run, notes] = published(whole, options);
  return {
    title: say(AUDIT_HEADINGS.run, { result: say(AUDIT_VERDICTS[run.result]) }),
    sections: [
      ...caution(run, false, notes),
      ...section(AUDIT_HEADINGS.steps, list(run.steps.map((step) => stepItem(step)))),
      ...section(AUDIT_HEADINGS.history, list(run.events.map(eventItem))),
      ...section(AUDIT_HEADINGS.next, run.result === 'Passed' ? [paragraph(say(AUDIT.onlyAudit))] : []),
    ],
  };
}

export function statusReport({ state, task, why, findings, steps, events }: Status): Report {
  const tone = state === 'complete' ? 'good' : state === 'untrusted' ? 'bad' : 'unsure';
  const causes = [...findings.map((finding) => findingItem(finding)), ...failedCheckItems(steps)];
  const cause = state === 'incomplete' && causes.length === 0 && why ? say(AUDIT.cause, { why }) : [];
  return {
    title: task === undefined ? say(AUDIT_HEADINGS.statusOfNothing) : say(AUDIT_HEADINGS.status, { task }),
    sections: [
      ...section(HEADINGS.caution, list(causes), 'bad'),
      ...section(HEADINGS.result, [paragraph(join([say(STATES[state]), cause]), tone)]),
      ...section(
        AUDIT_HEADINGS.steps,
        steps.length > 1 ? [...stepGraph(steps), ...list(steps.map((step) => stepItem(step, false)))] : [],
      ),
      ...section(AUDIT_HEADINGS.history, list(events.map(eventItem))),
    ],
  };
}
