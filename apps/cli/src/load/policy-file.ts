import { lstatSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileLabel, InputError, parseDocument, readText, validate } from '@planproof/input';
import { type Policy, policySchema } from '@planproof/kernel';
import type { Io } from '../frame/io.js';
import { refuseOtherKind, wholeFileError } from './file-kinds.js';

const DEFAULT_POLICY_FILE = 'planproof.policy.yaml';

/** The named policy file; else the default file if it is there; else null, for the default policy. */
export function policyFileOf(path: string | undefined, io: Io): string | null {
  const isThere = (name: string): boolean => lstatSync(resolve(io.cwd, name), { throwIfNoEntry: false }) !== undefined;
  if (path !== undefined || isThere(DEFAULT_POLICY_FILE)) return path ?? DEFAULT_POLICY_FILE;
  // The defaults allow more than most policies, so one with a slip in its name must not be passed over.
  const file = ['yml', 'json', 'yaml.txt'].map((ending) => `planproof.policy.${ending}`).find(isThere);
  if (file === undefined) return null;
  const fix = `Rename it to ${DEFAULT_POLICY_FILE}, or give it with --policy.`;
  throw new InputError({ file, cause: 'a policy with this name is not read by default', fix });
}

/** What a report says of where its policy and its cluster came from. */
export const originsOf = (
  { policy, cluster }: { policy?: string | undefined; cluster?: unknown },
  io: Io,
): { policyFile: string | null; isLive: boolean } => ({
  policyFile: policyFileOf(policy, io),
  isLive: cluster === undefined,
});

export async function loadPolicy(path: string | undefined, io: Io): Promise<Policy> {
  const file = policyFileOf(path, io);
  if (file === null) return policySchema.parse({});
  const text = await readText(file, io);
  // A failed download or redirect leaves such a file, and the defaults would drop each protection and approver.
  if (text.trim() === '') {
    const fix = 'Restore it. For the default policy, write `kind: Policy` into it.';
    throw wholeFileError(file, 'the file is empty', fix);
  }
  return validate(policySchema, await refuseOtherKind(await parseDocument(text, fileLabel(file)), 'a policy'));
}
