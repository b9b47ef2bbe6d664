// `$name` and `${name…}` (bash manual, 3.5.3). The forms that can assign or evaluate text are not understood.
import type { ParameterExpansionPart, ParameterOperation, Word, WordPart } from 'unbash';
import { either, GIVEN, isOpaque, OPAQUE } from '../opaque.js';
import { Unaccounted } from '../unaccounted.js';
import { countOf, integerOf, scalarOf } from './arithmetic.js';
import type { Expander } from './expander.js';
import { patternOf } from './patterns.js';

export interface WordReader {
  ofWord(word: Word): string;
  ofPart(part: WordPart): string;
}

function joinedBySeparator(values: readonly string[], { path }: Expander): string {
  return values.join(path.variables.get('IFS')[0]?.charAt(0));
}

/** Nothing if it is unset. */
function textOfName(name: string, shell: Expander): string | undefined {
  const { variables, settings } = shell.path;
  if (name === '#') return countOf(variables.get('@'));
  if (name === '*') return joinedBySeparator(variables.get('@'), shell);
  if (name === '?') return settings.status;
  if (name === 'PWD') return settings.directory;
  return scalarOf(name, shell);
}

function required(name: string, value: string | undefined, shell: Expander): string {
  if (value !== undefined) return value;
  // With no arguments at all, most likely nobody told the check of them.
  if (/^\d+$/.test(name) && shell.lacksArguments) return GIVEN;
  if (shell.path.settings.nounset !== '') throw new Unaccounted('script-value', `$${name}`);
  return '';
}

export const simpleValues = (name: string, shell: Expander): readonly string[] =>
  name === '@' ? shell.path.variables.get('@') : [required(name, textOfName(name, shell), shell)];

function withDefault(
  part: ParameterExpansionPart,
  operator: string,
  operand: Word,
  given: string | undefined,
  shell: Expander,
  reader: WordReader,
): string {
  const mayAssume = !operator.endsWith('?') && !part.index && /^[A-Za-z_]/.test(part.parameter);
  const value = mayAssume && shell.assumesUnset(part.parameter) ? undefined : given;
  const isMissing = value === undefined || (value === '' && operator.startsWith(':'));
  // What quotes in the operand mean depends on those around the whole.
  const fallback = (): string => {
    const text = reader.ofWord(operand);
    return /['\\]|[$@*]\W*[@*]/.test(operand.text) ? OPAQUE : text;
  };
  if (operator.endsWith('?')) {
    if (isMissing) throw new Unaccounted('script-value', `$${part.parameter}`);
    if (isOpaque(value)) reader.ofWord(operand);
    return value;
  }
  if (value !== undefined && isOpaque(value)) return either(operator.endsWith('+') ? '' : value, fallback());
  if (operator.endsWith('+')) return isMissing ? '' : fallback();
  return isMissing ? fallback() : value;
}

function withoutMatch(value: string, operator: string, operand: Word, reader: WordReader): string {
  const matches = patternOf(operand, reader.ofPart);
  if (isOpaque(value) || matches(value) === undefined || value.length > 256) return OPAQUE;
  const lengths = Array.from({ length: value.length + 1 }, (_, length) => length);
  const isPrefix = operator.startsWith('#');
  const cut = (operator.length === 2 ? lengths.reverse() : lengths).find((length) =>
    matches(isPrefix ? value.slice(0, length) : value.slice(value.length - length)),
  );
  return isPrefix ? value.slice(cut ?? 0) : value.slice(0, value.length - (cut ?? 0));
}

function edited(value: string, operation: ParameterOperation, reader: WordReader): string {
  if (operation.type === 'Remove') return withoutMatch(value, operation.operator, operation.operand, reader);
  if (operation.type === 'Replace') for (const word of [operation.pattern, operation.replacement]) reader.ofWord(word);
  const isAscii = /^[ -~]*$/.test(value);
  if (operation.operator === ',,' && isAscii) return value.toLowerCase();
  return operation.operator === '^^' && isAscii ? value.toUpperCase() : OPAQUE;
}

function isUnderstood({ prefix, index, operation }: ParameterExpansionPart): boolean {
  if (prefix !== undefined) return operation === undefined && (prefix === '#' || index?.text === '@');
  if (operation?.type === 'Slice') return /^\d+ \d*$/.test(`${operation.offset.text} ${operation.length?.text ?? ''}`);
  if (operation?.type === 'CaseModification') return operation.operand === undefined;
  if (operation?.type === 'Default') return !operation.operator.endsWith('=');
  return operation === undefined || operation.type === 'Remove' || operation.type === 'Replace';
}

function elementOf({ parameter, text }: ParameterExpansionPart, index: string, shell: Expander): string | undefined {
  const values = shell.path.variables.get(parameter);
  if (index === '*') return joinedBySeparator(values, shell);
  const name = /^\$?([A-Za-z_]\w*)$/.exec(index)?.[1];
  const subscript = name === undefined ? index : (scalarOf(name, shell) ?? '');
  const position = integerOf(subscript) ?? -1;
  if (position < 0 && subscript !== GIVEN) throw new Unaccounted('script-syntax', text);
  if (position === 0) return values[0];
  return position < 0 || values.slice(0, position + 1).some(isOpaque) ? OPAQUE : values[position];
}

function listValues(
  { parameter, prefix, operation }: ParameterExpansionPart,
  shell: Expander,
  reader: WordReader,
): readonly string[] {
  const values = shell.path.variables.get(parameter);
  if (prefix === '#') return [countOf(values)];
  if (prefix === undefined && operation === undefined) return values;
  if (operation?.type === 'Default') reader.ofWord(operation.operand);
  else if (operation) edited(OPAQUE, operation, reader);
  if (values.some(isOpaque)) return [OPAQUE];
  if (prefix === '!') return values.map((_, position) => String(position));
  const start =
    operation?.type === 'Slice' && !operation.length
      ? (integerOf(operation.offset.text) ?? -1) - Number(parameter === '@')
      : -1;
  return start < 0 ? [OPAQUE] : values.slice(start);
}

export function parameterValues(part: ParameterExpansionPart, shell: Expander, reader: WordReader): readonly string[] {
  const { parameter, prefix, index, operation } = part;
  if (!isUnderstood(part)) throw new Unaccounted('script-syntax', part.text);
  if (index || (operation && operation.type !== 'Default' && operation.type !== 'Remove')) shell.needBash(part.text);
  if (index?.text === '@' || parameter === '@') return listValues(part, shell, reader);

  const value = index ? elementOf(part, index.text, shell) : textOfName(parameter, shell);
  if (prefix === '#') return [GIVEN];
  const isJoined = index?.text === '*' || parameter === '*';
  if (operation === undefined) return [required(parameter, value, shell)];
  const result =
    operation.type === 'Default'
      ? withDefault(part, operation.operator, operation.operand, value, shell, reader)
      : edited(required(parameter, value, shell), operation, reader);
  // On `*`, bash works on each element.
  return [isJoined ? OPAQUE : result];
}
