import { lstatSync } from 'node:fs';
import { emptyListing, type Listing, noRules, type RulesOf, walk } from './walk.js';

/** Which files are the workspace. It is fixed when a request is activated, so a later ignore rule hides nothing. */
export interface Scope {
  /** Each folder that had ignore rules, with their text. */
  rules: [folder: string, text: string][];
  /** Files that count although a rule matches them, such as those that git tracks. */
  kept: string[];
  /** Files and folders that do not count although no rule matches them: the reports that checks write. */
  reports?: string[] | undefined;
}

export function isFileOrLink(root: string, path: string): boolean {
  try {
    const stats = lstatSync(`${root}/${path}`);
    return stats.isFile() || stats.isSymbolicLink();
  } catch {
    return false;
  }
}

export function rulesIn(scope: Scope): RulesOf {
  const texts = new Map(scope.rules);
  const reports = scope.reports?.map((path) => `/${path.replace(/[\\*?[\]]/g, '\\$&')}`) ?? [];
  if (reports.length > 0) texts.set('', [texts.get(''), ...reports].join('\n'));
  return (folder) => texts.get(folder);
}

export function listWorkspace(root: string, scope: Scope): Listing {
  const { files, folders, leftOut } = walk(root, '', noRules(), rulesIn(scope), emptyListing());
  const kept = new Set(scope.kept.filter((path) => isFileOrLink(root, path)));
  return {
    files: (kept.size > 0 ? [...new Set([...files, ...kept])] : files).sort(),
    folders,
    leftOut: leftOut.filter((path) => !kept.has(path)).sort(),
  };
}

/** Every file below a folder, whatever the ignore rules say. */
export const listAll = (root: string, folder: string): string[] =>
  walk(root, folder, noRules(), () => undefined, emptyListing()).files;
