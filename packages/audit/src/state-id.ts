import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { STATE_DIRECTORY, sha256 } from '@planproof/evidence';
import { stateOf } from '@planproof/runner/fingerprint';

/** A digest of the plan and config files as bytes, which costs no parsing. */
export function criteriaFilesDigest(workspace: string): string {
  const state = join(workspace, STATE_DIRECTORY);
  const named = existsSync(join(state, 'plans/')) ? readdirSync(join(state, 'plans')).sort() : [];
  const files = ['plan.json', 'config.json', ...named.map((name) => `plans/${name}`)];
  return sha256(files.map((file) => `${stateOf(join(state, file))?.digest} ${file}\0`).join(''));
}

/** Names one state of the work: these files, under these plans, for this activation or amendment. */
export const stateIdOf = (filesDigest: string, criteriaDigest: string, requestSeq: number): string =>
  sha256(`${filesDigest} ${criteriaDigest} ${requestSeq}`);
