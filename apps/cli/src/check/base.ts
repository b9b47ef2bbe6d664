// The manifests before a change.
import { InputError, isFolder, type Manifest, readManifests } from '@planproof/input';
import type { Io } from '../frame/io.js';

/** What the shell makes of `<(command)`, which is no name that its user knows. */
const PIPE = /^\/(dev|proc\/self)\/fd\/\d+$/;

/** A command that fails prints nothing, and the shell goes on. Taken as the base, that would hide every deletion. */
export async function readBase(path: string, io: Io): Promise<Manifest[]> {
  const label = PIPE.test(path) || path === '-' ? '(--base)' : undefined;
  const base = await readManifests(path, io);
  if (base.length === 0 && path !== '/dev/null' && !isFolder(path, io))
    throw new InputError({
      file: label ?? path,
      cause: 'the base has no Kubernetes object, so the check would see no deletion',
      fix: 'Check that the command which made it succeeded. For a first install, give --base /dev/null.',
    });
  return base.map((one) => ({ ...one, file: label ?? one.file }));
}
