import { lineAt } from '../document.js';
import { InputError } from '../error.js';
import { countKeysWithinLimits } from '../measure.js';
import { isMapping } from '../shape.js';
import { type Outline, outlineYaml, parseYaml } from '../yaml.js';
import type { Cursor } from './cursor.js';
import { CUT_SHORT, itemsOf, type ObjectVisitor, refusePartialList, withKindOf } from './lists.js';
import { takeMessage } from './messages.js';

const UNINDENTED_LINE = /\n(?=[^\s#])/;
const NEXT_KEY = /\n(?=[^\s#])(?!-\s)/;
const NEXT_DOCUMENT = /\n(?=---\s)/;
/** No Kubernetes object has more keys at its top. What has is taken in one piece, which is quicker to refuse. */
const MOST_KEYS = 1000;
const DOCUMENT_MARK = /^(---|\.\.\.)(\s|$)/;
/** `items:` and the indentation of its first dash. */
const ITEMS = /^(items:[^\S\n]*(?:#.*)?\r?\n(?:[^\S\n]*(?:#.*)?\r?\n)*)( *)-\s/;
const ANCHOR = /[-:] &[\w-]+\s/;
/** A line that may stand before a document's value. */
const PREAMBLE = /^(#|(---)?[^\S\n]*\n)/;
const LOOKAHEAD = 4096;

/** Takes the lines before the next match of `end`. */
async function takeUntil(cursor: Cursor, end: RegExp): Promise<string> {
  for (;;) {
    const at = cursor.text.search(end);
    if (at !== -1) return cursor.take(at + 1);
    if (!(await cursor.readMore())) return cursor.take(cursor.text.length);
  }
}

async function hasMore(cursor: Cursor): Promise<boolean> {
  while (cursor.text.length < LOOKAHEAD && (await cursor.readMore()));
  return cursor.text !== '';
}

function parse(cursor: Cursor, text: string, line: number): unknown {
  const [value = null] = parseYaml(text, cursor.file, line);
  if (text.includes('*')) countKeysWithinLimits(value, cursor.file);
  // A copy, since a string that is cut from the window keeps all of the window in memory.
  return structuredClone(value);
}

function visitAll(cursor: Cursor, text: string, line: number, value: unknown, visit: ObjectVisitor): void {
  const walk = (node: unknown, outline: Outline | undefined, nodeLine: number): void => {
    const items = itemsOf(node);
    if (!items) return void visit(node, nodeLine);
    refusePartialList(node, { file: cursor.file, line: nodeLine });
    const children = (Array.isArray(node) ? outline : outline?.children?.get('items'))?.children;
    let [offset, itemLine] = [outline?.offset ?? 0, nodeLine];
    for (const [index, item] of items.entries()) {
      const child = children?.get(String(index));
      if (child && child.offset > offset) {
        [offset, itemLine] = [child.offset, itemLine + lineAt(text.slice(offset, child.offset), Infinity) - 1];
      }
      walk(withKindOf(node, item), child, itemLine);
    }
  };
  const outline = itemsOf(value)?.length ? outlineYaml(text)[0] : undefined;
  walk(value, outline, line + lineAt(text, outline?.offset ?? 0) - 1);
}

/** Parses the items one by one. An item with an anchor is put back, since later items may need it. */
async function readItems(cursor: Cursor, indent: string, list: unknown, visit: ObjectVisitor): Promise<void> {
  const end = new RegExp(`\\n(?=[^\\s#]|${indent}-\\s)`);
  while ((await hasMore(cursor)) && cursor.text.startsWith(`${indent}-`) && !DOCUMENT_MARK.test(cursor.text)) {
    const { line } = cursor;
    const text = await takeUntil(cursor, end);
    if (ANCHOR.test(text)) {
      [cursor.text, cursor.line] = [text + cursor.text, line];
      return;
    }
    for (const item of itemsOf(parse(cursor, text, line)) ?? [text]) {
      visitAll(cursor, text, line, withKindOf(list, item), visit);
    }
  }
}

/** Reads one document. A second `apiVersion` starts the next, as when one dump is appended to another. */
async function readDocument(cursor: Cursor, visit: ObjectVisitor): Promise<void> {
  let { line } = cursor;
  let text = '';
  let head: unknown;
  let hasVersion = false;
  let keys = 0;
  while (await hasMore(cursor)) {
    // What is left of its line keeps the numbers of the others right.
    if (await takeMessage(cursor)) continue;
    const isVersion = cursor.text.startsWith('apiVersion:');
    if ((isVersion && hasVersion) || (text !== '' && DOCUMENT_MARK.test(cursor.text) && !/^%/m.test(text))) break;
    hasVersion ||= isVersion;
    if (cursor.text.startsWith('- ') && head === undefined && keys === 0) {
      // The document is a bare list. Only from an item with an anchor on is it parsed whole.
      await readItems(cursor, '', [], visit);
      [text, line] = ['', cursor.line];
      if (!cursor.text.startsWith('- ')) return;
    }
    const [, opening, indent = ''] = ITEMS.exec(cursor.text) ?? [];
    if (keys === 0 && PREAMBLE.test(cursor.text)) text += await takeUntil(cursor, UNINDENTED_LINE);
    else if (opening === undefined || head !== undefined || ANCHOR.test(text))
      text += await takeUntil(cursor, ++keys < MOST_KEYS ? NEXT_KEY : NEXT_DOCUMENT);
    else {
      head = parse(cursor, text + cursor.take(opening.length), line);
      await readItems(cursor, indent, head, visit);
      [text, line] = ['items:\n', cursor.line - 1];
    }
  }
  const rest = parse(cursor, text, line);
  const value = isMapping(head) && isMapping(rest) ? { ...head, ...rest } : rest;
  // kubectl prints `kind` after the items, so a list without it has lost its end.
  if (isMapping(value) && 'items' in value && value.kind === undefined) {
    throw new InputError({ file: cursor.file, line: cursor.line, ...CUT_SHORT });
  }
  if (value !== null) visitAll(cursor, text, line, value, visit);
}

/** Reads YAML documents, each a list or an object. */
export async function readYamlObjects(cursor: Cursor, visit: ObjectVisitor): Promise<void> {
  while (await hasMore(cursor)) await readDocument(cursor, visit);
}
