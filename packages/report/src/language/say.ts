import type { Span, Text } from '../model.js';

/** A string is quoted, each string of a list is quoted, and a Text is a phrase from another template. */
export type Value = string | number | boolean | readonly string[] | Text;

type NameOf<Slot extends string> = Slot extends `${infer Name}|${string}` ? Name : Slot;
type SlotNames<Template extends string> = Template extends `${string}{${infer Slot}}${infer Rest}`
  ? NameOf<Slot> | SlotNames<Rest>
  : never;
export type Values<Template extends string> = [SlotNames<Template>] extends [never]
  ? [values?: Record<string, Value>]
  : [values: Record<SlotNames<Template>, Value>];

const TOKEN = /(`[^`]+`|\{[^{}]+\})/;

const words = (text: string): Span => ({ kind: 'words', text });

/** Joins phrases or sentences. */
export const join = (texts: Text[], separator: ' ' | ', ' = ' '): Text =>
  texts.filter((text) => text.length > 0).flatMap((text, index) => (index === 0 ? text : [words(separator), ...text]));

export const quote = (text: string): Text => [{ kind: 'quoted', text }];

function spansOf(value: Value): Text {
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object') return [{ kind: typeof value === 'number' ? 'words' : 'code', text: String(value) }];
  return typeof value[0] === 'string' ? join((value as string[]).map(quote), ', ') : (value as Text);
}

const capitalized = (text: Text): Text =>
  text.map((span, index) =>
    index === 0 && span.kind === 'words'
      ? { ...span, text: span.text.charAt(0).toUpperCase() + span.text.slice(1) }
      : span,
  );

/**
 * Fills in a template. `{name}` is a value. `{name|is|are}` is the first form if the value is 1 or true, else the
 * second. Backticks mark a key or a command.
 */
export function say<const Template extends string>(template: Template, ...[values]: Values<Template>): Text {
  const tokens = template.split(TOKEN);
  return tokens.flatMap((token, index): Text => {
    if (token.startsWith('`')) return [{ kind: 'code', text: token.slice(1, -1) }];
    if (!token.startsWith('{')) return token === '' ? [] : [words(token)];
    const [name = '', one, other = ''] = token.slice(1, -1).split('|');
    const value = (values as Record<string, Value> | undefined)?.[name];
    if (value === undefined) throw new Error(`no value for {${name}} in "${template}"`);
    if (one !== undefined) return [words(value === 1 || value === true ? one : other)];
    const opensSentence = index === 1 && tokens[0] === '' ? template.endsWith('.') : tokens[index - 1]?.endsWith('. ');
    return opensSentence ? capitalized(spansOf(value)) : spansOf(value);
  });
}
