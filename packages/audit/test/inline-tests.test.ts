import { describe, expect, it } from 'vitest';
import { differInCommentsOnly } from '../src/table/comments.js';
import { doctestsIn, withDoctests } from '../src/table/doctests.js';
import { holdsOnlyTests, inlineTestsOf } from '../src/table/inline-tests.js';

describe('doctests', () => {
  const example = (result: number): string => `"""\n        >>> A().f()\n        ${result}\n        """\n        `;
  const source = (docstring: string, result: number): string =>
    `def f(): pass\nclass A:\n    def f(\n        self, a: str = ":",\n    ) -> int:  # why\n        ${docstring}return ${result}\n`;

  it.each([example(1), '"""Words."""\n        ', ''])('go to the same method of other code, which has %j', (old) => {
    expect(withDoctests(source(old, 1), source(example(2), 2))).toBe(source(example(2), 1));
  });

  it('are not other docstrings, or other strings', () => {
    expect(doctestsIn(source('"""Words."""\n        ', 1))).toBe('');
    expect(doctestsIn('x = """\ndef f():\n    \'\'\'\n    >>> 1\n    \'\'\'\n"""\n')).toBe('');
  });

  it('in a manual come with their file, but only where they differ', () => {
    const join = inlineTestsOf('README.rst')?.join;
    expect(join?.('Old\n\n>>> f()\n1', 'New\n\n>>> f()\n2')).toBe('New\n\n>>> f()\n2');
    expect(join?.('Old\n\n>>> f()\n1', 'New\n\n>>> f()\n1')).toBe('Old\n\n>>> f()\n1');
  });
});

it.each([
  ['a.unit.js', "it('a', () => {});", true],
  ['a.js', "export const a = 1;\nit('a', () => {});", false],
  ['check_a.py', '@pytest.fixture\ndef db():\n    pass\ndef test_a(db):\n    assert db', true],
  ['db.py', 'def connect():\n    pass\ndef test_connection():\n    assert connect()', false],
])('%s holds only tests, or not', (path, text, expected) => {
  expect(holdsOnlyTests(path, () => text)).toBe(expected);
});

it.each([
  ['a.js', 'a();\nb();\n', '// one\na(); /* two */\n\nb(); // three\n', true],
  ['a.py', 'a()\n', 'a()  # one\n\n# two\n', true],
  ['a.py', 'a // 2\n', 'a // 3\n', false],
  ['a.py', 'if a:\n  b()\nc()\n', 'if a:\n  b()\n  c()\n', false],
  ['a.js', 'a(`\n// one\n`)', 'a(`\n// two\n`)', false],
  ['a.js', 'a(`x\ny`)', 'a(`x\n\ny`)', false],
  ['a.js', 'a();', '/** @type {A} */\na();', false],
  ['a.md', '# One', '# Two', false],
])('%s from %j to %j changes only comments: %s', (path, before, after, expected) => {
  expect(differInCommentsOnly(path, before, after)).toBe(expected);
});
