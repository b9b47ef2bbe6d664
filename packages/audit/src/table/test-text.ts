// A rough reading of a test's source, in any language, by names and indentation. It can only withhold evidence that
// the runs gave, so where it is unsure it takes more text, and so lets more pass.
import { type TestResult, WITHIN } from '@planproof/runner';

const STRING = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const STRING_OR_COMMENT = new RegExp(
  String.raw`${STRING.source}|(?<=^|\s)(?:\/\/(?! ?Output:).*|#(?![[!\w]).*|\/\*[\s\S]*?\*\/)`,
  'gm',
);
const STATEMENT =
  /^\s*(?:(?:def|class|func|fn|function|async|export|pub|const|let|var|type|for|await)\s|(?:it|test|describe|suite|context|t|before\w*|after\w*)[.(]|@|#\[)/;
const DEFINES = String.raw`(?:function\*?|def|func(?: \([^)]*\))?|fn|void|const|let|var|macro_rules!) +`;

/** These fail a test wherever they are reached, or check what stands before them. */
const FAILS =
  /\b(?:throw|raise)\s|\b(?:panic!?|[Ff]ail\w*|unwrap\w*)\(|\.(?:Error|Fatal)f?\([^)]|\.(?:should|must)\b|\)\s*\.expect\(|\b(?:raises|warns)\(|\.assert_\w+\(|>>>|Output:|should_panic|\b(?:assert|expect)TypeOf|\bexpectType/;
/** These check their arguments. */
const CHECKS =
  /\b(?:assert\w*(?:\.\w+)*!?(?:\(|\s)|(?:expect\w*|verify\w*|should|snapshot)(?:\.(?!assertions)\w+)*\(|(?:require|is|qt|check)\.\w+\(|(?:ok|notOk|is|not|true|false|truthy|falsy|same|like|has|throws|throwsAsync|rejects|doesNot\w+|match|regex|\w*(?:[Ee]quals?|Same))\()/g;
const NO_VALUE = /(?<![.\w$])(?:true|false|null|undefined|nil|none|not|is|in|and|or|t)\b/gi;
/** An example of a doctest that asserts, or has a result after it. */
const CHECKED_EXAMPLE = />>>.*(?:\bassert|\n(?:[ \t]*\.\.\..*\n)*[ \t]*(?!>>>|\.\.\.|"""|'{3})\S)/;
/** How a script with no runner can fail. */
const EXITS = /\bexit(?:Code)?\b|\bset -\w*e|^\s*(?:\[\[? |test |grep |diff |cmp )/m;

export const withoutComments = (text: string): string =>
  text.replace(STRING_OR_COMMENT, (found) => (/^["']/.test(found) ? found : ''));

/** Equal for two texts that differ only as a formatter makes them. */
export const withoutFormat = (text: string): string =>
  withoutComments(text)
    .replace(new RegExp(String.raw`${STRING.source}|\s+|;`, 'g'), (found) =>
      /^["']/.test(found) ? found.slice(1, -1) : '',
    )
    .replace(/,(?=[)\]}])/g, '')
    .replace(/\((\w+)\)(?==>)/g, '$1');

export const wordsIn = (text: string): string[] => text.match(/[A-Za-z_$][\w$]*/g) ?? [];

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const indentOf = (line: string): number => line.search(/\S/);

/** From a place in the text to the next statement that is not indented further. */
function blockAt(text: string, at: number): string {
  const before = text.slice(0, at).split('\n');
  // A long call has its title on a line of its own.
  const opening = before.at(-1)?.trim() === '' && /["'`]/.test(text[at] ?? '') ? before.at(-2) : `${before.at(-1)}x`;
  const indent = indentOf(opening ?? '');
  const decorators = /^\s*(?:async )?(?:def|fn) /.test(before.at(-1) + text.slice(at, at + 4))
    ? (/^\s*(?:@|#\[)[\s\S]*/m.exec(
        text
          .slice(0, at)
          .split(/\n\s*\n/)
          .at(-1) ?? '',
      )?.[0] ?? '')
    : '';
  const [first, ...rest] = text.slice(at).split('\n');
  const end = rest.findIndex((line) => indentOf(line) <= indent && STATEMENT.test(line));
  return decorators + [first, ...(end < 0 ? rest : rest.slice(0, end))].join('\n');
}

/** Where a name stands as a function, a class or a title. */
function placeOf(name: string, text: string, from: number): number {
  const word = /^\w+(?=$|[[(])/.exec(name)?.[0];
  const title = String.raw`(?<=[(,]\s*)(["'\x60])${escaped(name).replace(/["']/g, String.raw`\\?$&`)}\1(?=\s*[,)])`;
  const pattern = new RegExp(word ? String.raw`\b(?:${DEFINES}|class +)${word}\b|${title}` : title, 'g');
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? -1;
}

/** The test's own lines, if the text has its name. A subtest of Go is read as the function that holds it. */
export function bodyOf({ name }: TestResult, text: string): string | undefined {
  const names = name.split(WITHIN);
  const top = text.search(new RegExp(String.raw`^func ${escaped(names[0] ?? '')}\(`, 'm'));
  if (top >= 0) return blockAt(text, top);
  if (/^package \w+$/m.test(text)) return undefined;
  let from = 0;
  for (const suite of names.slice(0, -1)) from = Math.max(from, placeOf(suite, text, from));
  const at = placeOf(names.at(-1) ?? '', text, from);
  return at < 0 ? undefined : blockAt(text, at);
}

const TITLE =
  /(?<=(?:\b(?:it|test)(?:\.\w+)*|[)\x60])\(\s*)(?:[\w.]+\s*\+\s*)?(["'\x60])((?:(?!\1)[^\\\n]|\\.)*)\1(\s*\+)?/g;
const PLACEHOLDER = /\$\{[^}]*\}|\$[\w.#]+|%[sdifjop#$]/;

/** The lines of each test whose title is put together as it runs, and can come out as this test's. */
export function computedBodiesOf({ name }: TestResult, text: string): string | undefined {
  const title = name.split(WITHIN).at(-1) ?? '';
  const bodies = [...text.matchAll(TITLE)].flatMap(({ 0: whole, 1: quote = '', 2: written = '', 3: plus, index }) => {
    const parts = written.split(PLACEHOLDER);
    const isComputed = parts.length > 1 || plus !== undefined || !whole.startsWith(quote);
    return isComputed && parts.every((part) => title.includes(part)) ? [blockAt(text, index)] : [];
  });
  return bodies.length > 0 ? bodies.join('\n') : undefined;
}

/** A body, with the helpers and tables that it names, and those that they name. */
export function withDefinitions(body: string, texts: readonly string[]): string {
  // What the body defines is not another test's variable of the same name.
  const seen = new Set([...body.matchAll(new RegExp(`${DEFINES}(\\w+)`, 'g'))].map(([, name]) => name));
  const blocks = [body];
  for (let depth = 0, fresh = [body]; depth < 3; depth++) {
    const words = new Set(fresh.flatMap((it) => wordsIn(it.replace(STRING, ''))).filter((word) => !seen.has(word)));
    for (const word of words) seen.add(word);
    fresh = texts.flatMap((text) =>
      [...text.matchAll(new RegExp(String.raw`^(?:[ \t]*(?:export |pub |async )*${DEFINES}|(?=\w+ = ))([\w$]+)`, 'gm'))]
        .filter(([, word = '']) => words.has(word))
        .map(({ 0: head, index }) => blockAt(text, index + indentOf(head)))
        // What follows a variable of one line is no part of it.
        .map((block) =>
          /^(?:const|let|var) .*[^{[(,>]$/m.exec(block)?.index === 0 ? block.replace(/\n[\s\S]*/, '') : block,
        ),
    );
    blocks.push(...fresh);
  }
  return blocks.join('\n');
}

const LITERAL = String.raw` = (?:-?[\d.]+|""|[Tt]rue|[Ff]alse|null|None)[ \t]*(?:;|$)`;

/** Names that stand for a literal: a `const`, or a Python local that only one other place names. */
function constantsIn(code: string): Set<string> {
  const words = wordsIn(code);
  const namesAfter = (lead: string): string[] => code.match(new RegExp(`(?<=${lead})\\w+(?=${LITERAL})`, 'gm')) ?? [];
  const isUsedOnce = (name: string): boolean => words.filter((word) => word === name).length === 2;
  const isBoundOnce = (name: string): boolean => code.split(new RegExp(String.raw`\b${name} =(?!=)`)).length === 2;
  const locals = /\bdef /.test(code) ? namesAfter('^[ \\t]+').filter(isUsedOnce) : [];
  return new Set([...namesAfter('\\bconst ').filter(isBoundOnce), ...locals]);
}

/** Whether the text checks something that is not a constant. */
export function asserts(text: string): boolean {
  const code = text.replace(STRING, (found) => (CHECKED_EXAMPLE.test(found) ? '>>>' : '""'));
  if (FAILS.test(code)) return true;
  const constants = constantsIn(code);
  return [...code.matchAll(CHECKS)].some(({ 0: call, index }) => {
    const rest =
      /^(?:[^;\n]|(?<=[(,[{\\])\n)*/.exec(code.slice(index + call.length, index + 2000).trimStart())?.[0] ?? '';
    const names = rest.replace(NO_VALUE, '').match(/(?<![.\w$])[A-Za-z_$][\w$]*/g) ?? [];
    return !/^\s*=[^=]/.test(rest) && names.some((name) => !constants.has(name));
  });
}

export const canFailAsScript = (text: string): boolean => asserts(text) || EXITS.test(text);
