import { isDeepStrictEqual } from 'node:util';
import { InputError } from '@planproof/input';
import { parse, stringify, TomlError } from 'smol-toml';
import type { Entry } from './entries.js';
import type { SettingsFormat } from './format.js';
import { MARK } from './places.js';

type Table = { [key: string]: Table | undefined };

function tableOf(text: string, file: string): Table {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' }) as Table;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split('\n')[0] ?? '';
    throw new InputError({
      file,
      line: error.line,
      cause,
      fix: 'Correct it, then run this again. No file was changed.',
    });
  }
}

const valueAt = (table: Table, path: string[]): Table | undefined =>
  path.reduce<Table | undefined>((inner, key) => inner?.[key], table);

const fullPath = ({ path, key = '' }: Entry): string[] => [...path, key];

function blockOf(entry: Entry, text: string): string {
  const nested = fullPath(entry).reduceRight<object>((inner, key) => ({ [key]: inner }), entry.value);
  const block = `\n${stringify(nested).trim()}\n`;
  return text.includes('\r\n') ? block.replaceAll('\n', '\r\n') : block;
}

function add(text: string, file: string, entry: Entry): string {
  if (valueAt(tableOf(text, file), fullPath(entry)) !== undefined) return text;
  const added = text + blockOf(entry, text);
  // Fails where the user wrote the servers as an inline table, which TOML does not let us extend.
  tableOf(added, file);
  return added;
}

function installed(text: string, file: string, entry: Entry): Table | undefined {
  const table = valueAt(tableOf(text, file), fullPath(entry));
  return stringify(table ?? {}).includes(MARK) ? table : undefined;
}

function remove(text: string, file: string, entry: Entry): string {
  const path = fullPath(entry);
  const settings = tableOf(text, file);
  const value = installed(text, file, entry);
  if (!value) return text;

  const othersIn = (table: Table): unknown[] => [
    Object.entries(table).filter(([key]) => key !== path[0]),
    Object.entries(valueAt(table, entry.path) ?? {}).filter(([key]) => key !== entry.key),
  ];
  const editedTables = new RegExp(`^\\[${path.join('\\.')}(\\.[^\\]]+)?\\].*\\r?\\n(?:(?![[#]).*(?:\\r?\\n|$))*`, 'gm');
  for (const rest of [text.replace(blockOf({ ...entry, value }, text), ''), text.replace(editedTables, '')]) {
    const left = tableOf(rest, file);
    if (valueAt(left, path) === undefined && isDeepStrictEqual(othersIn(left), othersIn(settings))) return rest;
  }
  throw new InputError({
    file,
    cause: `cannot remove [${path.join('.')}] and leave the other settings as they are`,
    fix: 'Remove that table by hand, then run this again. No file was changed.',
  });
}

export const toml: SettingsFormat = {
  empty: '',
  has: (text, file, path) => valueAt(tableOf(text, file), path) !== undefined,
  installed,
  add,
  remove,
};
