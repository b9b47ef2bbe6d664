// Why each mutant that no test kills cannot prove a plan that the kernel rightly refuses.
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import type { MutantResult } from '@stryker-mutator/api/core';
import { fromRoot } from '../paths.js';

export const SOURCES = 'packages/kernel/src/';
export const LABELS_FILE = 'fixtures/mutation/survivors.json';

export const LABELS = {
  same: 'No verdict changes: it alters a guard for the types, an unused default, or a check that a later one repeats',
  stricter: 'It makes a bound or a check more cautious',
  report: 'It changes only `certain`, or the facts and order of a verdict with the same result',
  effort: 'It changes which sound proof is tried, when a workload sleeps, or the count of work',
};
export type Label = keyof typeof LABELS;

/** By file, then by the line's text, then by the change. An edit of the line thus asks for a new look. */
type Labels = Record<string, Record<string, Record<string, Label>>>;

export type Survivor = { file: string; line: string; change: string; label: Label | undefined };

export function labelled(survivors: MutantResult[]): Survivor[] {
  const labels: Labels = JSON.parse(readFileSync(fromRoot(LABELS_FILE), 'utf8'));
  return survivors.map(({ fileName, location: { start, end }, replacement = '' }) => {
    const text = readFileSync(fileName, 'utf8').split('\n')[start.line - 1] ?? '';
    const original = text.slice(start.column - 1, end.line === start.line ? end.column - 1 : undefined);
    const [file, line] = [relative(fromRoot(SOURCES), fileName), text.trim()];
    const change = `${original} → ${replacement.replace(/\s+/g, ' ')}`;
    return { file, line, change, label: labels[file]?.[line]?.[change] };
  });
}
