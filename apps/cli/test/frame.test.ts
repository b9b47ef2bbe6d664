import { describe, expect, it } from 'vitest';
import { reportFailure } from '../src/frame/failure.js';
import { parse } from '../src/frame/parse.js';
import { COMMANDS } from '../src/table/index.js';
import { planproof } from './cli.js';

describe('parsing', () => {
  const command = {
    name: 'try',
    summary: 'Try',
    examples: [],
    args: [{ name: 'PLAN' }, { name: 'MODE', optional: true, choices: ['fast'] }],
    options: {
      key: { value: 'FILE', required: true },
      output: { value: 'FILE', short: 'o' },
      check: { value: 'CMD', many: true },
      format: { choices: ['text', 'json'] },
      force: {},
    },
  };

  const parseCall = (spec, words) => parse(['try', ...words], { all: [spec] }, {}).call;

  it('reads each kind of option', () => {
    expect(parseCall(command, '- --key=k -o - --check a --check b --format JSON --force'.split(' '))).toEqual({
      args: ['-'],
      options: { key: 'k', output: '-', check: ['a', 'b'], format: 'json', force: true },
    });
    expect(parseCall(command, ['p', '--key', 'k']).options).toEqual({ key: 'k', check: [], force: false });
  });

  it.each([
    ['--key k', "missing required argument 'PLAN'"],
    ['p', "option '--key <FILE>' not specified"],
    ['p --key', "'--key <FILE>' argument missing"],
    ['p --key=', 'needs a value'],
    ['p --key --force', 'needs a value'],
    ['p --key k --key k', 'is given twice'],
    ['p --key k --force=no', "unknown option '--force=no'"],
    ['p --key k --format xml', 'Use one of: text, json.'],
    ['p --key k --forse', 'Did you mean --force?'],
    ['p slow --key k', "'slow' is invalid for argument 'MODE'"],
    ['p fast x --key k', 'too many arguments'],
    ['- --key -', 'only one file can come from standard input'],
  ])('refuses %s', (line, message) => {
    expect(() => parseCall(command, line.split(' '))).toThrow(message);
  });
});

describe('help', () => {
  it.each(COMMANDS.map(({ name }) => name))('lists %s and shows its examples', async (name) => {
    expect((await planproof([])).stdout).toContain(`\n  ${name} `);
    const { code, stdout } = await planproof([...name.split(' '), '--help']);
    expect(code).toBe(0);
    expect(stdout.split('Examples:')[1]).toContain(`planproof ${name}`);
    expect((await planproof(['help', ...name.split(' ')])).stdout).toBe(stdout);
  });

  it('prints the version', async () => {
    expect((await planproof(['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  });
});

describe('errors', () => {
  it('suggests the command that was meant, on stderr', async () => {
    const { code, stdout, stderr } = await planproof(['completoin']);
    expect({ code, stdout }).toEqual({ code: 64, stdout: '' });
    expect(stderr).toContain("error: unknown command 'completoin'\n  (Did you mean completion?)");
    expect((await planproof(['drain'])).stderr).toContain('Did you mean propose drain?');
    expect(await planproof(['request'])).toMatchObject({ code: 64, stderr: expect.stringContaining('request amend') });
  });

  it.each([
    [{}, false],
    [{ PLANPROOF_DEBUG: '1' }, true],
  ])('exits 70 for a bug, with a stack only on request (%j)', (env, hasStack) => {
    let printed = '';
    const write = (text) => {
      printed += text;
    };
    expect(reportFailure(new TypeError('oops'), { env, stderr: { write } })).toBe(70);
    expect(printed.includes('    at ')).toBe(hasStack);
  });
});
