import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseDocuments, readText, validate } from '@planproof/input';
import { type Kuberc, kubercSchema } from '@planproof/translate';
import type { Io } from '../frame/io.js';

/** The preferences that kubectl would use here. Of several documents, it takes the first. */
export async function loadKuberc(io: Io): Promise<Kuberc | undefined> {
  const { KUBERC, KUBECTL_KUBERC, HOME = homedir() } = io.env;
  if (KUBERC === 'off' || KUBECTL_KUBERC?.toLowerCase() === 'false') return undefined;
  const path = KUBERC ? resolve(io.cwd, KUBERC) : join(HOME, '.kube', 'kuberc');
  if (!KUBERC && !existsSync(path)) return undefined;
  const documents = await parseDocuments(await readText(path, io), path);
  const first = documents.find(({ value }) => value !== null && value !== undefined);
  return first && validate(kubercSchema, first);
}
