import { lstatSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type Check, withoutDefaults } from '@planproof/contract';
import { existsUnlinked, makeFolders, STATE_DIRECTORY } from '@planproof/evidence';
import type { BaseData } from '../base/base.js';
import { hiddenFolderOf } from '../base/hidden.js';
import { keepPacks, packFolderOf } from '../base/pack.js';
import type { Task } from '../task.js';

export const REQUEST_FILE = `${STATE_DIRECTORY}/request.json`;

/** Moves files of an earlier task to `.planproof/earlier/N/`. Nothing that a person wrote is deleted. */
export function setAside(workspace: string, files: readonly string[]): void {
  const earlier = join(workspace, STATE_DIRECTORY, 'earlier');
  let number = 1;
  while (existsUnlinked(earlier) && existsUnlinked(join(earlier, String(number)))) number++;
  for (const file of new Set(files)) {
    if (!lstatSync(join(workspace, file), { throwIfNoEntry: false })) continue;
    const target = join(earlier, String(number), relative(STATE_DIRECTORY, file));
    makeFolders(dirname(target));
    renameSync(join(workspace, file), target);
  }
}

const OPTIONAL_LISTS = ['protect', 'required_tools', 'outputs', 'requires_outputs'];

/** Writes a request or a plan as a person would, with no default spelt out. */
export function writeStateFile(workspace: string, file: string, value: object): void {
  const brief = (key: string, item: unknown): unknown => {
    if (key === 'verify' || key === 'acceptance_checks') return (item as Check[]).map(withoutDefaults);
    return OPTIONAL_LISTS.includes(key) && (item as unknown[]).length === 0 ? undefined : item;
  };
  writeFileSync(join(workspace, file), `${JSON.stringify(value, brief, 2)}\n`, { flag: 'wx' });
}

/** Longer than a tick of the kernel's clock for file times. */
const TICK_MS = 12;

/** A time by the clock of the workspace's file system, later than that of any write so far. */
export async function fileTimeNow(workspace: string): Promise<number> {
  await setTimeout(TICK_MS);
  const folder = join(workspace, STATE_DIRECTORY);
  utimesSync(folder, new Date(), new Date());
  return lstatSync(folder).ctimeMs;
}

/** Deletes the kept files that the task, as it now stands, does not need. */
export function dropPacks({ workspace, env, terms, isOpen }: Task, earlier: BaseData | undefined): void {
  const base = isOpen ? terms?.base : undefined;
  keepPacks(packFolderOf(workspace), base?.pack, base?.accepted?.pack);
  if (!earlier?.hidden || earlier.hidden.name === base?.hidden?.name) return;
  try {
    rmSync(join(hiddenFolderOf(env), earlier.hidden.name));
  } catch {
    // An agent's sandbox can make that folder read-only.
  }
}
