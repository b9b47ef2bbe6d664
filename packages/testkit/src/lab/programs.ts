import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { execaSync } from 'execa';

const KUBERNETES = '1.34';
const PROGRAMS = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kubectl'] as const;
export type Program = (typeof PROGRAMS)[number];

/**
 * The one folder that holds all these programs, so that their versions agree: a folder on PATH, or else the
 * user's cache, which is filled from conda-forge on first use.
 */
export function findCondaPrograms(name: string, programs: readonly string[], packages: string[]): string {
  const holdsAll = (folder: string): boolean => programs.every((program) => existsSync(join(folder, program)));
  const prefix = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'planproof', name);
  const cache = join(prefix, 'bin');
  const found = [...(process.env.PATH ?? '').split(delimiter), cache].find(holdsAll);
  if (found) return found;

  console.error(`Installing ${packages.join(', ')} from conda-forge into ${prefix}`);
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '-c', 'conda-forge'];
  const { shortMessage } = execaSync('micromamba', [...args, ...packages], { stdio: ['ignore', 2, 2], reject: false });
  if (holdsAll(cache)) return cache;
  throw new Error(
    `This needs ${programs.join(', ')} in one folder on PATH, or micromamba to install them. ` +
      (shortMessage ?? 'The install lacks one of them.'),
  );
}

export const findPrograms = (): string =>
  findCondaPrograms(`lab-${KUBERNETES}`, PROGRAMS, [
    `kubernetes-server=${KUBERNETES}`,
    `kubernetes-client=${KUBERNETES}`,
    'etcd',
  ]);
