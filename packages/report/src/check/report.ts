import { say } from '../language/say.js';
import { type Block, list, paragraph, type Report, type Section } from '../model.js';
import { CHECK, HEADINGS, VERDICTS } from '../templates/check.js';
import { failureItems, unknownItems } from './findings.js';
import { goalSentences } from './goal.js';
import { harmItems } from './harms.js';
import { outcomeBlocks } from './outcome.js';
import { clusterLine } from './phrases.js';
import { stepItems } from './procedure.js';
import { checksDone, notChecked } from './scope.js';
import { scriptCautions } from './script.js';
import type { CheckSubject } from './subject.js';

function caution(subject: CheckSubject): Section[] {
  const { result } = subject.verdict;
  const tone = result === 'Refuted' ? 'bad' : 'unsure';
  const order =
    result === 'Proved' ? [] : [paragraph(say(result === 'Refuted' ? CHECK.doNotRun : CHECK.settleFirst), tone)];
  const blocks = [
    ...order,
    ...list([...failureItems(subject), ...unknownItems(subject), ...scriptCautions(subject), ...harmItems(subject)]),
  ];
  return blocks.length === 0 ? [] : [{ heading: say(HEADINGS.caution), tone, blocks }];
}

function goalBlocks({ plan: { goal, rationale }, script }: CheckSubject): Block[] {
  return [
    ...(script ? [paragraph(say(CHECK.derivedGoal))] : []),
    ...list(goalSentences(goal)),
    ...(rationale?.trim() ? [paragraph(say(CHECK.rationale, { rationale: rationale.trim() }))] : []),
  ];
}

/** The report of `planproof check`. */
export function checkReport(subject: CheckSubject): Report {
  const { plan, verdict, script } = subject;
  const { name, ticket } = plan.metadata;
  const result = say(VERDICTS[verdict.result]);
  const rollback = plan.rollback?.length ? list(stepItems(plan.rollback)) : [paragraph(say(CHECK.noRollback))];
  return {
    title: ticket ? say(HEADINGS.titleWithTicket, { name, ticket, result }) : say(HEADINGS.title, { name, result }),
    subtitle: clusterLine(subject),
    sections: [
      ...caution(subject),
      { heading: say(HEADINGS.goal), blocks: goalBlocks(subject) },
      { heading: say(HEADINGS.result), blocks: outcomeBlocks(subject) },
      { heading: say(HEADINGS.checksDone), blocks: checksDone(subject) },
      { heading: say(HEADINGS.notChecked), blocks: notChecked(subject) },
      { heading: say(HEADINGS.procedure), blocks: list(stepItems(plan.steps, script?.lines)) },
      { heading: say(HEADINGS.rollback), blocks: rollback },
    ],
  };
}
