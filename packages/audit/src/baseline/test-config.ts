import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { canonicalJson, sha256 } from '@planproof/evidence';
import { decodeText } from '@planproof/input';
import { parse as parseToml } from 'smol-toml';

// Some files hold test settings beside dependencies and versions, which honest work changes. Only the settings count.

export const NO_SETTINGS = 'none';

const textOf = (file: string): string => (statSync(file).isFile() ? decodeText(readFileSync(file)) : '');

export function packageOf(file: string): { scripts?: Record<string, unknown>; packageManager?: unknown } | undefined {
  try {
    return JSON.parse(textOf(file)) ?? undefined;
  } catch {
    return undefined;
  }
}

const pick = (value: unknown, paths: string[]): [string, unknown][] =>
  paths
    .map<[string, unknown]>((path) => [path, path.split('.').reduce((it, key) => Object(it)[key], value)])
    .filter(([, found]) => found !== undefined);

const LINTERS = ['mypy', 'ruff', 'flake8', 'pyright'];

/** What the checks run. With no `words`, every package script counts. */
export interface Reached {
  tools: readonly string[];
  words?: readonly string[] | undefined;
}

/** Whether a word runs this script: by its name, as its hook, or by a pattern as `run-s` and `pnpm run` take them. */
export function runsScript(word: string, name: string): boolean {
  const start = /^(?:npm:|\/\^)?([\w:-]+?)(?:\*+|\.\*.*|\/)$/.exec(word)?.[1];
  if (start !== undefined) return (word.endsWith('*') || word.startsWith('/')) && name.startsWith(start);
  const script = word === 't' ? 'test' : word.replace(/^npm:/, '');
  return [script, `pre${script}`, `post${script}`].includes(name);
}

function withReachedScripts(manifest: { scripts?: object }, seeds: Reached['words']): object {
  if (!seeds) return manifest;
  const [words, reached] = [new Set(seeds), new Map<string, unknown>()];
  for (const word of words) {
    for (const [name, script] of Object.entries(manifest.scripts ?? {})) {
      if (!runsScript(word, name)) continue;
      reached.set(name, script);
      for (const next of String(script).split(/[\s;&|()`<>'"]+/)) words.add(next);
    }
  }
  return { ...manifest, scripts: reached.size > 0 ? Object.fromEntries(reached) : undefined };
}

const SETTINGS: Record<string, (text: string, reached: Reached) => unknown[]> = {
  'package.json': (text, { words }) =>
    pick(withReachedScripts(JSON.parse(text || '{}'), words), [
      'scripts',
      'config',
      'workspaces',
      'jest',
      'mocha',
      'ava',
      'tap',
      'c8',
      'nyc',
      'babel',
    ]),
  'pyproject.toml': (text, { tools }) => {
    const runners = ['pytest', 'coverage', 'tox', 'hatch.envs', 'pdm.scripts', 'poe', 'poetry.plugins.pytest11'];
    const sections = [...runners, ...LINTERS.filter((it) => tools.includes(it))].map((it) => `tool.${it}`);
    return pick(parseToml(text), [...sections, 'project.entry-points.pytest11']);
  },
  'Cargo.toml': (text) =>
    pick(parseToml(text), [
      'test',
      'package.autotests',
      'lib.test',
      'lib.doctest',
      'lib.harness',
      'workspace.default-members',
    ]),
  'setup.cfg': (text, { tools }) =>
    text
      .split(/^(?=\[)/m)
      .filter((section) =>
        ['tool:pytest', 'coverage', 'tox', ...LINTERS.filter((it) => tools.includes(it))].some((it) =>
          section.startsWith(`[${it}`),
        ),
      )
      .map((section) => section.trim().split(/\r?\n/)),
  '.npmrc': (text) =>
    text.match(
      /^\s*["']?(?:script-shell|node-options|ignore-scripts|if-present|workspaces?|prefix|\w+config)\b.*/gim,
    ) ?? [],
};

/** A digest of the test settings in a file of mixed content. Undefined if the whole file counts. */
export function settingsIn(name: string, text: () => string, reached: Reached): string | undefined {
  const read = Object.hasOwn(SETTINGS, name) ? SETTINGS[name] : undefined;
  try {
    const settings = read?.(text(), reached);
    return settings && (settings.length === 0 ? NO_SETTINGS : sha256(canonicalJson(settings)));
  } catch {
    return undefined;
  }
}

export const settingsDigest = (file: string, reached: Reached): string | undefined =>
  settingsIn(basename(file), () => textOf(file), reached);

/** A task runner or a script can start tox without naming it. */
const MAY_RUN_TOX = /^(?:[tn]ox|hatch|pdm|poe)$|\.(?:py|[cm]?[jt]s)$/;
/** Python ends a line at more characters than a newline, so any control character can come before a header. */
const BEFORE_HEADER = /(?=\[)(?<=[\p{Cc}\p{Zl}\p{Zp}] *)/u;
const TOX_HEADER = /^\[(?:tox|testenv(?::[^\]\s#;]*)?)\]\r?\n/;

/** A config file less the sections that none of these tools reads: in tox.ini, those of tox where pytest runs without it. */
export function withoutIdleSections(name: string, text: string, { tools, words }: Reached): string {
  const isToxIdle = words !== undefined && tools.includes('pytest') && !tools.some((it) => MAY_RUN_TOX.test(it));
  if (name !== 'tox.ini' || !isToxIdle) return text;
  return text
    .split(BEFORE_HEADER)
    .filter((section) => !TOX_HEADER.test(section))
    .join('');
}
