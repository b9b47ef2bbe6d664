// Tests that a file's name does not give away. They too are sealed, or the work could bend them with the code.
import type { TestResult } from '@planproof/runner';
import { doctestOf, doctestsIn, EXAMPLE, withDoctests } from './doctests.js';
import { bodyOf } from './test-text.js';

/** How one kind of file holds tests beside other things. */
export interface InlineTests {
  testsIn(text: string): string;
  /** The first text's code with the second text's tests. */
  join(code: string, tests: string): string;
  /** The text in which `bodyOf` finds a test. */
  readable(text: string): string;
  bodyOf(test: TestResult, text: string): string | undefined;
}

/** Rust keeps tests in the file that they test, as items with one of these attributes. */
const RUST_TESTS = /^#\[(?:cfg\(test\)|test)\]\s*(?:#\[.*\]\s*)*(?:.*[;}][ \t\r]*$|[\s\S]*?^\}.*)/gm;
const rustTestsIn = (text: string): string => text.match(RUST_TESTS)?.join('\n') ?? '';
export const rustCodeIn = (text: string): string => text.replace(RUST_TESTS, '').trimEnd();

const examplesIn = (text: string): string =>
  text
    .split(/\n\s*\n/)
    .filter((paragraph) => EXAMPLE.test(paragraph))
    .join('\n\n');

const KINDS: [files: RegExp, kind: InlineTests][] = [
  [
    /\.rs$/,
    {
      testsIn: rustTestsIn,
      join: (code, tests) => `${rustCodeIn(code)}\n${rustTestsIn(tests)}\n`,
      readable: rustTestsIn,
      bodyOf,
    },
  ],
  [/\.py$/, { testsIn: doctestsIn, join: withDoctests, readable: String, bodyOf: doctestOf }],
  [
    /\.(?:md|rst|txt)$/,
    {
      testsIn: examplesIn,
      join: (code, tests) => (examplesIn(code) === examplesIn(tests) ? code : tests),
      readable: examplesIn,
      bodyOf: ({ file }, text) => (/\.(?:md|rst|txt)$/.test(file) && text ? `"""\n${text}\n"""` : undefined),
    },
  ],
];

export const inlineTestsOf = (path: string): InlineTests | undefined => KINDS.find(([files]) => files.test(path))?.[1];

/** Whether a file declares tests and offers nothing to other code. A runner's config can give such a file any name. */
export function holdsOnlyTests(path: string, read: () => string): boolean {
  if (!/\.(?:[cm]?[jt]sx?|py)$/.test(path)) return false;
  const text = read();
  return path.endsWith('.py')
    ? /^(?:(?:async )?def test_|class Test)/m.test(text) &&
        /\bassert/.test(text) &&
        !/(?<!^@.*fixture.*\r?\n)^(?:(?:async )?def|class) (?![Tt]est|_|setup|teardown)/m.test(text)
    : /^(?:describe|suite|it|test)[.(]/m.test(text) && !/^\s*(?:export\s|(?:module\.)?exports\b)/m.test(text);
}
