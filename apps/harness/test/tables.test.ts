import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { modulesIn } from '../src/paths.js';
import { markdownTable, readTable, renderTable, writeTable } from '../src/publish.js';

test.for(modulesIn('tables'))(
  'the docs show what `pnpm harness tables %s` makes',
  { timeout: 900_000 },
  async (name) => {
    const { isCurrent } = await import(`../src/tables/${name}.ts`);
    if (!isCurrent?.(readTable(name))) expect(readTable(name)).toBe(await renderTable(name));
  },
);

describe('markers', () => {
  function docsWith(pages) {
    const root = mkdtempSync(join(tmpdir(), 'tables-'));
    onTestFinished(() => rmSync(root, { recursive: true }));
    mkdirSync(join(root, 'docs'));
    for (const [path, text] of Object.entries(pages)) writeFileSync(join(root, path), text);
    return root;
  }
  const marked = (name) => `<!-- table:${name} -->\nold\n<!-- /table -->\n`;

  test('a write replaces one table and nothing else', () => {
    const root = docsWith({ 'docs/a.md': `# A\n${marked('one')}text\n${marked('two')}` });
    writeTable('one', markdownTable(['x', 'y'], [['a|b $&', 1234]]), root);
    expect(readFileSync(join(root, 'docs/a.md'), 'utf8')).toBe(
      `# A\n<!-- table:one -->\n\n| x | y |\n| --- | --- |\n| a\\|b $& | 1,234 |\n\n<!-- /table -->\ntext\n${marked('two')}`,
    );
    expect(readTable('two', root)).toBe('old');
  });

  test.for([
    ['missing', { 'README.md': marked('two') }, 'exactly one page'],
    ['in two pages', { 'README.md': marked('one'), 'docs/a.md': marked('one') }, 'exactly one page'],
    ['left open', { 'README.md': `<!-- table:one -->\n${marked('two')}` }, 'has no <!-- /table -->'],
  ])('a marker that is %s is an error', ([, pages, message]) => {
    expect(() => readTable('one', docsWith(pages))).toThrow(message);
  });
});
