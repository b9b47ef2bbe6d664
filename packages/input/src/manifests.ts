// Rendered Kubernetes manifests, from a file, a folder or standard input, each with the place that it came from.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type Document, type Path, parseDocuments } from './document.js';
import { itemsOf, withKindOf } from './dump/lists.js';
import { InputError } from './error.js';
import { fileLabel, type Origin, readText } from './read.js';
import { isMapping } from './shape.js';

export interface Manifest {
  object: { apiVersion: string; kind: string; metadata: { name: string } };
  file: string;
  /** The line of the field at this path, or of the nearest one above it. */
  lineOf(path: Path): Promise<number>;
}

const RENDER_FIRST = 'Give rendered manifests, such as the output of helm template or kustomize build.';
const KUSTOMIZATIONS = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

const shellWord = (path: string): string => (/^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`);

function notRendered(file: string, folder: string, tool: 'helm' | 'kustomize', line = 1): InputError {
  const [what, command] =
    tool === 'helm'
      ? [
          'a Helm chart',
          `helm template RELEASE ${shellWord(folder)} -n NAMESPACE --dry-run=server | planproof check - -n NAMESPACE`,
        ]
      : ['a kustomization', `kubectl kustomize ${shellWord(folder)} | planproof check -`];
  return new InputError({
    file,
    line,
    cause: `this is part of ${what}, which is not rendered`,
    fix: `Render it:\n${command}`,
  });
}

export function isFolder(path: string, { cwd = '' }: Origin): boolean {
  try {
    return path !== '-' && statSync(resolve(cwd, path)).isDirectory();
  } catch {
    return false;
  }
}

/** As `kubectl apply --recursive`, but for hidden folders. A link to a folder is not followed there either. */
function filesIn(folder: string, { cwd = '' }: Origin): string[] {
  const entries = readdirSync(resolve(cwd, folder), { withFileTypes: true }).filter(
    ({ name }) => !name.startsWith('.'),
  );
  for (const { name } of entries) {
    if (name === 'Chart.yaml') throw notRendered(join(folder, name), folder, 'helm');
    if (KUSTOMIZATIONS.includes(name)) throw notRendered(join(folder, name), folder, 'kustomize');
  }
  return entries
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesIn(path, { cwd });
      return /\.(ya?ml|json)$/i.test(path) && entry.name !== 'planproof.policy.yaml' ? [path] : [];
    });
}

/** Whether a document is for the API server, or is the source of such documents, and is none of planproof's own. */
export function isManifest(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0 && value.every(isManifest);
  if (!isMapping(value) || typeof value.apiVersion !== 'string') return false;
  return !/^planproof\b/i.test(value.apiVersion) && !/^plan$/i.test(`${value.kind}`) && !('steps' in value);
}

async function manifestsIn(document: Document, value: unknown, at: Path): Promise<Manifest[]> {
  const { file } = document;
  const lineOf = (path: Path): Promise<number> => document.lineOf([...at, ...path]);
  const items =
    Array.isArray(value) || (isMapping(value) && /List$/.test(`${value.kind}`)) ? itemsOf(value) : undefined;
  if (items) {
    const within = (index: number): Path => (Array.isArray(value) ? [...at, index] : [...at, 'items', index]);
    const lists = items.map((item, index) =>
      item === null ? [] : manifestsIn(document, withKindOf(value, item), within(index)),
    );
    return (await Promise.all(lists)).flat();
  }
  const fail = async (path: Path, cause: string): Promise<never> => {
    throw new InputError({ file, line: await lineOf(path), cause, fix: RENDER_FIRST });
  };
  if (!isMapping(value)) return fail([], 'this is not a Kubernetes object');
  if (Object.keys(value).length === 0) return [];
  if (/^kustomize\.config\.k8s\.io\//.test(`${value.apiVersion}`)) throw notRendered(file, dirname(file), 'kustomize');
  if (value.kind === undefined && /^v[12]$/.test(`${value.apiVersion}`) && 'version' in value)
    throw notRendered(file, dirname(file), 'helm');
  for (const key of ['kind', 'apiVersion'])
    if (typeof value[key] !== 'string' || value[key] === '') await fail([key], `this object has no \`${key}\``);
  const metadata = isMapping(value.metadata) ? value.metadata : {};
  // A hook that is made anew for each sync has only the start of its name.
  const name = metadata.name ?? metadata.generateName;
  if (typeof name !== 'string' || name === '')
    await fail(['metadata', 'name'], 'this object has no text as `metadata.name`');
  if (typeof (metadata.namespace ?? '') !== 'string')
    await fail(['metadata', 'namespace'], '`metadata.namespace` is not text');
  return [{ object: { ...value, metadata: { ...metadata, name } } as Manifest['object'], file, lineOf }];
}

/** A template of a chart has actions outside its strings, which is where they break it as YAML. */
function refuseTemplate(text: string, path: string, { cwd = '' }: Origin): void {
  const action = /^(?:[ \t]*(?:- )?(?:[\w./-]+: +)?)\{\{-? *(?:\.|\$|include|if|with|range|template|define|\/\*)/m.exec(
    text,
  );
  if (!action) return;
  const line = text.slice(0, action.index + action[0].length).split('\n').length;
  let chart = dirname(path);
  while (chart !== dirname(chart) && !existsSync(resolve(cwd, chart, 'Chart.yaml'))) chart = dirname(chart);
  throw notRendered(fileLabel(path), existsSync(resolve(cwd, chart, 'Chart.yaml')) ? chart : 'CHART', 'helm', line);
}

/** The documents of a text, typed as kubectl and Helm type them. */
export async function parseManifestText(text: string, path: string, origin: Origin): Promise<Document[]> {
  try {
    return await parseDocuments(text, fileLabel(path), 'kubernetes');
  } catch (error) {
    refuseTemplate(text, path, origin);
    throw error;
  }
}

export async function manifestsOf(documents: readonly Document[]): Promise<Manifest[]> {
  const manifests: Manifest[][] = [];
  for (const document of documents) manifests.push(await manifestsIn(document, document.value, []));
  return manifests.flat();
}

export async function readManifests(path: string, origin: Origin): Promise<Manifest[]> {
  const documents: Document[][] = [];
  for (const file of isFolder(path, origin) ? filesIn(path, origin) : [path])
    documents.push(await parseManifestText(await readText(file, origin), file, origin));
  return manifestsOf(documents.flat());
}
