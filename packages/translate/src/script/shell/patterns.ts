// Patterns, as in `case`, `[[ == ]]` and `${name#pattern}` (bash manual, 3.5.8.1).
import type { LiteralPart, Word, WordPart } from 'unbash';
import { isOpaque } from '../opaque.js';

/** More would let a pattern take long. */
const MAX_STARS = 3;
const MAX_LENGTH = 256;

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** The parser gives no parts for plain text. */
export const literalOf = ({ pos, end, text, value }: Omit<LiteralPart, 'type'>): LiteralPart => ({
  type: 'Literal',
  pos,
  end,
  text,
  value,
});

function sourceOf(part: WordPart, value: string): string | undefined {
  if (part.type === 'Glob') {
    if (part.kind !== 'bracket') return part.kind === 'star' ? '.*' : '.';
    return /^\[(0-9|a-z|A-Z|\w)+\]$/.test(part.text) ? part.text : undefined;
  }
  const mayBePattern = /[*?[\\(]/.test(part.type === 'Literal' ? part.text : value) && !part.type.endsWith('Quoted');
  return mayBePattern || isOpaque(value) ? undefined : escaped(value);
}

/** A test of whole texts. Its answer is undefined if only a run would tell. */
export function patternOf(word: Word, textOf: (part: WordPart) => string): (text: string) => boolean | undefined {
  const parts = word.parts ?? [literalOf(word)];
  const sources = parts.map((part) => sourceOf(part, textOf(part)));
  if (word.text === '*') return () => true;
  const isPlain = !sources.includes(undefined) && !word.text.startsWith('~');
  const pattern =
    isPlain && sources.filter((source) => source === '.*').length <= MAX_STARS
      ? new RegExp(`^${sources.join('')}$`, 'su')
      : undefined;
  return (text) => (isOpaque(text) || text.length > MAX_LENGTH ? undefined : pattern?.test(text));
}

/** `[[ text =~ expression ]]`, for the regular expressions that mean the same to POSIX and to JavaScript. */
export function matchesExpression(expression: string, text: string): boolean | undefined {
  const isPlain =
    expression.length <= 40 && /^\^?(([\w#/:,=.-]|\[\^?(0-9|a-z|A-Z|[\w.])+-?\])[*+?]?)+\$?$/.test(expression);
  const isSmall = expression.split(/[*+?]/).length <= MAX_STARS + 1 && text.length <= MAX_LENGTH / 2;
  return isPlain && isSmall && /^[ -~]*$/.test(text) ? new RegExp(expression).test(text) : undefined;
}
