import { InputError } from '@planproof/input';
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { Entry } from './entries.js';
import type { SettingsFormat } from './format.js';
import { appendChild, removeChild } from './json-text.js';
import { MARK } from './places.js';

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

function rootOf(text: string, file: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error === undefined && root?.type === 'object') return root;
  throw new InputError({
    file,
    line: lineAt(text, error?.offset ?? 0),
    cause: error ? `this is not valid JSON (${printParseErrorCode(error.error)})` : 'the settings must be an object',
    fix: 'Correct the file, then run this again. No file was changed.',
  });
}

// Of two members with one key, hosts read the last.
const memberOf = (object: Node, key: string): Node | undefined =>
  object.type === 'object' ? object.children?.findLast(({ children }) => children?.[0]?.value === key) : undefined;

/** The root, then the value at each key, as far as they exist. */
function follow(root: Node, path: string[]): Node[] {
  const [key, ...rest] = path;
  const next = key === undefined ? undefined : memberOf(root, key)?.children?.[1];
  return next ? [root, ...follow(next, rest)] : [root];
}

const isOurs = (text: string, node: Node): boolean => text.slice(node.offset, node.offset + node.length).includes(MARK);

function add(original: string, file: string, { path, key, value, header = {} }: Entry): string {
  let text = original;
  for (const [name, setting] of Object.entries(header)) {
    const root = rootOf(text, file);
    if (!memberOf(root, name)) text = appendChild(text, root, name, setting);
  }
  const root = rootOf(text, file);
  const nodes = follow(root, path);
  const deepest = nodes.at(-1) ?? root;
  const [missingKey, ...deeperKeys] = path.slice(nodes.length - 1);
  const wanted = missingKey === undefined && key === undefined ? 'array' : 'object';
  if (deepest.type !== wanted) {
    throw new InputError({
      file,
      line: lineAt(text, deepest.offset),
      cause: `\`${path.slice(0, nodes.length - 1).join('.')}\` must be an ${wanted}`,
      fix: 'Correct the file, then run this again. No file was changed.',
    });
  }
  if (missingKey !== undefined) {
    const container = key === undefined ? [value] : { [key]: value };
    const nested = deeperKeys.reduceRight<object>((inner, name) => ({ [name]: inner }), container);
    return appendChild(text, deepest, missingKey, nested);
  }
  const isThere = key === undefined ? isOurs(text, deepest) : memberOf(deepest, key) !== undefined;
  return isThere ? text : appendChild(text, deepest, key, value);
}

/** Our item of the list, or our member of the object. */
function nodeOf(text: string, file: string, { path, key }: Entry): Node | undefined {
  const container = follow(rootOf(text, file), path)[path.length];
  const node = container && (key ? memberOf(container, key) : container.children?.find((item) => isOurs(text, item)));
  return node && isOurs(text, node) ? node : undefined;
}

function installed(text: string, file: string, entry: Entry): Record<string, unknown> | undefined {
  const node = nodeOf(text, file, entry);
  const value = entry.key ? node?.children?.[1] : node;
  return value && getNodeValue(value);
}

function withoutEntry(text: string, file: string, entry: Entry): string {
  const ours = nodeOf(text, file, entry);
  if (!ours?.parent) return text;
  // The user may have put a hook of their own into our group.
  const handlers = follow(ours, ['hooks'])[1];
  const handler = handlers?.children?.find((item) => isOurs(text, item));
  return handlers && handler && handlers.children?.length !== 1
    ? removeChild(text, handlers, handler)
    : removeChild(text, ours.parent, ours);
}

function remove(original: string, file: string, entry: Entry, made: (path: string[]) => boolean): string {
  let text = withoutEntry(original, file, entry);
  for (let length = entry.path.length; length > 0; length--) {
    const path = entry.path.slice(0, length);
    const member = follow(rootOf(text, file), path)[length]?.parent;
    if (
      !member?.parent ||
      !made(path) ||
      !/:\s*[[{]\s*[\]}]$/.test(text.slice(member.offset, member.offset + member.length))
    )
      break;
    text = removeChild(text, member.parent, member);
  }
  for (const name of Object.keys(entry.header ?? {})) {
    const root = rootOf(text, file);
    const member = memberOf(root, name);
    const hasHooks = follow(root, ['hooks'])[1]?.children?.length;
    if (member && made([name]) && !hasHooks) text = removeChild(text, root, member);
  }
  return text;
}

/** JSON, with comments and trailing commas. */
export const json: SettingsFormat = {
  empty: '{}\n',
  has: (text, file, path) => follow(rootOf(text, file), path).length > path.length,
  installed,
  add,
  remove,
};
