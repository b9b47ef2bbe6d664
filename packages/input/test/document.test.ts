import { expect, it } from 'vitest';
import { parseDocuments } from '../src/index.js';

const read = (text) => parseDocuments(text, 'all.yaml', 'kubernetes');

it.each([
  ['a bracket under its key', 'pod:\n  args: [\n    "a", # why\n    "b",\n  ]\n  last: 1\n', ['a', 'b'], 6],
  ['items under their key', 'pod:\r\n  args: [\r\n  a,\r\nb]\r\n  last: 1\r\n', ['a', 'b'], 5],
  ['a brace under its key', 'pod:\n  args: {\n    a: b\n  }\n  last: 1\n', { a: 'b' }, 5],
  ['quoted text that goes on under its key', 'pod:\n  args: "a\n  b"\n  last: 1\n', 'a b', 4],
])('reads %s as kubectl does, and keeps the lines', async (_, text, args, line) => {
  const documents = await read(`${text}---\n${text}`);
  expect(documents.map(({ value }) => value)).toEqual([0, 1].map(() => ({ pod: { args, last: 1 } })));
  expect(await documents[1].lineOf(['pod', 'last'])).toBe(2 * line + 1);
});

it('still names the line after a bracket that is never closed', async () => {
  await expect(read('pod:\n  args: [a\n  image: b\n  name: c\n')).rejects.toThrow(/all.yaml:3: this is not valid YAML/);
});
