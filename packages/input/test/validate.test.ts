import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { InputError, LIMITS, load, parseDocument, validate } from '../src/index.js';

const schema = z.strictObject({
  name: z.string().optional(),
  tags: z.array(z.string()).default([]),
  scope: z.array(z.string()).default(['*']),
  limits: z.strictObject({ maxWait: z.int().min(1).optional() }).prefault({}),
  steps: z
    .array(
      z.discriminatedUnion('op', [
        z.strictObject({ op: z.literal('drain'), node: z.string(), force: z.boolean().optional() }),
        z.strictObject({ op: z.literal('set-count'), count: z.int(), done: z.literal(true).optional() }),
      ]),
    )
    .optional(),
  ready: z.union([z.int(), z.literal('majority')]).optional(),
  args: z.union([z.string(), z.array(z.string())]).optional(),
});
const read = async (text) => validate(schema, await parseDocument(text, 'f.yaml'));
const refusal = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => (error instanceof InputError ? error.message : error),
  );

describe('loosely typed files', () => {
  it.each([
    ['letter case', 'Steps: [{OP: Drain, Node: N1}]', { steps: [{ op: 'drain', node: 'N1' }] }],
    [
      'separators',
      'limits: {max_wait: 3}\nsteps: [{op: setCount, count: 1}]',
      { limits: { maxWait: 3 }, steps: [{ op: 'set-count', count: 1 }] },
    ],
    ['a quoted number', 'limits: {maxWait: "4"}', { limits: { maxWait: 4 } }],
    ['yes', 'steps: [{op: drain, node: a, force: Yes}]', { steps: [{ op: 'drain', node: 'a', force: true }] }],
    ['no', 'steps: [{op: drain, node: no, force: no}]', { steps: [{ op: 'drain', node: 'no', force: false }] }],
    [
      'yes for a literal',
      'steps: [{op: set-count, count: 1, done: yes}]',
      { steps: [{ op: 'set-count', count: 1, done: true }] },
    ],
    ['numbers for text, as typed', 'tags: [007, 1.10, 1e3, True]', { tags: ['007', '1.10', '1e3', 'True'] }],
    ['a JSON integer for text', '{"name": 12}', { name: '12' }],
    ['a number in a union', 'args: [-n, 4]', { args: ['-n', '4'] }],
    ['a quoted number where a word fits too', 'ready: "2"', { ready: 2 }],
    ['a word where a number fits too', 'ready: Majority', { ready: 'majority' }],
    ['an empty file', '# nothing\n', {}],
    ['blank keys', 'tags:\nlimits:\nname:\n', {}],
    ['document marks and CRLF', '---\r\nname: a\r\n---\r\n', { name: 'a' }],
    ['JSON with a trailing comma and tabs', '{\n\t"name": "a",\n}', { name: 'a' }],
    ['colons in JSON strings', '{"name": "a\\":{b"}', { name: 'a":{b' }],
    [
      'anchors and merges',
      'steps:\n- &a {op: drain, node: 01}\n- {<<: *a, force: true}',
      {
        steps: [
          { op: 'drain', node: '01' },
          { op: 'drain', node: '01', force: true },
        ],
      },
    ],
  ])('%s', async (_, text, clean) => {
    expect(await read(text)).toStrictEqual(schema.parse(clean));
  });
});

describe('refusals', () => {
  it.each([
    ['ready: "010"', 'f.yaml:1: ready'],
    ['name: a\nname: b', 'f.yaml:2: the key "name" is there twice'],
    ['{"limits": {"maxWait": 1,\n"maxWait": 2}}', 'f.yaml:2: the key "maxWait" is there twice'],
    ['{"name": "a",\n"n\\u0061me": "b"}', 'f.yaml:2: the key'],
    ['name: a\nName: b', 'f.yaml:2: the key "name" is there twice, once as "Name"'],
    ['NAME:\nName: b', 'f.yaml:2: the key "name" is there twice'],
    ['name: a\ntags: [a\nscope: b', 'f.yaml:3: this is not valid YAML or JSON'],
    ['```yaml\nname: a\n```', 'Remove the ``` lines'],
    ['limits:\n\tmaxWait: 1', 'Indent with spaces'],
    ['name:\u00a0a\ntags: []', 'no-break space'],
    ['// why\n{\n"name": "a"}', 'Start a comment with #'],
    ['scope: [*/cart]', 'Put quotes around a value that starts with *'],
    ['steps:\n- op: drain\n  nod: a', 'f.yaml:3: unknown key "nod" in steps[1]\n  Did you mean "node"?'],
    ['{"steps": [\n{"op": "drian"}]}', 'f.yaml:2: steps[1].op cannot be "drian"\n  Did you mean "drain"?'],
    ['steps:\n- op: explode', 'Use one of: drain, set-count.'],
    ['Steps:\n\n- op: drain', 'f.yaml:3: steps[1].node is missing'],
    ['name: a\nscope:', 'f.yaml:2: scope must be a list, but it is empty\n  Write [] for none'],
    ['limits: {maxWait: "010"}', 'must be a number, but it is "010"'],
    ['limits: {maxWait: "1.000"}', 'must be a number'],
    ['limits: {maxWait: 0}', 'limits.maxWait must be at least 1'],
    ['{"name": "\u007f\u0085\uffff\ud800",\n"tag": []}', 'f.yaml:2: unknown key "tag"'],
    [`{"name"\n: "a", "${'k'.repeat(2000)}": 1}`, 'f.yaml:2: unknown key'],
    ['{"name": 1.10}', 'Put quotes around it.'],
    ['args: {a: b}', 'args must be text or a list'],
    ['name: a\n---\nname: b', 'f.yaml:3: a second document starts here'],
    ['__proto__: {name: a}', 'unknown key "__proto__"'],
    ['"a\\e[2Jb\\u202e": 1', 'unknown key "a\\u001b[2Jb\\u{202e}"'],
  ])('%j', async (text, message) => {
    expect(await refusal(read(text))).toContain(message);
  });

  it('does not also call a misspelt key missing', async () => {
    expect(await refusal(read('steps: [{op: drain, nod: a}]'))).not.toContain('missing');
  });
});

describe('limits', () => {
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
  const levels = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);

  it('accepts nesting up to the limit', async () => {
    expect((await parseDocument(nested(LIMITS.depth), 'f')).value).toHaveLength(1);
  });

  it.each([
    ['one level more', nested(LIMITS.depth + 1), 'nests deeper'],
    ['a million levels', nested(1e6), 'nests deeper'],
    ['an alias that contains itself', 'a: &a [*a]', 'nests deeper'],
    ['aliases that multiply', ['a0: &a0 1', ...levels].join('\n'), 'more than the limit'],
    ['an alias of a long text', `a: &a ${'x'.repeat(2 ** 20)}\nb: [${Array(70).fill('*a')}]`, 'expands past'],
  ])('refuses %s', async (_, text, message) => {
    expect(await refusal(parseDocument(text, 'f'))).toContain(message);
  });

  it('stops reading at the size limit', async () => {
    const stdin = Readable.from(Array(65).fill(Buffer.alloc(2 ** 20)));
    expect(await refusal(load(schema, '-', { stdin }))).toContain('(stdin): the file is larger than the limit');
  });
});

describe('files', () => {
  const cwd = mkdtempSync(join(process.env.PLANPROOF_HOME ? join(process.env.PLANPROOF_HOME, '..') : tmpdir(), 'in-'));
  const text = '\ufeffname: café\r\n';

  it.each([
    ['UTF-8', Buffer.from(text)],
    ['UTF-16LE', Buffer.from(text, 'utf16le')],
    ['UTF-16BE', Buffer.from(text, 'utf16le').swap16()],
  ])('reads %s with a byte order mark', async (_, bytes) => {
    writeFileSync(join(cwd, 'f'), bytes);
    expect((await load(schema, 'f', { cwd })).name).toBe('café');
  });

  it('names a file that is missing, and a folder', async () => {
    expect(await refusal(load(schema, 'gone', { cwd }))).toContain('gone: there is no such file');
    expect(await refusal(load(schema, '.', { cwd }))).toContain('this is a folder');
  });
});
