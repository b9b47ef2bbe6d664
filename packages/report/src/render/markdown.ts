import type { Item, PlainBlock, Report, Span, Text } from '../model.js';
import { escapeQuoted } from './escape.js';
import { pageOf } from './page.js';

// Nothing inside a code span is markup, a link or a mention. Only a backtick ends one, and a bar ends a table cell.
const codeSpan = (text: string): string => `\`${text.replaceAll('`', '\\u{60}').replaceAll('|', '\\u{7c}') || ' '}\``;

const spanMarkdown = ({ kind, text }: Span): string =>
  kind === 'words' ? text : codeSpan(kind === 'quoted' ? escapeQuoted(text) : text);

const inline = (text: Text): string => text.map(spanMarkdown).join('');

const tableRow = (cells: string[]): string => `| ${cells.join(' | ')} |`;

function itemMarkdown({ label, text, details = [] }: Item): string {
  const lead = label === undefined ? '- ' : `- **${label}.** `;
  return [lead + inline(text), ...details.map((detail) => `  - ${inline(detail)}`)].join('\n');
}

function blockMarkdown(block: PlainBlock): string[] {
  switch (block.kind) {
    case 'paragraph':
      return [block.tone ? `**${inline(block.text)}**` : inline(block.text)];
    case 'list':
      return [block.items.map(itemMarkdown).join('\n')];
    case 'table': {
      const rows = [
        block.header.map(inline),
        block.header.map(() => '---'),
        ...block.rows.map((row) => row.map(inline)),
      ];
      return [rows.map(tableRow).join('\n')];
    }
    case 'figure':
      return [];
  }
}

export function renderMarkdown(report: Report): string {
  const { title, subtitle, sections, footer } = pageOf(report);
  const body = sections.flatMap(({ heading, parts }) => {
    const shown = parts.flatMap(({ blocks }) => blocks).flatMap(blockMarkdown);
    return shown.length > 0 ? [`## ${inline(heading)}`, ...shown] : [];
  });
  const optional = (text: Text | undefined): string[] => (text ? [inline(text)] : []);
  return `${[`# ${inline(title)}`, ...optional(subtitle), ...body, ...optional(footer)].join('\n\n')}\n`;
}
