import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { connect, disconnect, type FileEdit, type Host, type Scope, skillFolder } from '@planproof/hosts';
import writeFileAtomic from 'write-file-atomic';
import {
  copySkill,
  readReceipt,
  refuseForeignSkill,
  removeAndPrune,
  removeSkill,
  writeReceipt,
} from './skill-folder.js';

function write(edits: FileEdit[], scope: Scope): string[] {
  for (const { file, content } of edits) {
    if (content === undefined) removeAndPrune(file, scope.root);
    else {
      mkdirSync(dirname(file), { recursive: true });
      writeFileAtomic.sync(file, content);
    }
  }
  return edits.map(({ file }) => file);
}

/** Returns the paths that it wrote. It reads every settings file first, so one bad file changes nothing. */
export function install(hosts: Host[], scope: Scope): string[] {
  const connections = hosts.map((host) => ({ host, folder: skillFolder(host, scope), ...connect(host, scope) }));
  const folders = [...new Set(connections.map(({ folder }) => folder))];
  folders.forEach(refuseForeignSkill);

  // An earlier receipt wins: only it knows the settings from before the first install.
  for (const { host, folder, found } of connections)
    writeReceipt(folder, { ...readReceipt(folder), [host]: readReceipt(folder)[host] ?? found });
  for (const folder of folders) copySkill(folder, scope.tasksOnly);
  return [...folders, ...connections.flatMap(({ edits }) => write(edits, scope))];
}

/** Returns the paths that it changed or deleted. */
export function uninstall(hosts: Host[], scope: Scope): string[] {
  const edits = hosts.flatMap((host) => disconnect(host, scope, readReceipt(skillFolder(host, scope))[host] ?? []));
  const changed = write(edits, scope);
  for (const host of hosts) {
    const folder = skillFolder(host, scope);
    const { [host]: found, ...others } = readReceipt(folder);
    if (found === undefined) continue;
    if (Object.keys(others).length > 0) writeReceipt(folder, others);
    else {
      removeSkill(folder, scope.root);
      changed.push(folder);
    }
  }
  return changed;
}
