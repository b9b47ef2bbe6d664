import type { Item, PlainBlock, Report, Span, Text, Tone } from '../model.js';
import { FOLDING } from '../templates/folding.js';
import { escapeHtml, escapeQuoted } from './escape.js';
import { plainText } from './lines.js';
import { type Page, type Part, pageOf } from './page.js';
import { STYLE } from './style.js';

function spanHtml({ kind, text }: Span): string {
  if (kind === 'quoted') return `<q>${escapeHtml(escapeQuoted(text))}</q>`;
  return kind === 'code' ? `<code>${escapeHtml(text)}</code>` : escapeHtml(text);
}

export const inlineHtml = (text: Text): string => text.map(spanHtml).join('');

const toned = (tone: Tone | undefined): string => (tone ? ` class="${tone}"` : '');

function itemHtml({ label, text, tone, details = [] }: Item): string {
  const lines = [
    `<p${toned(tone)}>${inlineHtml(text)}</p>`,
    ...details.map((it) => `<p class="detail">${inlineHtml(it)}</p>`),
  ];
  return `<li><span class="mark">${label === undefined ? '•' : `${escapeHtml(label)}.`}</span><div>${lines.join('')}</div></li>`;
}

const rowHtml = (cells: Text[], tag: string): string =>
  `<tr>${cells.map((cell) => `<${tag}>${inlineHtml(cell)}</${tag}>`).join('')}</tr>`;

function blockHtml(block: PlainBlock): string {
  switch (block.kind) {
    case 'paragraph':
      return `<p${toned(block.tone)}>${inlineHtml(block.text)}</p>`;
    case 'list':
      return `<ul>\n${block.items.map(itemHtml).join('\n')}\n</ul>`;
    case 'table':
      return `<table>\n${[rowHtml(block.header, 'th'), ...block.rows.map((row) => rowHtml(row, 'td'))].join('\n')}\n</table>`;
    case 'figure':
      return `<figure><figcaption>${inlineHtml(block.caption)}</figcaption>\n${block.draw()}</figure>`;
  }
}

function partHtml({ blocks, whole }: Part): string {
  const shown = blocks.map(blockHtml).join('\n');
  if (!whole) return shown;
  return `${shown}\n<details><summary>${FOLDING.whole}</summary>\n${whole().map(blockHtml).join('\n')}</details>`;
}

const sectionHtml = ({ heading, tone, parts }: Page['sections'][number]): string =>
  `<section${toned(tone)}>\n<h2>${inlineHtml(heading)}</h2>\n${parts.map(partHtml).join('\n')}\n</section>`;

/** One file with no script, which its own policy forbids to load anything. */
export function renderHtml(report: Report): string {
  const { title, subtitle, sections } = pageOf(report);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(plainText(title))}</title>
<style>${STYLE}</style>
</head>
<body>
<h1>${inlineHtml(title)}</h1>${subtitle ? `\n<p>${inlineHtml(subtitle)}</p>` : ''}
${sections.map(sectionHtml).join('\n')}
</body>
</html>
`;
}
