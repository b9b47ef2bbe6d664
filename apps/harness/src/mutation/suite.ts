// What the kernel's tests get in place of vitest during a mutation run: the same `expect`, and a plain list of tests.
export { expect } from 'vitest';

export interface Test {
  name: string;
  run: () => void;
}

export const tests: Test[] = [];
const titles: string[] = [];

type Declare = (title: string, body: () => void) => void;
type Each = (rows: unknown[]) => (title: string, body: (...values: unknown[]) => void) => void;

/** As in vitest, `each` spreads a row over the arguments, and `for` gives it whole. */
function withEach(declare: Declare): Declare & { each: Each; for: Each } {
  const withRows =
    (valuesOf: (row: unknown) => unknown[]): Each =>
    (rows) =>
    (title, body) => {
      for (const [index, row] of rows.entries()) declare(`${title} #${index}`, () => body(...valuesOf(row)));
    };
  return Object.assign(declare, { each: withRows((row) => [row].flat()), for: withRows((row) => [row]) });
}

export const describe = withEach((title, body) => {
  titles.push(title);
  body();
  titles.pop();
});

export const it = withEach((title, run) => {
  tests.push({ name: [...titles, title].join(' > '), run });
});
export const test = it;
