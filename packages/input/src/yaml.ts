import {
  boolYaml11Tag,
  CORE_SCHEMA,
  constructFromEvents,
  EVENT_ID,
  type Event,
  getScalarValue,
  intYaml11Tag,
  mergeTag,
  parseEvents,
  YAMLException,
} from 'js-yaml';
import { InputError } from './error.js';
import { LIMITS } from './limits.js';
import { hasTooManyMarks } from './measure.js';

const schema = CORE_SCHEMA.withTags(mergeTag);

/** As sigs.k8s.io/yaml reads a manifest: `0644` is octal, `no` is false, and the later of two equal keys wins. */
const KUBERNETES = { schema: schema.withTags(boolYaml11Tag, intYaml11Tag), json: true };

/** Signs of what usually breaks a file, and what to do. */
const USUAL_CAUSES: [RegExp, string][] = [
  [/\0/, 'Save the file as UTF-8 text.'],
  [/^```/m, 'Remove the ``` lines around the text.'],
  [/^ *\t+[\w-]/m, 'Indent with spaces, not tabs.'],
  [/^ *\/[/*]/m, 'Start a comment with #, or remove it.'],
  [/[:-]\u00a0|^ *\u00a0/m, 'Replace each no-break space with a plain space.'],
  [/[[,:-] ?\*(?!\w)/, 'Put quotes around a value that starts with *, such as "*" or "*/cart".'],
];

function syntaxError(error: YAMLException, text: string, file: string, firstLine: number): InputError {
  const place = { file, line: error.mark && firstLine + error.mark.line };
  if (error.reason.startsWith('duplicated mapping key')) {
    const key = /^["']?([^"':\n]{0,80})/.exec(text.slice(error.mark?.position))?.[1];
    return new InputError({ ...place, cause: `the key "${key}" is there twice`, fix: 'Keep one of them.' });
  }
  if (error.reason.includes('maxDepth')) {
    const cause = `the file nests deeper than the limit of ${LIMITS.depth} levels`;
    return new InputError({ ...place, cause, fix: 'Check that it is the right file.' });
  }
  const fix =
    USUAL_CAUSES.find(([sign]) => sign.test(text))?.[1] ??
    'Check the indentation, quotes and brackets on this line and the one above.';
  return new InputError({ ...place, cause: `this is not valid YAML or JSON: ${error.reason}`, fix });
}

/** The value of each document. `firstLine` is where the text starts in its file. */
export function parseYaml(text: string, file: string, firstLine = 1, dialect?: 'kubernetes'): unknown[] {
  if (hasTooManyMarks(text)) {
    const cause = `what starts here holds more than the limit of ${LIMITS.values} values`;
    throw new InputError({
      file,
      line: firstLine,
      cause,
      fix: 'Check that it is the right file. Make a large dump as JSON.',
    });
  }
  try {
    const events = parseEvents(text, { maxDepth: LIMITS.depth + 1 });
    return constructFromEvents(events, {
      source: text,
      ...(dialect ? KUBERNETES : { schema }),
      maxTotalMergeKeys: LIMITS.values,
    });
  } catch (error) {
    throw error instanceof YAMLException ? syntaxError(error, text, file, firstLine) : error;
  }
}

/** Each costs a parse of its document. */
const MOST_SHALLOW_LINES = 200;

function withShallowLinesIndented(document: string): string {
  const lines = document.split('\n');
  const padding = ' '.repeat(lines.reduce((deepest, line) => Math.max(deepest, line.search(/[^ -]/)), 0) + 1);
  for (let count = 0; count < MOST_SHALLOW_LINES; count++) {
    try {
      parseEvents(lines.join('\n'), { maxDepth: LIMITS.depth + 1 });
      return lines.join('\n');
    } catch (error) {
      if (!(error instanceof YAMLException && error.reason === 'deficient indentation' && error.mark)) break;
      lines[error.mark.line] = padding + lines[error.mark.line];
    }
  }
  return document;
}

/**
 * The YAML of kubectl and Helm takes a line within brackets or quotes at any depth, such as a `]` under its key. The
 * specification does not. So such lines are indented, which changes no value. `source` is the text that was parsed.
 */
export function parseAsKubectl(
  text: string,
  file: string,
  dialect?: 'kubernetes',
): { values: unknown[]; source: string } {
  try {
    return { values: parseYaml(text, file, 1, dialect), source: text };
  } catch (error) {
    if (!(error instanceof InputError && error.message.includes('deficient indentation'))) throw error;
    const source = text
      .split(/^(?=---\s)/m)
      .map(withShallowLinesIndented)
      .join('');
    return { values: parseYaml(source, file, 1, dialect), source };
  }
}

/** Where a value stands in the text, and for a scalar how it was typed. */
export interface Outline {
  offset: number;
  typed?: string;
  children?: Map<string, Outline>;
}

/** The outline of each document of a text that parses. */
export function outlineYaml(text: string): Outline[] {
  const events = parseEvents(text, { maxDepth: LIMITS.depth + 2 });
  const anchors = new Map<string, Outline>();
  let next = 0;

  const isOpen = (): boolean => {
    if (events[next]?.type !== EVENT_ID.POP) return true;
    next++;
    return false;
  };
  const readItems = (): Map<string, Outline> => {
    const items = new Map<string, Outline>();
    while (isOpen()) items.set(String(items.size), readNode());
    return items;
  };
  const readPairs = (): Map<string, Outline> => {
    const pairs = new Map<string, Outline>();
    while (isOpen()) {
      const [{ typed: key = '', offset }, value] = [readNode(), readNode()];
      if (key !== '<<') pairs.set(key, { ...value, offset });
      else {
        const merged = value.children?.has('0') ? [...value.children.values()] : [value];
        for (const [name, child] of merged.flatMap(({ children }) => [...(children ?? [])])) {
          if (!pairs.has(name)) pairs.set(name, child);
        }
      }
    }
    return pairs;
  };
  const readNode = (): Outline => {
    const event = events[next++] as Exclude<Event, { type: typeof EVENT_ID.POP }>;
    if (event.type === EVENT_ID.DOCUMENT) return readItems().get('0') ?? { offset: 0 };
    const anchor = text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return { ...anchors.get(anchor), offset: event.anchorStart };
    const node: Outline =
      event.type === EVENT_ID.SCALAR
        ? { offset: event.valueStart, typed: getScalarValue(text, event) }
        : { offset: event.start, children: event.type === EVENT_ID.SEQUENCE ? readItems() : readPairs() };
    anchors.set(anchor, node);
    return node;
  };

  const documents: Outline[] = [];
  while (next < events.length) documents.push(readNode());
  return documents;
}
