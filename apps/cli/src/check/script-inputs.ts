// The manifests and patches that a script gives to kubectl.
import { dirname, join } from 'node:path';
import {
  fileLabel,
  InputError,
  isFolder,
  manifestsOf,
  parseManifestText,
  readManifests,
  readText,
} from '@planproof/input';
import type { InputSource } from '@planproof/translate';
import type { Io } from '../frame/io.js';

async function read({ holds, path, text, isRecursive }: InputSource, io: Io): Promise<unknown[]> {
  if (holds === 'manifests' && path !== undefined) {
    const takesAll = isRecursive || !isFolder(path, io);
    const manifests = await readManifests(path, io);
    return manifests
      .filter(({ file }) => takesAll || dirname(file) === dirname(join(path, 'file')))
      .map(({ object }) => object);
  }
  const documents = await parseManifestText(text ?? (await readText(path ?? '', io)), path ?? '-', io);
  return holds === 'patch'
    ? documents.map(({ value }) => value)
    : (await manifestsOf(documents)).map(({ object }) => object);
}

/** A fault in text that the script holds is placed at the script's line. */
export async function readScriptInput(script: string, source: InputSource, io: Io): Promise<unknown[]> {
  try {
    return await read(source, io);
  } catch (error) {
    if (!(error instanceof InputError) || source.path !== undefined) throw error;
    const [{ line = 1, cause, fix }] = error.problems;
    throw new InputError({
      file: fileLabel(script),
      line: source.line,
      cause: `in line ${line} of what kubectl is given, ${cause}`,
      fix,
    });
  }
}
