import type { Report, Tone } from '../model.js';
import { blockLines, plainText, wrap } from './lines.js';
import { pageOf } from './page.js';

export interface TextOptions {
  color?: boolean | undefined;
  /** Wrap lines at this column. Without it each sentence stays on one line, where grep finds it. */
  width?: number | undefined;
}

const BOLD = 1;
const TONE_COLORS: Record<Tone, number> = { bad: 31, good: 32, unsure: 33 };

export function renderText(report: Report, { color, width = Infinity }: TextOptions = {}): string {
  const paint = (line: string, tone: Tone | undefined, ...more: number[]): string => {
    const codes = tone ? [...more, TONE_COLORS[tone]] : more;
    return color && codes.length > 0 ? `\x1b[${codes.join(';')}m${line}\x1b[0m` : line;
  };
  const { title, subtitle, sections, footer } = pageOf(report, width);
  const head = [paint(plainText(title), undefined, BOLD), ...(subtitle ? wrap(subtitle, width) : [])];
  const body = sections.flatMap(({ heading, tone, parts }) => {
    const lines = parts.flatMap(({ blocks }) => blocks).flatMap((block) => blockLines(block, width, paint));
    return lines.length > 0 ? [[paint(plainText(heading), tone, BOLD), ...lines]] : [];
  });
  const foot = footer ? [wrap(footer, width)] : [];
  return `${[head, ...body, ...foot].map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
