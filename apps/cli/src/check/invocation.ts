// How a script would run if it were started here.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { InputError, LIMITS } from '@planproof/input';
import type { FileSystem, Invocation } from '@planproof/translate';
import type { Io } from '../frame/io.js';
import { loadKuberc } from '../load/kuberc.js';

export interface InvocationOptions {
  args?: string[] | undefined;
  /** Each is `NAME=VALUE`. */
  env?: string[] | undefined;
}

function orNothing<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const files: FileSystem = {
  readFile: (path) =>
    orNothing(() => {
      const stats = statSync(path);
      return stats.isFile() && stats.size <= LIMITS.bytes ? readFileSync(path, 'utf8') : undefined;
    }),
  realPath: (path) => orNothing(() => realpathSync(path)),
};

function variableOf(text: string): [string, string] {
  const [, name, value = ''] = /^([A-Za-z_]\w*)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InputError({ cause: '--env needs NAME=VALUE', fix: 'For example: --env NODE=n1' });
  return [name, value];
}

export async function invocationOf(
  path: string,
  { args = [], env = [] }: InvocationOptions,
  io: Io,
): Promise<Invocation> {
  // The check's own environment can hold secrets, so it says only which names are set.
  const set = Object.keys(io.env).map((name) => [name, null]);
  return {
    args,
    env: Object.fromEntries([...set, ...env.map(variableOf)]),
    file: path === '-' ? undefined : path,
    directory: io.cwd.startsWith('/') ? io.cwd : undefined,
    files,
    kuberc: await loadKuberc(io),
  };
}
