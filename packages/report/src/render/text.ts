import type { Block, Item, Report, Span, Text, Tone } from '../model.js';
import { escapeQuoted } from './escape.js';

export interface TextOptions {
  color?: boolean | undefined;
  /** Wrap lines at this column. Without it each sentence stays on one line, where grep finds it. */
  width?: number | undefined;
}

const BOLD = 1;
const TONE_COLORS: Record<Tone, number> = { bad: 31, good: 32, unsure: 33 };

const spanText = ({ kind, text }: Span): string =>
  kind === 'quoted' ? `"${escapeQuoted(text)}"` : kind === 'code' ? `\`${text}\`` : text;

export const plainText = (text: Text): string => text.map(spanText).join('');

/** Breaks only between the template's own words, so that quoted text never starts a line outside its quotes. */
function wrap(text: Text, width: number): string[] {
  const pieces = text.map((span) => (span.kind === 'words' ? span.text.replaceAll(' ', '\n') : spanText(span)));
  const lines: string[] = [];
  for (const word of pieces.join('').split('\n')) {
    const line = lines.at(-1);
    if (line !== undefined && line.length + word.length < width) lines[lines.length - 1] = `${line} ${word}`;
    else lines.push(word);
  }
  return lines;
}

function tableLines(rows: Text[][]): string[] {
  const cells = rows.map((row) => row.map(plainText));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  return cells.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')}`.trimEnd());
}

export function renderText(
  { title, subtitle, sections }: Report,
  { color, width = Infinity }: TextOptions = {},
): string {
  const paint = (line: string, tone: Tone | undefined, ...more: number[]): string => {
    const codes = tone ? [...more, TONE_COLORS[tone]] : more;
    return color && codes.length > 0 ? `\x1b[${codes.join(';')}m${line}\x1b[0m` : line;
  };
  const hang = (lead: string, text: Text, tone?: Tone): string[] =>
    wrap(text, width - lead.length).map((line, index) => (index ? ' '.repeat(lead.length) : lead) + paint(line, tone));

  const listLines = (items: Item[]): string[] => {
    const markOf = ({ label }: Item): string => (label === undefined ? '-' : `${label}.`);
    const markWidth = items.reduce((most, item) => Math.max(most, markOf(item).length), 0);
    return items.flatMap((item) => [
      ...hang(`  ${markOf(item).padStart(markWidth)} `, item.text, item.tone),
      ...(item.details ?? []).flatMap((detail) => hang(' '.repeat(markWidth + 3), detail)),
    ]);
  };
  const blockLines = (block: Block): string[] => {
    switch (block.kind) {
      case 'paragraph':
        return hang('  ', block.text, block.tone);
      case 'list':
        return listLines(block.items);
      case 'table':
        return tableLines([block.header, ...block.rows]);
      case 'figure':
        return [];
    }
  };

  const body = sections
    .filter(({ blocks }) => blocks.some(({ kind }) => kind !== 'figure'))
    .map(({ heading, tone, blocks }) =>
      [paint(plainText(heading), tone, BOLD), ...blocks.flatMap(blockLines)].join('\n'),
    );
  const head = [paint(plainText(title), undefined, BOLD), ...(subtitle ? hang('', subtitle) : [])].join('\n');
  return `${[head, ...body].join('\n\n')}\n`;
}
