import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededDice } from '../generator/dice.js';
import { markdownTable } from '../publish.js';
import { askAgent } from '../trials/agent.js';
import type { StudyCase } from './cases.js';
import { type Form, packetOf } from './material.js';

/** A reviewer sees one form only: a report on one change would tell them about the cluster of the next. */
interface Reviewer {
  folder: string;
  form: Form;
  cases: StudyCase[];
}

export const reviewersOf = (root: string, cases: StudyCase[], perForm: number): Reviewer[] =>
  Array.from({ length: 2 * perForm }, (_, index) => ({
    folder: join(root, `reviewer-${index + 1}`),
    form: index % 2 === 0 ? 'raw' : 'report',
    cases: seededDice(index).shuffled(cases),
  }));

const answersIn = (folder: string): string => join(folder, 'answers.txt');
export const hasAnswered = ({ folder }: Reviewer): boolean => existsSync(answersIn(folder));

/** Writes the questions unless they are there, and puts them to the agent if one is given. */
export async function ask(reviewer: Reviewer, agent: string[]): Promise<void> {
  const { folder, form, cases } = reviewer;
  const questions = join(folder, 'questions.md');
  mkdirSync(folder, { recursive: true });
  if (!existsSync(questions)) writeFileSync(questions, await packetOf(form, cases));
  if (agent.length > 0 && !hasAnswered(reviewer))
    writeFileSync(answersIn(folder), await askAgent(agent, folder, readFileSync(questions, 'utf8')));
}

function decisionsOf({ folder, form, cases }: Reviewer) {
  const lines = readFileSync(answersIn(folder), 'utf8').matchAll(/^\W*(?:Change )?(\d+)\W+(APPROVE|REJECT)\b(.*)/gim);
  const byNumber = new Map([...lines].map(([, number, word, reason]) => [Number(number), { word, reason }]));
  return cases.map((studied, index) => {
    const { word, reason = '' } = byNumber.get(index + 1) ?? {};
    const decision = word?.toUpperCase();
    const kind = 'plan' in studied ? 'Plans' : 'Manifest changes';
    return { ...studied, kind, form, decision, reason, isWrong: decision === (studied.isBad ? 'APPROVE' : 'REJECT') };
  });
}

const SEEN = { raw: 'The change and the cluster', report: 'The report' };

export function score(reviewers: Reviewer[]): { table: string; mistakes: string[] } {
  const decisions = reviewers.flatMap(decisionsOf);
  const rows = [...new Set(decisions.map(({ kind }) => kind))].sort().flatMap((kind) =>
    Object.entries(SEEN).map(([form, seen]) => {
      const own = decisions.filter((one) => one.kind === kind && one.form === form);
      const wrong = (isBad: boolean): string => {
        const labelled = own.filter((one) => one.isBad === isBad);
        return `${labelled.filter(({ isWrong }) => isWrong).length} of ${labelled.length}`;
      };
      return [kind, seen, wrong(true), wrong(false), own.filter(({ decision }) => !decision).length];
    }),
  );
  return {
    table: markdownTable(
      ['Changes', 'The reviewer saw', 'Bad ones approved', 'Good ones rejected', 'No decision'],
      rows,
    ),
    mistakes: decisions
      .filter(({ isWrong }) => isWrong)
      .map(({ name, form, decision, reason }) => `${name}, ${form}: ${decision}${reason}`),
  };
}
