import { lineAt } from '../document.js';
import { InputError } from '../error.js';
import { LIMITS } from '../limits.js';
import type { Cursor } from './cursor.js';
import { guessItem } from './json-guess.js';
import { CUT_SHORT, itemsOf, type ObjectVisitor, refusePartialList, withKindOf } from './lists.js';
import { takeMessage } from './messages.js';

// All up to the next bracket outside a string. A string may end with the window, which spares a long way back.
// The bound keeps the regular expression's own stack small.
const TO_BRACKET = /[^"[\]{}]*(?:"[^"\\]*(?:\\.[^"\\]*)*(?:"|$)[^"[\]{}]*){0,1000}/y;
const OPENS_ITEMS = /"items"\s*:\s*\[$/;
const NOT_YET = -1;

/** A window this short may end in the middle of an ordinary item. */
const SHORT_WINDOW = 32 * 1024;

function syntaxError(cursor: Cursor, line: number, detail: string): InputError {
  const cause = `this is not valid JSON: ${detail}`;
  return new InputError({
    file: cursor.file,
    line,
    cause,
    fix: 'Make the dump again, and keep other output out of it.',
  });
}

/** Where the object at the start of the window ends; with `untilItems`, where its `items` open, if they do. */
function scanObject(cursor: Cursor, untilItems: boolean): number {
  const { text } = cursor;
  for (let at = 0, depth = 0; ; ) {
    TO_BRACKET.lastIndex = at;
    TO_BRACKET.test(text);
    const end = TO_BRACKET.lastIndex;
    const mark = text[end];
    if (mark === undefined || (mark === '"' && end === at)) return NOT_YET;
    const from = at;
    at = mark === '"' ? end : end + 1;
    if (mark === '}' || mark === ']') {
      if (--depth === 0) return at;
    } else if (mark !== '"') {
      if (++depth > LIMITS.depth) {
        throw syntaxError(cursor, cursor.line, `it nests deeper than the limit of ${LIMITS.depth} levels`);
      }
      if (untilItems && depth === 2 && OPENS_ITEMS.test(text.slice(from, at))) return at;
    }
  }
}

async function takeObject(cursor: Cursor, untilItems: boolean): Promise<string> {
  for (;;) {
    const end = scanObject(cursor, untilItems);
    if (end !== NOT_YET) return cursor.take(end);
    if (!(await cursor.readMore())) throw new InputError({ file: cursor.file, line: cursor.line, ...CUT_SHORT });
  }
}

/** Skips white space, and returns the next character. */
async function peek(cursor: Cursor): Promise<string | undefined> {
  for (;;) {
    const at = cursor.text.search(/\S/);
    cursor.take(at === -1 ? cursor.text.length : at);
    if (at !== -1 || !(await cursor.readMore())) return cursor.text[0];
  }
}

async function expectNext(cursor: Cursor, marks: string): Promise<string> {
  const mark = await peek(cursor);
  if (mark === undefined) throw new InputError({ file: cursor.file, line: cursor.line, ...CUT_SHORT });
  if (marks.includes(mark)) return mark;
  throw syntaxError(cursor, cursor.line, `expected ${[...marks].join(' or ')}, but found ${mark}`);
}

function parse(cursor: Cursor, text: string, line: number): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // V8 may quote the text around the fault, and a dump can hold secrets.
    const [, detail = 'an unexpected character in the object that starts here', offset = 0] =
      /^([^"]*) in JSON at position (\d+)/.exec((error as Error).message) ?? [];
    throw syntaxError(cursor, line + lineAt(text, Number(offset)) - 1, detail);
  }
}

function visitAll(cursor: Cursor, value: unknown, line: number, visit: ObjectVisitor): void {
  const items = itemsOf(value);
  if (!items) visit(value, line);
  else {
    refusePartialList(value, { file: cursor.file, line });
    for (const item of items) visitAll(cursor, withKindOf(value, item), line, visit);
  }
}

/** Reads the further items whose end is easy to find. It leaves all that is unusual to `readItems`. */
function readEasyItems(cursor: Cursor, list: unknown, visit: ObjectVisitor): void {
  for (let item = guessItem(cursor.text); item; item = guessItem(cursor.text)) {
    cursor.take(item.start);
    visitAll(cursor, withKindOf(list, item.value), cursor.line, visit);
    cursor.take(item.length);
  }
}

/** Reads the items of an open array, and stops before its `]`. */
async function readItems(cursor: Cursor, list: unknown, visit: ObjectVisitor): Promise<void> {
  let mark = await expectNext(cursor, '{]');
  while (mark !== ']') {
    const { line } = cursor;
    visitAll(cursor, withKindOf(list, parse(cursor, await takeObject(cursor, false), line)), line, visit);
    do readEasyItems(cursor, list, visit);
    while (cursor.text.length < SHORT_WINDOW && (await cursor.readMore()));
    mark = await expectNext(cursor, ',]');
    if (mark === ',') {
      cursor.take(1);
      await expectNext(cursor, '{');
    }
  }
}

async function readValue(cursor: Cursor, visit: ObjectVisitor): Promise<void> {
  const { line } = cursor;
  const isArray = (await expectNext(cursor, '{[')) === '[';
  const head = isArray ? cursor.take(1) : await takeObject(cursor, true);
  if (!head.endsWith('[')) return visitAll(cursor, parse(cursor, head, line), line, visit);

  await readItems(cursor, isArray ? [] : parse(cursor, `${head}]}`, line), visit);
  // With its items gone, the rest of the list is a small value of its own.
  cursor.text = (isArray ? '[' : '{"items":[') + cursor.text;
  const restLine = cursor.line;
  const rest = parse(cursor, await takeObject(cursor, false), restLine);
  if (itemsOf(rest)?.length !== 0) throw syntaxError(cursor, restLine, 'the key "items" is there twice');
  for (const part of isArray ? [] : [JSON.parse(`${head}]}`), rest])
    refusePartialList(part, { file: cursor.file, line });
}

/** Reads JSON lists and objects, one after another, and parses each item by itself. */
export async function readJsonObjects(cursor: Cursor, visit: ObjectVisitor): Promise<void> {
  for (let mark = await peek(cursor); mark !== undefined; mark = await peek(cursor)) {
    if (mark === '{' || !(await takeMessage(cursor))) await readValue(cursor, visit);
  }
}
