import { foldingList } from '../folding.js';
import { say } from '../language/say.js';
import { asAdvice, type Block, list, paragraph, type Report, type Section } from '../model.js';
import { CHECK, HEADINGS, VERDICTS } from '../templates/check.js';
import { failureItems, unknownItems } from './findings.js';
import { goalList } from './goal.js';
import { harmBlocks } from './harms.js';
import { outcomeBlocks } from './outcome.js';
import { clusterLine } from './phrases.js';
import { procedure } from './procedure.js';
import { checksDone, notChecked } from './scope.js';
import { scriptCautions } from './script.js';
import type { CheckSubject } from './subject.js';

function caution(subject: CheckSubject): Section {
  const { result, harms } = subject.verdict;
  const tone = result === 'Refuted' ? 'bad' : 'unsure';
  const order =
    result === 'Proved' ? [] : [paragraph(say(result === 'Refuted' ? CHECK.doNotRun : CHECK.settleFirst), tone)];
  const { grave, lesser } = harmBlocks(harms, subject.plan.goal);
  const findings = foldingList((room) => [...failureItems(subject, room), ...unknownItems(subject, room)]);
  const blocks = [...order, grave, asAdvice(findings), ...list(scriptCautions(subject)).map(asAdvice), lesser];
  return { heading: say(HEADINGS.caution), tone, blocks };
}

function goalBlocks({ plan: { goal, rationale }, script }: CheckSubject): Block[] {
  return [
    ...(script ? [paragraph(say(CHECK.derivedGoal))] : []),
    goalList(goal),
    ...(rationale?.trim() ? [paragraph(say(CHECK.rationale, { rationale: rationale.trim() }))] : []),
  ];
}

type SectionName = 'caution' | 'result' | 'goal' | 'checksDone' | 'notChecked' | 'procedure' | 'rollback';

/** In the order of the page. */
export function checkSections(subject: CheckSubject): Record<SectionName, Section> {
  const { plan, script } = subject;
  const rollback = plan.rollback?.length ? procedure(plan.rollback) : paragraph(say(CHECK.noRollback));
  return {
    caution: caution(subject),
    result: { heading: say(HEADINGS.result), blocks: outcomeBlocks(subject) },
    goal: { heading: say(HEADINGS.goal), blocks: goalBlocks(subject) },
    checksDone: { heading: say(HEADINGS.checksDone), blocks: checksDone(subject) },
    notChecked: { heading: say(HEADINGS.notChecked), blocks: notChecked(subject) },
    procedure: { heading: say(HEADINGS.procedure), blocks: [procedure(plan.steps, script?.lines)] },
    rollback: { heading: say(HEADINGS.rollback), blocks: [rollback] },
  };
}

export function checkHead(subject: CheckSubject): Omit<Report, 'sections'> {
  const { name, ticket } = subject.plan.metadata;
  const result = say(VERDICTS[subject.verdict.result]);
  return {
    title: ticket ? say(HEADINGS.titleWithTicket, { name, ticket, result }) : say(HEADINGS.title, { name, result }),
    subtitle: clusterLine(subject),
  };
}

/** The report of `planproof check`. */
export const checkReport = (subject: CheckSubject): Report => ({
  ...checkHead(subject),
  sections: Object.values(checkSections(subject)),
});
