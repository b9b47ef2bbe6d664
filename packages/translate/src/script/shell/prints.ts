// What common programs print, in the forms with which scripts pick names out of a list. Any other form is opaque.
import { COLUMNS, GIVEN, isOpaque, OPAQUE } from '../opaque.js';

const asText = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');

/** The lines of a text in which no opaque part can hide a line break. */
export function linesOf(text: string): string[] | undefined {
  if (isOpaque(text.replaceAll(COLUMNS, '')) || (text !== '' && !text.endsWith('\n'))) return undefined;
  return text.split('\n').slice(0, -1);
}

/** A filter whose arguments, joined by line breaks, have this form. */
const filter =
  (form: RegExp, edit: (lines: string[], ...groups: (string | undefined)[]) => string[] | undefined) =>
  (args: string[], input: string): string => {
    const [match, lines] = [form.exec(args.join('\n')), linesOf(input)];
    const result = match && lines && !args.some(isOpaque) ? edit(lines, ...match.slice(1)) : undefined;
    return result ? asText(result) : OPAQUE;
  };

/** A field that is whole before any opaque text begins. */
function fieldOf(fields: string[], position: string | undefined): string {
  const upTo = fields.slice(0, Number(position));
  return upTo.some(isOpaque) ? COLUMNS : (upTo[Number(position) - 1] ?? '');
}

export const head = filter(/^-(?:n\n?)?([1-9]\d*)$/, (lines, count) => lines.slice(0, Number(count)));

export const tail = filter(/^-(?:n\n?(\+)?)?([1-9]\d*)$/, (lines, from, count) =>
  lines.slice(from ? Number(count) - 1 : -Number(count)),
);

export const cut = filter(/^-d\n?([ -~])\n-f\n?([1-9])$/, (lines, delimiter = '', position) =>
  lines.map((line) =>
    line.includes(delimiter) ? fieldOf(line.split(delimiter), position) : isOpaque(line) ? COLUMNS : line,
  ),
);

export const awk = filter(
  /^(?:-F\n?(\/)\n)? *(NR *(?:>|!=) *1)? *\{ *print +\$([1-9]) *;? *\} *$/,
  (lines, delimiter, skips, position) =>
    lines
      .slice(skips ? 1 : 0)
      .map((line) => fieldOf(delimiter ? line.split(delimiter) : line.split(/[ \t]+/).filter(Boolean), position)),
);

export const sed = filter(/^(?:1d|s([|#])(\^?[\w./-]+)\1\1)$/, (lines, _, pattern) => {
  if (pattern === undefined) return lines.slice(1);
  return lines.some(isOpaque) ? undefined : lines.map((line) => line.replace(new RegExp(pattern), ''));
});

const grepLines = filter(/^(-v\n)?(\^?[\w./][\w./-]*\$?)$/, (lines, not, pattern = '') =>
  lines.some(isOpaque) ? undefined : lines.filter((line) => new RegExp(pattern).test(line) === (not === undefined)),
);

export function grep(args: string[], input: string): string {
  const counts = args.length === 2 && /^-[iv]*c[iv]*$/.test(args[0] ?? '') && /^[^-\0][^\0]*$/.test(args[1] ?? '');
  return counts ? `${GIVEN}\n` : grepLines(args, input);
}

export function tr([from, to, ...more]: string[], input: string): string {
  const characterOf = (arg = ''): string | undefined =>
    /^([ ,\n]|\\n)$/.test(arg) ? arg.replace('\\n', '\n') : undefined;
  const [old, next] = [characterOf(from), characterOf(to)];
  return old && next && more.length === 0 && !isOpaque(input) ? input.replaceAll(old, next) : OPAQUE;
}

/** Shells differ on options and backslashes. */
export const echo = (args: string[]): string =>
  /^[-\0]/.test(args[0] ?? '') || args.some((arg) => arg.includes('\\')) ? OPAQUE : `${args.join(' ')}\n`;

export function printf([format, ...values]: string[]): string {
  if (values.length === 0) return OPAQUE;
  if (format === '%s') return values.join('');
  return format === '%s\\n' ? asText(values) : OPAQUE;
}

export function seq(args: string[]): string {
  if (![1, 2].includes(args.length) || !args.every((arg) => /^(0|[1-9]\d{0,3})$/.test(arg))) return OPAQUE;
  const [first, last] = [Number(args.at(-2) ?? 1), Number(args.at(-1))];
  // BSD's seq counts down, and GNU's prints nothing.
  return first > last ? OPAQUE : asText(Array.from({ length: last - first + 1 }, (_, index) => `${first + index}`));
}

function plainPath(args: string[]): string | undefined {
  const [path = '', ...more] = args[0] === '--' ? args.slice(1) : args;
  return more.length === 0 && !/^-|^$|\/$|\/\/|\0/.test(path) ? path : undefined;
}

export function dirname(args: string[]): string {
  const path = plainPath(args);
  if (path === undefined) return OPAQUE;
  return `${path.includes('/') ? path.slice(0, path.lastIndexOf('/')) || '/' : '.'}\n`;
}

export const basename = (args: string[]): string => `${plainPath(args)?.split('/').at(-1) ?? OPAQUE}\n`;
