import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** No audit takes this long. */
const ABANDONED_MS = 24 * 3600 * 1000;

function remove(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // A check made it read-only, or it is another user's. The system clears its temporary files in the end.
  }
}

/** Removes what killed runs left. */
export function removeAbandonedScratch(): void {
  for (const name of readdirSync(tmpdir())) {
    const made = /^planproof-(\d{13})-\w{6}$/.exec(name)?.[1];
    if (made && Date.now() - Number(made) > ABANDONED_MS) remove(join(tmpdir(), name));
  }
}

/** A temporary folder that only this user can read. */
export class Scratch {
  readonly path = realpathSync(mkdtempSync(join(tmpdir(), `planproof-${Date.now()}-`)));

  remove(): void {
    remove(this.path);
  }
}
