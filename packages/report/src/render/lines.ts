// Blocks as the lines of a terminal.
import type { Item, PlainBlock, Span, Text, Tone } from '../model.js';
import { escapeQuoted } from './escape.js';

export type Paint = (line: string, tone: Tone | undefined) => string;

const spanText = ({ kind, text }: Span): string =>
  kind === 'quoted' ? `"${escapeQuoted(text)}"` : kind === 'code' ? `\`${text}\`` : text;

export const plainText = (text: Text): string => text.map(spanText).join('');

/** Breaks only between the template's own words, so that quoted text never starts a line outside its quotes. */
export function wrap(text: Text, width: number): string[] {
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

export function blockLines(block: PlainBlock, width: number, paint: Paint = (line) => line): string[] {
  const hang = (lead: string, text: Text, tone?: Tone): string[] =>
    wrap(text, width - lead.length).map((line, index) => (index ? ' '.repeat(lead.length) : lead) + paint(line, tone));
  const markOf = ({ label }: Item): string => (label === undefined ? '-' : `${label}.`);
  switch (block.kind) {
    case 'paragraph':
      return hang('  ', block.text, block.tone);
    case 'list': {
      const markWidth = block.items.reduce((most, item) => Math.max(most, markOf(item).length), 0);
      return block.items.flatMap((item) => [
        ...hang(`  ${markOf(item).padStart(markWidth)} `, item.text, item.tone),
        ...(item.details ?? []).flatMap((detail) => hang(' '.repeat(markWidth + 3), detail)),
      ]);
    }
    case 'table':
      return tableLines([block.header, ...block.rows]);
    case 'figure':
      return [];
  }
}
