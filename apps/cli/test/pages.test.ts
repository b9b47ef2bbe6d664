import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fromRoot, modulesIn } from '../../harness/src/paths.js';
import { COMMANDS } from '../src/table/index.js';
import { asShown, DOCS, MANUAL, PAGES, proseOf, textOf } from './pages.js';

const matchesOf = (text, pattern) => [...text.matchAll(pattern)].map(([, match]) => match);
const linksOf = (text) => matchesOf(proseOf(text).replace(/`[^`\n]*`/g, ''), /\]\(([^)\s]+)\)/g);

/** As GitHub makes them. */
const anchorsOf = (text) =>
  matchesOf(proseOf(text), /^#+ (.*)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const brokenLinksOf = (page, text) =>
  linksOf(text).filter((link) => {
    if (/^https?:/.test(link)) return false;
    const [path, anchor] = link.split('#');
    const target = path ? posix.join(posix.dirname(page), path) : page;
    return !existsSync(fromRoot(target)) || (anchor !== undefined && !anchorsOf(textOf(target)).includes(anchor));
  });

function isCommand(words) {
  const named = COMMANDS.filter(({ name }) => `${words} `.startsWith(`${name} `) || name.startsWith(`${words} `));
  const flags = matchesOf(words.split(/['"|]/)[0], / --([\w-]+)/g);
  return named.some(({ options = {} }) => flags.every((flag) => flag === 'help' || flag in options));
}

const { scripts } = JSON.parse(textOf('package.json'));

/** Commands that the text names, in a block or in passing, and that do not exist. */
const falseCommandsOf = (text) => [
  ...matchesOf(text, /`planproof ([a-z][^`]*)`/g).filter((words) => !isCommand(words.replace(/\s+/g, ' '))),
  ...matchesOf(text, /pnpm (?:-s )?harness ([a-z][\w-]*)/g).filter((name) => !modulesIn('commands').includes(name)),
  ...matchesOf(text, /\bnpm run ([\w:]+)/g).filter((name) => !(name in scripts)),
];

describe.each(PAGES)('%s', (page) => {
  it('has no broken link', () => expect(brokenLinksOf(page, textOf(page))).toEqual([]));
  it('names no command or option that does not exist', () => expect(falseCommandsOf(textOf(page))).toEqual([]));
});

it('the manual has at most 14 pages and 22,000 words', () => {
  expect(MANUAL.length).toBeLessThanOrEqual(14);
  expect(MANUAL.map(textOf).join('').match(/\S+/g).length).toBeLessThanOrEqual(22_000);
});

it('a page may leave out whole lines of an output, and change none', () => {
  const output = 'a (1)\nb\nc\n';
  for (const shown of [output, 'a (1)\n…\n', '…\nb\n…\n']) expect(asShown(output, shown)).toBe(shown);
  for (const shown of ['a (1)\n', 'a 1\n…\n', '…\nc\n…\n']) expect(asShown(output, shown)).toBe(output);
});

it('the README links each page of the docs', () => {
  const linked = linksOf(textOf('README.md')).map((link) => link.split('#')[0]);
  expect(DOCS.filter((page) => !linked.includes(page))).toEqual([]);
});

it("each of the README's figures stands on the page that it names", () => {
  const rows = [...textOf('README.md').matchAll(/^\| [^|]+\? \|([^|]+)\| \[.*\]\(([^)#]+)/gm)];
  const figuresOf = (text) => text.match(/\d(?:[\d,.]*\d)?%?/g);
  expect(rows.length).toBeGreaterThan(0);
  for (const [, result, page] of rows)
    expect(figuresOf(textOf(page))).toEqual(expect.arrayContaining(figuresOf(result)));
});

it('a missing page, heading, command or option is found', () => {
  const links = '[a](plans.md#goal) [b](plan.md) [c](plans.md#goals) [d](#files) [e](#file)';
  expect(brokenLinksOf('docs/policy.md', links)).toEqual(['plan.md', 'plans.md#goals', '#file']);
  const commands =
    '`planproof check --policy p`, `planproof prove`, `planproof check --fix`, pnpm harness fly, npm run go';
  expect(falseCommandsOf(commands)).toEqual(['prove', 'check --fix', 'fly', 'go']);
});
