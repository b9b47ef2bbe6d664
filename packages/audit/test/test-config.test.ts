import { describe, expect, it } from 'vitest';
import { withoutIdleSections } from '../src/baseline/test-config.js';

const PYTEST = '[pytest]\naddopts = -x\n';
const TOX_INI = `[tox]\nenvlist = py3\n${PYTEST}[testenv:lint]\ndeps = ruff[all]\n`;
const reaching = (...tools: string[]) => ({ tools, words: tools });

describe('tox.ini', () => {
  it('counts without the sections of tox where pytest runs alone', () => {
    expect(withoutIdleSections('tox.ini', TOX_INI, reaching('python3', '-m', 'pytest'))).toBe(PYTEST);
  });

  it.each([
    ['tox', reaching('pytest', 'tox')],
    ['a script', reaching('pytest', 'python3', 'ci.py')],
    ['a module', reaching('python3', '-m', 'ci')],
    ['Make', { tools: ['pytest', 'make'] }],
  ])('counts whole where a check runs %s', (_, reached) => {
    expect(withoutIdleSections('tox.ini', TOX_INI, reached)).toBe(TOX_INI);
  });

  it.each(['\n', '\r', '\f', '\u2028', '\n  '])('keeps a section that follows %j', (lineEnd) => {
    expect(withoutIdleSections('tox.ini', `[testenv]\n${lineEnd}${PYTEST}`, reaching('pytest'))).toBe(PYTEST);
  });

  it('keeps what follows a line that only starts like a header', () => {
    const text = `${PYTEST}[testenv] x\ntestpaths = none\n`;
    expect(withoutIdleSections('tox.ini', text, reaching('pytest'))).toBe(text);
  });

  it('leaves other files whole', () => {
    expect(withoutIdleSections('pytest.ini', TOX_INI, reaching('pytest'))).toBe(TOX_INI);
  });
});
