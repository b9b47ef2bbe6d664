import { nameOf, type Verdict, type WorkloadOutcome } from '@planproof/kernel';
import { atMost } from '../folding.js';
import { join, quote, say } from '../language/say.js';
import { asAdvice, type Block, folding, omitting, paragraph, type Text, type Tone } from '../model.js';
import { APPROVALS, CHECK, LABELS, RESULTS } from '../templates/check.js';
import { HARM_PARTS } from '../templates/harms.js';
import { dips, nodeChart, workloadChart } from './charts.js';
import { keywords } from './phrases.js';
import type { CheckSubject } from './subject.js';

const MAX_TABLE_ROWS = 6;

/** Only a plan that does no harm is green. */
const toneOf = ({ result, harms }: Verdict): Tone =>
  result === 'Refuted' ? 'bad' : result === 'Proved' && !harms ? 'good' : 'unsure';

function resultSentence({ result, failures, unknowns, harms }: Verdict, unreadLines = 0): Text {
  if (result === 'Proved') return join([say(RESULTS.Proved), harms ? say(HARM_PARTS.inResult) : []]);
  if (result === 'Unknown') return say(RESULTS.Unknown, { count: unknowns.length + unreadLines });
  const rules = [...new Set(failures.map(({ rule }) => rule))];
  const certain = rules.every((rule) => failures.some((failure) => failure.rule === rule && failure.certain));
  return say(RESULTS.Refuted, { certain, count: rules.length, rules: keywords(rules) });
}

function approvalSentences({ approval }: Verdict): Text {
  const [first, ...others] = approval.map((reason) => say(APPROVALS[reason]));
  if (!first) return say(CHECK.noApproval);
  return join([say(CHECK.approval, { reason: first }), ...others.map((reason) => say(CHECK.approvalAlso, { reason }))]);
}

const slack = ({ lowestReady, floor, readyBefore }: WorkloadOutcome): number =>
  lowestReady - Math.min(floor, readyBefore);

const bySlack = (workloads: WorkloadOutcome[]): WorkloadOutcome[] =>
  workloads.toSorted((a, b) => slack(a) - slack(b) || a.lowestReady - b.lowestReady);

/** The workloads that lose ready pods come first, from the nearest to its minimum. */
export function workloadTable(all: WorkloadOutcome[]): Block {
  const workloads = bySlack(all).sort((a, b) => Number(dips(b)) - Number(dips(a)));
  const header = [LABELS.workload, LABELS.readyNow, LABELS.fewest, LABELS.floor].map((label) => say(label));
  return folding((room) => {
    const rows = workloads
      .slice(0, atMost(MAX_TABLE_ROWS, room.items))
      .map(({ object, readyBefore, lowestReady, floor }) => [
        quote(nameOf(object)),
        ...[readyBefore, lowestReady, floor].map((count) => say('{count}', { count })),
      ]);
    const count = workloads.length - rows.length;
    const more = count > 0 ? [paragraph(omitting(say(CHECK.moreWorkloads, { count })))] : [];
    return rows.length === 0 ? [] : [{ kind: 'table', header, rows }, ...more];
  });
}

export function outcomeBlocks({ verdict, plan, script }: CheckSubject): Block[] {
  return [
    paragraph(resultSentence(verdict, script?.unaccounted?.length), toneOf(verdict)),
    ...(verdict.result === 'Proved' ? [asAdvice(paragraph(approvalSentences(verdict)))] : []),
    workloadTable(verdict.workloads),
    ...workloadChart(bySlack(verdict.workloads), verdict.failures, plan.steps.length),
    ...nodeChart(plan.steps),
  ];
}
