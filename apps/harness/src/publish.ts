import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from './paths.js';

type Cell = string | number;

export function markdownTable(header: string[], rows: Cell[][]): string {
  const line = (cells: Cell[]): string => `| ${cells.map(cellText).join(' | ')} |`;
  return [line(header), line(header.map(() => '---')), ...rows.map(line)].join('\n');
}

const cellText = (cell: Cell): string =>
  typeof cell === 'number' ? cell.toLocaleString('en-US') : cell.replaceAll('|', '\\|');

export const percent = (part: number, whole: number): string =>
  whole === 0 ? '-' : `${((100 * part) / whole).toFixed(1)}%`;

/** The text of a deterministic table, from its module in tables/. */
export async function renderTable(name: string): Promise<string> {
  const table: { render(): string | Promise<string> } = await import(`./tables/${name}.ts`);
  return (await table.render()).trim();
}

/** What the docs show between `<!-- table:NAME -->` and `<!-- /table -->`. */
export function readTable(name: string, root = fromRoot('')): string {
  return locate(name, root).table.trim();
}

export function writeTable(name: string, markdown: string, root = fromRoot('')): void {
  const { page, before, after } = locate(name, root);
  writeFileSync(page, `${before}\n\n${markdown.trim()}\n\n${after}`);
}

function locate(name: string, root: string): { page: string; before: string; table: string; after: string } {
  const opening = `<!-- table:${name} -->`;
  const [page, ...others] = pagesIn(root).filter((path) => readFileSync(path, 'utf8').includes(opening));
  if (page === undefined || others.length > 0) throw new Error(`${opening} must be in exactly one page of the docs`);
  const text = readFileSync(page, 'utf8');
  const start = text.indexOf(opening) + opening.length;
  const end = text.indexOf('<!-- /table -->', start);
  if (end < 0 || text.slice(start, end).includes('<!-- table:'))
    throw new Error(`${page}: ${opening} has no <!-- /table -->`);
  return { page, before: text.slice(0, start), table: text.slice(start, end), after: text.slice(end) };
}

function pagesIn(root: string): string[] {
  const docs = join(root, 'docs');
  const pages = existsSync(docs) ? readdirSync(docs, { recursive: true, encoding: 'utf8' }) : [];
  return [join(root, 'README.md'), join(root, 'CONTRIBUTING.md'), ...pages.map((page) => join(docs, page))].filter(
    (path) => path.endsWith('.md') && existsSync(path),
  );
}
