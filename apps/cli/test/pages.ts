import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fromRoot } from '../../harness/src/paths.js';

export const textOf = (path) => readFileSync(fromRoot(path), 'utf8');

export const proseOf = (text) => text.replace(/^ *```.*?^ *```/gms, '');

/** The text of each fenced block of a page whose language matches, such as `sh|console`. */
export const blocksOf = (path, language) =>
  [...textOf(path).matchAll(new RegExp(`^ *\`\`\`(?:${language})\\n(.*?)^ *\`\`\``, 'gms'))].map(([, text]) => text);

/** `shown`, if it is the output with `…` for lines that it leaves out. Otherwise the output, for the diff. */
export function asShown(output, shown) {
  const parts = shown.split(/^…\n/m).map((part) => part.replace(/[^\w\s]/g, '\\$&'));
  return new RegExp(`^${parts.join('(?:.*\n)+')}$`).test(output) ? shown : output;
}

const PROGRAM = /^(planproof(-skill)?|kubectl|helm|argocd|flux|npm|pnpm) /;

/** What a page tells its reader to type: each line of a shell block, and each command in its text and tables. */
export function commandsOf(path) {
  const blocks = blocksOf(path, 'sh').filter((block) => !block.startsWith('#!'));
  const inline = [...proseOf(textOf(path)).matchAll(/`([^`]+)`/g)].map(([, code]) => code.replaceAll('\\|', '|'));
  return [
    ...blocks.flatMap((block) => block.trim().split('\n')).map((line) => line.replace(/ +#.*/, '')),
    // Such as `kubectl drain`, which only names a command.
    ...inline.filter((code) => PROGRAM.test(code) && !/^(kubectl|helm)( [a-z]+)+$/.test(code)),
  ];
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
