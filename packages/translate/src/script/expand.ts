// Word expansion, in bash's order: braces, then variables and substitutions, then splitting (bash manual, 3.5).
import type { ParameterExpansionPart, ParsedScript, Word, WordPart } from 'unbash';
import { GIVEN, isNumeric, isOpaque, OPAQUE } from './opaque.js';
import { Unaccounted } from './unaccounted.js';
import type { Variables } from './variables.js';

export interface Expander {
  variables: Variables;
  /** Checks that a `$(…)` changes nothing, and returns what it prints. */
  substitute(script: ParsedScript | undefined): string;
  /** Throws if the script's shell may not be bash. */
  needBash(feature: string): void;
  /** Counts against the limit on work. */
  spend(units: number): void;
}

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

function parameterValues(part: ParameterExpansionPart, shell: Expander): string[] {
  const { parameter, prefix, index, operation } = part;
  // The other forms can assign, or evaluate arithmetic, which can run commands.
  const isPlain =
    prefix !== '!' &&
    /^(@|0|[1-9]\d*)$/.test(index?.text ?? '0') &&
    (operation === undefined ||
      operation.type === 'Remove' ||
      (operation.type === 'Default' && !operation.operator.endsWith('=')));
  if (!isPlain) throw new Unaccounted('script-syntax', part.text);
  if (index) shell.needBash(part.text);
  if (operation?.type === 'Remove' || operation?.type === 'Default') textOf(operation.operand, shell);

  const all = shell.variables.get(parameter);
  const position = Number(index?.text ?? 0);
  const isList = index?.text === '@' || parameter === '@';
  if (prefix === '#') return [GIVEN];
  if (!isList && all.slice(0, position + 1).some(isOpaque)) {
    const keepsValue = operation === undefined || (operation.type === 'Default' && isNumeric(operation.operand.text));
    return [position === 0 && keepsValue && isNumeric(all[0] ?? '') ? GIVEN : OPAQUE];
  }
  const values = isList ? all : [all[position] ?? ''];
  if (operation === undefined) return values;
  if (operation.type === 'Default' && !isList) {
    if (values[0] !== '' && !operation.operator.endsWith('+')) return values;
    if (operation.operator === ':-' && /^[\w./:-]*$/.test(operation.operand.text)) return [operation.operand.text];
  }
  return [OPAQUE];
}

/** Accepts arithmetic on numbers only, which assigns nothing. Its value is not worked out. */
export function checkArithmetic(text: string, { variables }: Expander): void {
  const expression = text.replaceAll('$(date +%s)', '$SECONDS').replace(/(?<=\s)[<>=!]=(?=\s)|&&|\|\||\$#/g, ' 0 ');
  const names = expression.match(/(?<=\$\{?)\d+|[A-Za-z_]\w*/g) ?? [];
  // A value is pasted in as text, so it can join a name, or make `--` of its neighbours.
  const mayJoin = /[\w}]\$|\}\w|\$\d\w|\+\+|--|([-+])\$\{?\w+\}?\1/.test(expression);
  const isPlain = /^([\w\s+*/%()<>-]|\$\w|\$\{\w+\})*$/.test(expression) && !mayJoin;
  const isNumber = (value: string): boolean => isNumeric(value) && !value.replaceAll(GIVEN, '').endsWith('-');
  if (!isPlain || !names.every((name) => variables.get(name).every(isNumber)))
    throw new Unaccounted('script-syntax', text);
}

/** One value, or with `$@` and `${name[@]}` any number. */
function valuesOf(part: WordPart, shell: Expander): string[] {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
      return [part.value];
    case 'AnsiCQuoted':
      shell.needBash(part.text);
      return [/^\$'([^\\]|\\[nt])*'$/.test(part.text) ? part.value : OPAQUE];
    case 'SimpleExpansion': {
      const values = shell.variables.get(part.text.slice(1));
      return part.text === '$@' ? values : [values[0] ?? ''];
    }
    case 'ParameterExpansion':
      return parameterValues(part, shell);
    case 'CommandExpansion':
      return [shell.substitute(part.script)];
    case 'ArithmeticExpansion':
      if (!part.text.startsWith('$((')) break;
      checkArithmetic(part.text.slice(3, -2), shell);
      return [GIVEN];
    case 'Glob':
      if (/[$`]/.test(part.text)) break;
      return [OPAQUE];
    case 'DoubleQuoted':
      return joined(part.parts.map((child) => valuesOf(child, shell)));
  }
  throw new Unaccounted('script-syntax', part.text);
}

/** In `"a${list[@]}b"` the first element joins `a`, and the last joins `b`. */
function joined(lists: string[][]): string[] {
  if (lists.length === 1) return lists[0] ?? [];
  if (lists.some((list) => list.length === 0)) return [OPAQUE];
  const fields = [''];
  for (const list of lists) {
    for (const [index, value] of list.entries()) fields.push(index === 0 ? `${fields.pop()}${value}` : value);
  }
  return fields;
}

function split(parts: WordPart[], shell: Expander): string[] {
  const separators = new RegExp(`[${shell.variables.get('IFS')[0]}]+`);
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
    for (const [index, value] of valuesOf(part, shell).entries()) {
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
  const parts = word.parts ?? [{ type: 'Literal', pos: word.pos, end: word.end, text: word.text, value: word.value }];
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

export function textOfParts(parts: readonly WordPart[], shell: Expander): string {
  const texts = parts.map((part) => {
    const [value = '', ...others] = valuesOf(part, shell);
    return others.length > 0 ? OPAQUE : value;
  });
  shell.spend(texts.reduce((units, text) => units + text.length / 64, 1));
  return texts.join('');
}

/** A word where the shell does not split: the right side of an assignment. */
export const textOf = (word: Word, shell: Expander): string => textOfParts(partsOf(word), shell);
