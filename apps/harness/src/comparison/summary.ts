import { markdownTable, percent } from '../publish.js';
import type { Comparison } from './compare.js';
import type { Tally } from './tally.js';

/** The cases under one label, by outcome. */
export function countsOf(
  { counts }: Tally,
  label: string,
): { all: number; safe: number; of(outcome: Comparison['outcome']): number } {
  const under = Object.entries(counts).filter(([key]) => key.startsWith(`${label}/`));
  const of = (outcome: Comparison['outcome']): number => counts[`${label}/${outcome}`] ?? 0;
  return { all: under.reduce((sum, [, count]) => sum + count, 0), safe: of('proved-safe') + of('refused-safe'), of };
}

const namesIn = ({ counts }: Tally, group: string): string[] =>
  [
    ...new Set(Object.keys(counts).flatMap((key) => (key.startsWith(`${group}/`) ? key.split('/').slice(1, 2) : []))),
  ].sort();

export function outcomeTable(tally: Tally): string {
  const { all, safe, of } = countsOf(tally, 'all/cases');
  const moving = countsOf(tally, 'all/moving');
  const verdicts = ['Proved', 'Refuted', 'Unknown'].map((result) => countsOf(tally, `verdict/${result}`).all);
  return markdownTable(
    ['measure', 'cases'],
    [
      ['Generated', all],
      ['Proved / Refuted / Unknown', verdicts.map((count) => count.toLocaleString('en-US')).join(' / ')],
      ['Too many states for the oracle, so not compared', of('too-large')],
      ['**Proved, but a run breaks a rule or goes below `lowestReady`**', of('unsound')],
      ['Refuted with a `certain` failure', countsOf(tally, 'all/certain').all],
      ['**`certain`, but a run breaks no rule**', of('wrong-certain')],
      ['Safe in every run', safe],
      ['**Of those, Proved**', percent(of('proved-safe'), safe)],
      ['Safe, and at least one pod is created or removed', moving.safe],
      ['Of those, Proved', percent(moving.of('proved-safe'), moving.safe)],
    ],
  );
}

export function refusalTable(tally: Tally): string {
  const outcome = 'refused-safe';
  const total = countsOf(tally, 'all/cases').of(outcome);
  const causes = namesIn(tally, 'cause').map((name) => ({ name, count: countsOf(tally, `cause/${name}`).of(outcome) }));
  const rows = causes.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
  return markdownTable(
    ['why the kernel refused a safe plan', 'cases', 'share'],
    rows.map(({ name, count }) => [`\`${name}\``, count, percent(count, total)]),
  );
}

export function spreadTable(tally: Tally, group: string): string {
  return markdownTable(
    [group, 'cases', 'safe', 'safe ones Proved'],
    namesIn(tally, group).map((name) => {
      const { all, safe, of } = countsOf(tally, `${group}/${name}`);
      return [name, all, safe, percent(of('proved-safe'), safe)];
    }),
  );
}
