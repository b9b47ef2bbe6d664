import { InputError } from './error.js';
import { parseCleanJson } from './json.js';
import { countKeysWithinLimits } from './measure.js';
import { keyForm } from './spelling.js';
import type { Outline } from './yaml.js';

export type Path = readonly PropertyKey[];

/** One parsed YAML or JSON document, not yet checked against a schema. */
export interface Document {
  file: string;
  /** Null for an empty file. */
  value: unknown;
  /** The line of the value at this path, or of the nearest value above it. */
  lineOf(path: Path): Promise<number>;
  /** A YAML scalar as it was typed: `007` where the value is 7. */
  typedAt(path: Path): string | undefined;
}

/** The nodes along a path, as far as it exists. Keys match as loosely as they are read. */
function follow(root: Outline | undefined, path: Path): Outline[] {
  const nodes = root ? [root] : [];
  for (const key of path.map(String)) {
    const children = nodes.at(-1)?.children ?? new Map<string, Outline>();
    const child = children.get(key) ?? [...children].find(([name]) => keyForm(name) === keyForm(key))?.[1];
    if (!child) break;
    nodes.push(child);
  }
  return nodes;
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

const lineIn = (text: string, root: Outline | undefined, path: Path): number =>
  lineAt(text, follow(root, path).findLast(({ offset }) => offset >= 0)?.offset ?? 0);

/** Each document of a YAML or JSON text. Empty documents are left out. */
export async function parseDocuments(text: string, file: string, dialect?: 'kubernetes'): Promise<Document[]> {
  let outlines: Outline[] | undefined;
  const json = parseCleanJson(text, file);
  if (json !== undefined) {
    const lineOf = async (path: Path): Promise<number> => {
      outlines ??= (await import('./yaml.js')).outlineYaml(text);
      return lineIn(text, outlines[0], path);
    };
    return [{ file, value: json, lineOf, typedAt: () => undefined }];
  }

  const { parseAsKubectl, outlineYaml } = await import('./yaml.js');
  const { values, source } = parseAsKubectl(text, file, dialect);
  countKeysWithinLimits(values, file);
  const outline = (index: number): Outline | undefined => {
    outlines ??= outlineYaml(source);
    return outlines[index];
  };
  return values
    .map<Document>((value, index) => ({
      file,
      value,
      lineOf: async (path) => lineIn(source, outline(index), path),
      typedAt: (path) => follow(outline(index), path)[path.length]?.typed,
    }))
    .filter(({ value }) => value !== null);
}

/** The one document of a YAML or JSON text. */
export async function parseDocument(text: string, file: string): Promise<Document> {
  const [first, second] = await parseDocuments(text, file);
  if (second) {
    const line = await second.lineOf([]);
    throw new InputError({ file, line, cause: 'a second document starts here', fix: 'Keep one document in the file.' });
  }
  return first ?? { file, value: null, lineOf: async () => 1, typedAt: () => undefined };
}
