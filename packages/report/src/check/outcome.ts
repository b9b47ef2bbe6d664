import { nameOf, type Verdict, type WorkloadOutcome } from '@planproof/kernel';
import { join, quote, say } from '../language/say.js';
import { type Block, paragraph, type Text, type Tone } from '../model.js';
import { APPROVALS, CHECK, LABELS, RESULTS } from '../templates/check.js';
import { HARM_PARTS } from '../templates/harms.js';
import { nodeChart, workloadChart } from './charts.js';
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

function workloadTable(workloads: WorkloadOutcome[]): Block[] {
  if (workloads.length === 0) return [];
  const header = [LABELS.workload, LABELS.readyNow, LABELS.fewest, LABELS.floor].map((label) => say(label));
  const rows = workloads
    .slice(0, MAX_TABLE_ROWS)
    .map(({ object, readyBefore, lowestReady, floor }) => [
      quote(nameOf(object)),
      ...[readyBefore, lowestReady, floor].map((count) => say('{count}', { count })),
    ]);
  const count = workloads.length - rows.length;
  return [{ kind: 'table', header, rows }, ...(count > 0 ? [paragraph(say(CHECK.moreWorkloads, { count }))] : [])];
}

const bySlack = (workloads: WorkloadOutcome[]): WorkloadOutcome[] =>
  workloads.toSorted((a, b) => slack(a) - slack(b) || a.lowestReady - b.lowestReady);

export const nearestToFloor = (workloads: WorkloadOutcome[]): Block[] => workloadTable(bySlack(workloads));

export function outcomeBlocks({ verdict, plan, script }: CheckSubject): Block[] {
  const workloads = bySlack(verdict.workloads);
  return [
    paragraph(resultSentence(verdict, script?.unaccounted?.length), toneOf(verdict)),
    ...(verdict.result === 'Proved' ? [paragraph(approvalSentences(verdict))] : []),
    ...workloadTable(workloads),
    ...workloadChart(workloads, verdict.failures, plan.steps.length),
    ...nodeChart(plan.steps),
  ];
}
