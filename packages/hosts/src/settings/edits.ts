import { existsSync, readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { InputError } from '@planproof/input';
import { type Entry, entriesOf } from './entries.js';
import type { SettingsFormat } from './format.js';
import { json } from './json.js';
import type { Host, Scope } from './places.js';
import { renewed } from './renew.js';
import { toml } from './toml.js';

/** A settings file's new content; none if it is to be deleted. */
export interface FileEdit {
  file: string;
  content: Buffer | undefined;
}

/** A settings file in memory, which is written back in the encoding that it came in. */
class SettingsFile {
  readonly format: SettingsFormat;
  readonly exists: boolean;
  readonly isBlank: boolean;
  text: string;
  private readonly original: string;
  private readonly encoding: BufferEncoding;
  private readonly mark: string;

  constructor(readonly path: string) {
    this.format = path.endsWith('.toml') ? toml : json;
    this.exists = existsSync(path);
    const bytes = this.exists ? readFileSync(path) : Buffer.alloc(0);
    this.encoding = bytes[0] === 0xff ? 'utf16le' : 'utf8';
    const decoded = bytes.toString(this.encoding);
    if (!Buffer.from(decoded, this.encoding).equals(bytes)) {
      throw new InputError({ file: path, cause: 'this is not UTF-8 text', fix: 'Save it as UTF-8.' });
    }
    this.mark = decoded.startsWith('\uFEFF') ? '\uFEFF' : '';
    const body = decoded.slice(this.mark.length);
    this.isBlank = body.trim() === '';
    this.original = this.isBlank ? this.format.empty : body;
    this.text = this.original;
  }

  /** `ifEmpty` is what stands in for a file with no settings left. */
  edits(ifEmpty: 'delete' | 'blank' | 'keep' = 'keep'): FileEdit[] {
    if (this.text === this.original) return [];
    const fate = this.text === this.format.empty ? ifEmpty : 'keep';
    const content = Buffer.from(this.mark + (fate === 'keep' ? this.text : ''), this.encoding);
    return [{ file: this.path, content: fate === 'delete' ? undefined : content }];
  }
}

function entriesByFile(host: Host, scope: Scope): [SettingsFile, Entry[]][] {
  const groups = new Map<string, Entry[]>();
  for (const entry of entriesOf(host, scope)) {
    const path = entry.files.find((file) => existsSync(file)) ?? entry.files[0];
    groups.set(path, [...(groups.get(path) ?? []), entry]);
  }
  return [...groups].map(([path, entries]) => [new SettingsFile(path), entries]);
}

const BLANK = '(blank)';
const placeOf = (file: SettingsFile, scope: Scope, path: string[]): string =>
  [relative(scope.root, file.path).replaceAll('\\', '/'), ...path].join('#');

const pathsOf = ({ path, header = {} }: Entry): string[][] => [
  ...path.map((_, index) => path.slice(0, index + 1)),
  ...Object.keys(header).map((key) => [key]),
];

/** Adds an entry, or brings the one of an earlier install up to date. */
function putIn(file: SettingsFile, entry: Entry): void {
  const { format, path } = file;
  const earlier = format.installed(file.text, path, entry);
  const value = earlier ? renewed(earlier, entry) : entry.value;
  if (earlier && (value || entry.isLeftOut)) file.text = format.remove(file.text, path, entry, () => false);
  if (value && !entry.isLeftOut) file.text = format.add(file.text, path, { ...entry, value });
}

/**
 * The edits that connect a host; it writes nothing. `found` names the files and containers that were there before,
 * which `disconnect` then leaves even when they are empty. It holds no setting's value.
 */
export function connect(host: Host, scope: Scope): { edits: FileEdit[]; found: string[] } {
  const found = new Set<string>();
  const edits = entriesByFile(host, scope).flatMap(([file, entries]) => {
    const paths = entries.flatMap(pathsOf).filter((path) => file.format.has(file.text, file.path, path));
    if (file.exists) paths.push(file.isBlank ? [BLANK] : []);
    for (const path of paths) found.add(placeOf(file, scope, path));
    for (const entry of entries) putIn(file, entry);
    return file.edits();
  });
  return { edits, found: [...found] };
}

/** The edits that take out what `connect` put in, and keep all that the user has changed since. */
export function disconnect(host: Host, scope: Scope, found: string[]): FileEdit[] {
  return entriesByFile(host, scope).flatMap(([file, entries]) => {
    const made = (path: string[]): boolean => !found.includes(placeOf(file, scope, path));
    for (const entry of entries.toReversed()) file.text = file.format.remove(file.text, file.path, entry, made);
    if (!made([BLANK])) return file.edits('blank');
    return file.edits(made([]) ? 'delete' : 'keep');
  });
}
