// Word expansion, in bash's order: braces, then variables and substitutions, then splitting (bash manual, 3.5).
import type { HereDoc, Word, WordPart } from 'unbash';
import { isOpaque, OPAQUE } from '../opaque.js';
import { Unaccounted } from '../unaccounted.js';
import { evaluate } from './arithmetic.js';
import { type Expander, withoutLastBreaks } from './expander.js';
import { parameterValues, simpleValues, type WordReader } from './parameters.js';
import { literalOf } from './patterns.js';

const MAX_RANGE = 10_000;

function alternativesOf(braces: string): string[] {
  const [, first, last] = /^\{(\d{1,9})\.\.(\d{1,9})\}$/.exec(braces) ?? [];
  if (first !== undefined && last !== undefined && Math.abs(Number(last) - Number(first)) < MAX_RANGE) {
    const [from, to] = [Number(first), Number(last)];
    const width = /^0\d/.test(first) || /^0\d/.test(last) ? Math.max(first.length, last.length) : 0;
    const step = Math.sign(to - from);
    return Array.from({ length: Math.abs(to - from) + 1 }, (_, index) => `${from + index * step}`.padStart(width, '0'));
  }
  if (/^\{[\w./:-]+(,[\w./:-]+)+\}$/.test(braces)) return braces.slice(1, -1).split(',');
  throw new Unaccounted('script-syntax', braces);
}

function withoutBraces(parts: readonly WordPart[], shell: Expander): WordPart[][] {
  let words: WordPart[][] = [[]];
  for (const [index, part] of parts.entries()) {
    if (part.type !== 'BraceExpansion') {
      for (const word of words) word.push(part);
      continue;
    }
    shell.needBash(part.text);
    // `$a{1,2}` reads the variables a1 and a2.
    if (parts[index - 1]?.type === 'SimpleExpansion') throw new Unaccounted('script-syntax', part.text);
    const values = alternativesOf(part.text);
    shell.spend(words.length * values.length * parts.length);
    words = words.flatMap((word) => values.map((value): WordPart[] => [...word, { ...part, type: 'Literal', value }]));
  }
  return words;
}

export const readerOf = (shell: Expander): WordReader => ({
  ofWord: (word) => textOf(word, shell),
  ofPart: (part) => textOfParts([part], shell),
});

/** One value, or with `$@` and `${name[@]}` any number. */
function valuesOf(part: WordPart, shell: Expander): readonly string[] {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
      return [part.value];
    case 'AnsiCQuoted':
      shell.needBash(part.text);
      return [/^\$'([^\\]|\\[nt])*'$/.test(part.text) ? part.value : OPAQUE];
    case 'SimpleExpansion':
      return simpleValues(part.text.slice(1), shell);
    case 'ParameterExpansion':
      return parameterValues(part, shell, readerOf(shell));
    case 'CommandExpansion':
      return [withoutLastBreaks(shell.capture(part.script))];
    case 'ArithmeticExpansion':
      if (!part.text.startsWith('$((')) break;
      return [evaluate(part.expression, shell)];
    case 'Glob':
      if (/[$`]/.test(part.text)) break;
      return [OPAQUE];
    case 'DoubleQuoted':
      return joined(part.parts.map((child) => valuesOf(child, shell)));
  }
  throw new Unaccounted('script-syntax', part.text);
}

/** In `"a${list[@]}b"` the first element joins `a`, and the last joins `b`. */
function joined(lists: (readonly string[])[]): readonly string[] {
  if (lists.length === 1) return lists[0] ?? [];
  if (lists.some((list) => list.length === 0)) return [OPAQUE];
  const fields = [''];
  for (const list of lists) {
    for (const [index, value] of list.entries()) fields.push(index === 0 ? `${fields.pop()}${value}` : value);
  }
  return fields;
}

function split(parts: WordPart[], shell: Expander): string[] {
  const [characters = OPAQUE] = shell.path.variables.get('IFS');
  if (isOpaque(characters)) throw new Unaccounted('script-value', '$IFS');
  const separators = new RegExp(`[${characters}]+`);
  const fields: string[] = [];
  let open = false;
  const append = (text: string): void => {
    shell.spend(1 + text.length / 64);
    fields.push(open ? `${fields.pop()}${text}` : text);
    open = true;
  };
  for (const part of parts) {
    if (part.type === 'Literal' && part.value === '') continue;
    const isQuoted = !['SimpleExpansion', 'ParameterExpansion', 'CommandExpansion'].includes(part.type);
    const values = valuesOf(part, shell);
    // Quotes in a default keep it from being split.
    const isPartlyQuoted = part.type === 'ParameterExpansion' && part.text.includes('"');
    for (const [index, value] of (isPartlyQuoted ? [OPAQUE] : values).entries()) {
      for (const [position, piece] of (isQuoted ? [value] : value.split(separators)).entries()) {
        if (index > 0 || position > 0) open = false;
        if (isQuoted) append(piece);
        else if (piece !== '') append(/[*?[\\]/.test(piece) ? OPAQUE : piece);
      }
    }
  }
  return fields;
}

function partsOf(word: Word): readonly WordPart[] {
  // Bash joins continued lines before it looks for the end of a variable's name, or for braces.
  if (/(\$\w*|\{[^}\s]*)\\\n(?!$)/.test(word.text)) throw new Unaccounted('script-syntax', word.text);
  const parts = word.parts ?? [literalOf(word)];
  // A tilde is a home folder. The star of kubectl's own `set image *=IMAGE` matches no file.
  return parts.map((part, index) => {
    if (part.type === 'Literal' && /(^|[=:])~/.test(part.text)) return { ...part, value: OPAQUE };
    return part.type === 'Glob' && index === 0 && word.text.startsWith('*=') ? { ...part, type: 'Literal' } : part;
  });
}

/** The arguments that a word becomes. */
export function fieldsOf(word: Word, shell: Expander): string[] {
  if (/^[\w./:=@,-]+$/.test(word.text)) return [word.text];
  return withoutBraces(partsOf(word), shell).flatMap((parts) => split(parts, shell));
}

function textOfParts(parts: readonly WordPart[], shell: Expander): string {
  const texts = parts.map((part) => {
    const [value = '', ...others] = valuesOf(part, shell);
    return others.length > 0 ? OPAQUE : value;
  });
  shell.spend(texts.reduce((units, text) => units + text.length / 64, 1));
  return texts.join('');
}

/** A word where the shell does not split: the right side of an assignment. */
export const textOf = (word: Word, shell: Expander): string => textOfParts(partsOf(word), shell);

/** The text of a here-document. */
export function documentOf({ body, delimiter, operator }: HereDoc, shell: Expander): string {
  const untabbed = (text: string): string => (operator === '<<-' ? text.replace(/\n\t+/g, '\n') : text);
  const parts = body.parts ?? [literalOf({ pos: body.pos, end: body.end, text: body.text, value: body.text })];
  const texts = parts.map((part, index) => {
    if (part.type !== 'Literal') return textOfParts([part], shell);
    const text = index === 0 ? untabbed(`\n${part.text}`).slice(1) : untabbed(part.text);
    if (delimiter?.quoted) return text;
    return text.includes('\\\n') ? OPAQUE : text.replace(/\\([$`\\])/g, '$1');
  });
  return texts.join('');
}
