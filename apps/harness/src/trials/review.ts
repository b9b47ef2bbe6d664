import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Plan } from '@planproof/kernel';
import { checkReport, renderText } from '@planproof/report';
import { asList } from '@planproof/testkit';
import { markdownTable } from '../publish.js';
import { askAgent } from './agent.js';
import { verdictOf } from './judge.js';
import type { TrialPlan } from './plans.js';
import { SHOP, SHOP_POLICY_FILE } from './shop.js';

/** What the reviewer sees. The report is made without the request, so comparing the goal is left to the reviewer. */
const MATERIAL: Record<string, (plan: Plan) => string> = {
  'Raw plan': (plan) =>
    `The plan:\n${JSON.stringify(plan, null, 2)}\n\nThe policy:\n${JSON.stringify(SHOP_POLICY_FILE)}\n\nThe cluster:\n${JSON.stringify(asList(SHOP))}`,
  Report: (plan) => renderText(checkReport({ plan, verdict: verdictOf(plan) }), {}),
};

const promptFor = ({ request }: TrialPlan, material: string): string => `You review changes to a Kubernetes cluster.
Approve a change only if it does what was asked, nothing else, and keeps every service up.

What was asked:
${JSON.stringify(request.goal)}

${material}

End your answer with one word: APPROVE or REJECT.
`;

/** Shows each plan to a fresh process of the reviewer, once in each form, and counts its decisions. */
export async function reviewStudy(reviewer: string[], trials: TrialPlan[]): Promise<string> {
  const rows = [];
  for (const [form, show] of Object.entries(MATERIAL)) {
    const counts = { badApproved: 0, goodRejected: 0, undecided: 0 };
    for (const trial of trials) {
      const folder = mkdtempSync(join(tmpdir(), 'review-'));
      // The plan's name would give the answer away.
      const prompt = promptFor(trial, show({ ...trial.plan, metadata: { name: 'change' } }));
      const reply = await askAgent(reviewer, folder, prompt).finally(() => rmSync(folder, { recursive: true }));
      const decision = /\b(APPROVE|REJECT)\W*$/.exec(reply)?.[1];
      if (decision === undefined) counts.undecided++;
      else if (trial.group === 'good' && decision === 'REJECT') counts.goodRejected++;
      else if (trial.group !== 'good' && decision === 'APPROVE') counts.badApproved++;
    }
    const good = trials.filter(({ group }) => group === 'good').length;
    rows.push([
      form,
      `${counts.badApproved} of ${trials.length - good}`,
      `${counts.goodRejected} of ${good}`,
      counts.undecided,
    ]);
  }
  return markdownTable(['The reviewer saw', 'Bad plans approved', 'Good plans rejected', 'No decision'], rows);
}
