import { hash, randomUUID } from 'node:crypto';
import { closeSync, fstatSync, openSync, readdirSync, readlinkSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { existsUnlinked, makeFolders, STATE_DIRECTORY } from '@planproof/evidence';
import { type Fingerprint, fingerprint, type Mode, modeOf, type Scope, stateOf, type Version } from '@planproof/runner';
import { Refusal } from '../findings.js';

// A pack holds the content of each file, one after the other, and then an index in JSON. The evidence has the
// index's digest, and the index has each file's. It needs no git, and writes nothing into the user's repository.

export interface PackName {
  name: string;
  indexAt: number;
  digest: string;
}

/** The place of a link is where it points. */
type Entry = [path: string, mode: Mode, digest: string, place: [offset: number, length: number] | string];

const BUFFER_BYTES = 2 ** 22;

export const packFolderOf = (workspace: string): string => join(workspace, STATE_DIRECTORY, 'base');

/** Stores files in the pass that hashes them. `notes` go with them. */
export function writePack(
  folder: string,
  root: string,
  scope: Scope,
  notes?: object,
): { pack: PackName; now: Fingerprint } {
  if (!existsUnlinked(folder, 'folder')) makeFolders(folder, 0o700);
  const name = `${randomUUID()}.pack`;
  const descriptor = openSync(join(folder, name), 'wx', 0o600);
  try {
    const buffer = Buffer.allocUnsafe(BUFFER_BYTES);
    let [held, size] = [0, 0];
    const flush = (): void => {
      writeFileSync(descriptor, buffer.subarray(0, held));
      held = 0;
    };
    const add = (piece: Buffer): void => {
      if (held + piece.length > buffer.length) flush();
      held += piece.copy(buffer, held);
      size += piece.length;
    };
    const entries: Entry[] = [];
    const now = fingerprint(root, scope, (path) => {
      const [file, offset] = [`${root}/${path}`, size];
      const state = stateOf(file, add);
      const mode = state && modeOf(state);
      if (mode) entries.push([path, mode, state.digest, mode === 'l' ? readlinkSync(file) : [offset, size - offset]]);
      return state;
    });
    flush();
    const index = Buffer.from(JSON.stringify({ entries, notes }));
    writeFileSync(descriptor, index);
    return { pack: { name, indexAt: size, digest: hash('sha256', index, 'hex') }, now };
  } catch (error) {
    rmSync(join(folder, name));
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

function readChecked(file: string, offset: number, length: number | undefined, digest: string): Buffer {
  let content: Buffer | undefined;
  try {
    const descriptor = openSync(file, 'r');
    content = Buffer.alloc(length ?? Math.max(0, fstatSync(descriptor).size - offset));
    readSync(descriptor, content, { position: offset });
    closeSync(descriptor);
  } catch {
    // The refusal below covers a missing file.
  }
  if (content && hash('sha256', content, 'hex') === digest) return content;
  throw new Refusal([{ code: 'evidence-broken', name: 'pack-changed', subject: `${file} is missing or changed` }]);
}

export class Pack<Notes = undefined> {
  readonly notes: Notes;
  readonly #file: string;
  readonly #entries: Entry[];

  constructor(folder: string, { name, indexAt, digest }: PackName) {
    this.#file = join(folder, name);
    const index = JSON.parse(readChecked(this.#file, indexAt, undefined, digest).toString());
    this.#entries = index.entries;
    this.notes = index.notes;
  }

  files(): Map<string, Version> {
    return new Map(this.#entries.map((entry) => [entry[0], this.#versionOf(entry)]));
  }

  /** What makes the workspace as it was when it was packed. */
  overlayOn(root: string, { files }: Fingerprint): Map<string, Version | undefined> {
    const overlay = new Map<string, Version | undefined>();
    const added = new Set(files.keys());
    for (const entry of this.#entries) {
      const [path, mode, digest, place] = entry;
      const now = files.get(path);
      added.delete(path);
      const isSame =
        now &&
        modeOf(now) === mode &&
        (now.digest === digest || (mode === 'l' && readlinkSync(`${root}/${path}`) === place));
      if (!isSame) overlay.set(path, this.#versionOf(entry));
    }
    for (const path of added) overlay.set(path, undefined);
    return overlay;
  }

  #versionOf([, mode, digest, place]: Entry): Version {
    return {
      mode,
      read: () => (typeof place === 'string' ? Buffer.from(place) : readChecked(this.#file, ...place, digest)),
    };
  }
}

/** Deletes each pack of a folder but these. */
export function keepPacks(folder: string, ...kept: (PackName | undefined)[]): void {
  if (!existsUnlinked(folder, 'folder')) return;
  for (const name of readdirSync(folder)) {
    if (name.endsWith('.pack') && !kept.some((it) => it?.name === name)) rmSync(join(folder, name), { force: true });
  }
}
