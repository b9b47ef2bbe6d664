import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fromRoot } from '../../harness/src/paths.js';

export const textOf = (path) => readFileSync(fromRoot(path), 'utf8');

/** The text of each fenced block of a page whose language matches, such as `sh|console`. */
export const blocksOf = (path, language) =>
  [...textOf(path).matchAll(new RegExp(`^ *\`\`\`(?:${language})\\n(.*?)^ *\`\`\``, 'gms'))].map(([, text]) => text);

/** `shown`, if it is the output with `…` for lines that it leaves out. Otherwise the output, for the diff. */
export function asShown(output, shown) {
  const parts = shown.split(/^…\n/m).map((part) => part.replace(/[^\w\s]/g, '\\$&'));
  return new RegExp(`^${parts.join('(?:.*\n)+')}$`).test(output) ? shown : output;
}

const pagesIn = (folder) =>
  readdirSync(fromRoot(folder), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `${folder}/${name}`);
const readmesIn = (folder) => readdirSync(fromRoot(folder)).map((name) => `${folder}/${name}/README.md`);

export const DOCS = pagesIn('docs');
export const MANUAL = DOCS.filter((page) => !page.startsWith('docs/results/'));
export const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...DOCS,
  ...pagesIn('apps/skill/planproof'),
  ...['packages', 'apps'].flatMap(readmesIn).filter((path) => existsSync(fromRoot(path))),
];
