// `read` and `mapfile`: from a list that the script has made, or from a person.
import { COLUMNS, isOpaque, OPAQUE } from '../opaque.js';
import { Unaccounted } from '../unaccounted.js';
import type { Expander } from './expander.js';
import { linesOf } from './prints.js';

function optionsOf(args: string[]): { letters: string; names: string[] } {
  let letters = '';
  const names: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? '';
    if (!arg.startsWith('-')) names.push(arg);
    else if (names.length > 0 || !/^-[rse]*([apnNt]|[nNt]\d+)?$/.test(arg))
      throw new Unaccounted('script-syntax', `read ${arg}`);
    else letters += arg;
    if (/^-.*[pnNt]$/.test(arg)) index++;
  }
  return { letters, names };
}

/** The last name takes the rest of the line. Nothing where bash's rules are finer than these. */
function fieldsOfLine(line: string, separators: string, count: number): string[] | undefined {
  if (separators === '') return [line];
  const isSpace = /^[ \t\n]+$/.test(separators);
  if (!isSpace && !/^[,:;/=]$/.test(separators)) return undefined;
  const fields = line.split(new RegExp(`[${separators}]`)).filter((field) => field !== '' || !isSpace);
  if (fields.includes('') || fields.slice(0, Math.min(count, fields.length) - 1).some(isOpaque)) return undefined;
  return fields.length > count ? [...fields.slice(0, count - 1), COLUMNS] : fields;
}

/** `separators` are those of an `IFS=` in front of it. */
export function readLine(
  args: string[],
  shell: Expander,
  separators = shell.path.variables.get('IFS')[0] ?? OPAQUE,
): boolean | undefined {
  const { variables, settings } = shell.path;
  const { letters, names } = optionsOf(args);
  const isArray = letters.includes('a');
  if (/[^-r]/.test(letters.replace(/p/g, ''))) shell.needBash(`read ${letters}`);
  const isPlain = !/[nNt]/.test(letters) && (letters.includes('r') || !settings.input.includes('\\'));
  const lines = isPlain ? linesOf(settings.input) : undefined;
  const fields = lines && fieldsOfLine(lines[0] ?? '', separators, isArray ? Infinity : names.length);
  shell.spend(settings.input.length / 1024);
  settings.input = lines ? settings.input.slice(settings.input.indexOf('\n') + 1) : OPAQUE;
  if (isArray) variables.set(names[0] ?? '', fields && separators !== '' ? fields : [OPAQUE]);
  for (const [index, name] of names.entries()) {
    const value = fields && !fields.slice(0, index).some(isOpaque) ? (fields[index] ?? '') : OPAQUE;
    if (!isArray && name !== '_' && name !== 'REPLY') variables.setText(name, value);
  }
  return lines && lines.length > 0;
}

export function readArray([flag, name = '', ...more]: string[], shell: Expander): true {
  const { variables, settings } = shell.path;
  shell.needBash('mapfile');
  if (flag !== '-t' || more.length > 0) throw new Unaccounted('script-syntax', 'mapfile');
  const lines = settings.input === '' ? [] : linesOf(settings.input.replace(/\n?$/, '\n'));
  variables.set(name, lines ?? [OPAQUE]);
  settings.input = lines ? '' : OPAQUE;
  return true;
}
