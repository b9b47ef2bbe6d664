// Python keeps examples that a runner checks in the docstrings of the code that they test.
import { posix } from 'node:path';
import type { TestResult } from '@planproof/runner';

export const EXAMPLE = /^[ \t]*(?:r?["']{3})?>>> /m;

const LONG_STRING = String.raw`[rRuU]?(?:"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?''')`;
const TOKEN = new RegExp(
  String.raw`^(?<indent>[ \t]*)(?:async )?(?:def|class) (?<name>\w+)|${LONG_STRING}|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#.*|[()[\]{}:]`,
  'gm',
);
const OPENING = new RegExp(String.raw`((?:[ \t]*(?:#.*)?\r?\n)*)([ \t]*)(${LONG_STRING})?`, 'y');

/** Where a docstring is, or would go. */
interface Slot {
  at: number;
  indent: string;
  docstring: string;
}

/** By dotted name. The module's own is ''. */
function slotsIn(source: string): Map<string, Slot> {
  const slots = new Map<string, Slot>();
  const add = (name: string, from: number): void => {
    OPENING.lastIndex = from;
    const [, gap = '', indent = '', docstring = ''] = OPENING.exec(source) ?? [];
    // A body on the line of its head has no room for one.
    if (gap === '' && from > 0) return;
    if (!EXAMPLE.test(slots.get(name)?.docstring ?? ''))
      slots.set(name, { at: from + gap.length + indent.length, indent, docstring });
  };
  add('', 0);
  let scopes: { depth: number; name: string }[] = [];
  let [brackets, isInHead] = [0, false];
  for (const { 0: token, index, groups: { indent = '', name } = {} } of source.matchAll(TOKEN)) {
    if (name !== undefined) {
      scopes = [...scopes.filter(({ depth }) => depth < indent.length), { depth: indent.length, name }];
      [brackets, isInHead] = [0, true];
    } else if ('([{'.includes(token)) brackets++;
    else if (')]}'.includes(token)) brackets--;
    else if (token === ':' && brackets === 0 && isInHead) {
      add(scopes.map((scope) => scope.name).join('.'), index + 1);
      isInHead = false;
    }
  }
  return slots;
}

const doctestsByName = (source: string): Map<string, string> =>
  new Map(
    [...(EXAMPLE.test(source) ? slotsIn(source) : [])]
      .filter(([, { docstring }]) => EXAMPLE.test(docstring))
      .map(([name, { docstring }]) => [name, docstring]),
  );

export const doctestsIn = (source: string): string =>
  [...doctestsByName(source)].map(([name, docstring]) => `${name}\n${docstring}`).join('\n');

/** The code, with the other source's docstring wherever that has examples. */
export function withDoctests(code: string, tests: string): string {
  const wanted = doctestsByName(tests);
  let result = code;
  for (const [name, { at, indent, docstring }] of [...slotsIn(code)].sort(([, a], [, b]) => b.at - a.at)) {
    const other = wanted.get(name);
    if (other === undefined) continue;
    result = result.slice(0, at) + other + (docstring ? '' : `\n${indent}`) + result.slice(at + docstring.length);
  }
  return result;
}

/** The docstring that a runner names as `package.module.Class.method`. */
export function doctestOf({ file, name }: TestResult, source: string): string | undefined {
  const module = posix.basename(file.replace(/(?:\/__init__)?\.py$/, ''));
  const [parts, doctests] = [name.split('.'), doctestsByName(source)];
  const names = parts.flatMap((part, at) => (part === module ? [parts.slice(at + 1).join('.')] : []));
  return names.map((it) => doctests.get(it)).find(Boolean);
}
