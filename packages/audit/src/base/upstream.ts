import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '@planproof/evidence';
import { git } from '@planproof/runner';

const MAIN_NAMES = ['main', 'master', 'trunk'];
const MADE_HERE = /^(\w+) (?:commit|cherry-pick|revert|am|[^:]*\((?:pick|reword|edit|squash|fixup|continue)\))/;

/** Commits of the main branch, in a row, that came into the workspace during the task. */
export interface Arrival {
  from: string;
  to: string;
  commits: number;
  /** They are on a remote, or have another author. Without that, the agent could change a sealed test by way of main. */
  isOthers: boolean;
}

export const headOf = (cwd: string, env: Environment): string | undefined =>
  existsSync(join(cwd, '.git')) ? git(['rev-parse', '--verify', '--quiet', 'HEAD'], { cwd, env }) : undefined;

/** What a merge or a rebase has brought from the main branch since `since` was checked out, oldest first. */
export function arrivalsSince(since: string | undefined, cwd: string, env: Environment): Arrival[] {
  if (since === undefined || (headOf(cwd, env) ?? since) === since) return [];
  const lines = (...args: string[]): string[] => git(args, { cwd, env })?.split('\n').filter(Boolean) ?? [];
  const refs = (...patterns: string[]): string[] => lines('for-each-ref', '--format=%(refname)', ...patterns);
  const [branch = 'HEAD'] = lines('symbolic-ref', '--quiet', 'HEAD');
  const locals = MAIN_NAMES.map((name) => `refs/heads/${name}`);
  const remotes = refs(...['HEAD', ...MAIN_NAMES].map((name) => `refs/remotes/*/${name}`));
  const historyOf = (tip: string): string[] =>
    lines('merge-base', 'HEAD', tip).flatMap((shared) =>
      lines('log', '--first-parent', '--reverse', '--format=%H %P\t%ae', shared, `^${since}`, '--'),
    );
  const published = remotes.map(historyOf);
  const unpublished = refs(...locals).flatMap((tip) => (tip === branch ? [] : [historyOf(tip)]));
  const [history = []] = [...published, ...unpublished].sort((a, b) => b.length - a.length);
  if (history.length === 0) return [];

  // The agent's own commits stay its work after it has pushed or merged them.
  const reflog = lines('log', '--walk-reflogs', '--format=%H %gs', locals.includes(branch) ? 'HEAD' : branch, '--');
  const own = new Set(reflog.map((line) => MADE_HERE.exec(line)?.[1]));
  const newest = history.at(-1)?.split(' ')[0];
  const ownAuthors = [...lines('config', 'user.email'), ...lines('log', '--format=%ae', 'HEAD', `^${newest}`, '--')];
  const isPublished = new Set(published.flat());

  const arrivals: Arrival[] = [];
  for (const line of history) {
    const [commits = '', author = ''] = line.split('\t');
    const [to = '', from, merged] = commits.split(' ');
    if (!from || own.has(to) || (merged && own.has(merged))) continue;
    const isOthers = isPublished.has(line) || !ownAuthors.includes(author);
    const last = arrivals.at(-1);
    if (last?.to === from && last.isOthers === isOthers) Object.assign(last, { to, commits: last.commits + 1 });
    else arrivals.push({ from, to, commits: 1, isOthers });
  }
  return arrivals;
}
