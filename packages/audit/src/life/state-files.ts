import { lstatSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { type Check, withoutDefaults } from '@planproof/contract';
import { existsUnlinked, makeFolders, STATE_DIRECTORY } from '@planproof/evidence';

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
