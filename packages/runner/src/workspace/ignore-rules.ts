import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Environment, git, splitPaths } from './git.js';
import { isFileOrLink, type Scope } from './scope.js';
import { emptyListing, noRules, type RulesOf, walk } from './walk.js';

/** What tools write beside the code. A project with no git, or a thin .gitignore, can still run its tests. */
const CACHES = [
  ...['node_modules', '.venv', '__pycache__', '.pytest_cache', '.mypy_cache', '.ruff_cache', '.hypothesis', '.tox'],
  ...['.nox', '.coverage', '.nyc_output', '.turbo', '.eslintcache', '.gradle', '.DS_Store', '.*.sw[op]'],
  ...['venv/', '/.worktrees/', '/.claude/worktrees/'],
];

const readRules = (file: string): string =>
  statSync(file, { throwIfNoEntry: false })?.isFile() ? new TextDecoder().decode(readFileSync(file)) : '';

/** The rules that git keeps outside the work tree, lowest precedence first. */
function outerRules(cwd: string, env: Environment): string[] {
  const own = git(['rev-parse', '--git-path', 'info/exclude'], { cwd, env });
  if (own === undefined) return [];
  const global =
    git(['config', '--path', 'core.excludesFile'], { cwd, env }) ??
    join(env.XDG_CONFIG_HOME || join(env.HOME ?? homedir(), '.config'), 'git', 'ignore');
  return [global, own].map((file) => readRules(resolve(cwd, file.trim())));
}

const isLinkedWorkTree = (folder: string): boolean => /^gitdir: .*\/worktrees\/[^/]+$/.test(readRules(`${folder}.git`));

function rulesToday(
  root: string,
  folder: string,
  has: (name: string) => boolean,
  env: Environment,
): string | undefined {
  const texts = has('.gitignore') ? [readRules(`${root}/${folder}.gitignore`)] : [];
  if (folder === '') texts.unshift(...CACHES, ...(existsSync(join(root, '.git')) ? outerRules(root, env) : []));
  // A tagged cache (https://bford.info/cachedir/) such as Cargo's target, or a work tree with a task of its own.
  else if (has('CACHEDIR.TAG') || (has('.git') && isLinkedWorkTree(`${root}/${folder}`))) texts.push('*');
  return texts.length > 0 ? texts.join('\n') : undefined;
}

/** Whether no ignore rule was added or changed since the scope was captured. It costs no second walk. */
export function hasSameRules(
  root: string,
  scope: Scope,
  { files, leftOut }: { files: Map<string, unknown>; leftOut: string[] },
  env: Environment,
): boolean {
  const before = new Map(scope.rules);
  const ignoreFiles = [...files.keys(), ...leftOut].filter((path) => path.endsWith('/.gitignore'));
  return ['', ...ignoreFiles.map((path) => path.slice(0, -'.gitignore'.length))].every(
    (folder) => before.get(folder) === rulesToday(root, folder, (name) => existsSync(`${root}/${folder}${name}`), env),
  );
}

/** The scope that the ignore rules give today. */
export function captureScope(root: string, env: Environment): Scope {
  const rules: Scope['rules'] = [];
  const rulesOf: RulesOf = (folder, entries) => {
    const text = rulesToday(root, folder, (name) => entries.some((it) => it.name === name && it.isFile()), env);
    if (text !== undefined) rules.push([folder, text]);
    return text;
  };
  const listed = new Set(walk(root, '', noRules(), rulesOf, emptyListing()).files);
  const tracked = existsSync(join(root, '.git')) ? trackedFiles(root, env) : [];
  return { rules, kept: tracked.filter((path) => !listed.has(path) && isFileOrLink(root, path)) };
}

export const trackedFiles = (cwd: string, env: Environment): string[] =>
  splitPaths(git(['ls-files', '-z', '--recurse-submodules'], { cwd, env }));
