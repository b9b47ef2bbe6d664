import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { openLine, sha256, signLine } from './envelope.js';
import { EvidenceError } from './errors.js';
import { createOnce, readIfPresent, syncDirectory, writeDurably } from './files.js';
import { makeFolders } from './folders.js';
import { deriveKey } from './key.js';
import { FORMAT_VERSION, type Pointer, type Position, startOf } from './record.js';

/** What the log held at the last acknowledged write. It lives outside the workspace, so a cut or a rollback shows. */
export interface Head {
  version: number;
  workspace: string;
  /** Tells a renamed workspace from a copy of one. */
  directoryId: string;
  /** Random. The records' key is derived from it. */
  logId: string;
  end: Position | Pointer;
  latest: Record<string, Pointer>;
}

export const headFileOf = (home: string, workspace: string): string =>
  join(home, 'workspaces', sha256(workspace).slice(0, 32), 'head.json');

function directoryIdOf(workspace: string): string {
  const { ino, birthtimeNs } = statSync(workspace, { bigint: true });
  return `${ino}:${birthtimeNs}`;
}

export function newHead(workspace: string): Head {
  const logId = randomBytes(32).toString('hex');
  const directoryId = directoryIdOf(workspace);
  return { version: FORMAT_VERSION, workspace, directoryId, logId, end: startOf(logId), latest: {} };
}

const open = (bytes: Buffer, key: Buffer): Head | undefined =>
  bytes.at(-1) === 0x0a ? openLine<Head>(deriveKey(key, 'head'), bytes.subarray(0, -1)) : undefined;

export function parseHead(bytes: Buffer, key: Buffer | undefined, home: string, workspace: string): Head {
  const place = { file: headFileOf(home, workspace) };
  if (!key) throw new EvidenceError('wrong-key', place, 'the key that signed this head is missing');
  const head = open(bytes, key);
  if (!head) {
    throw new EvidenceError('head-changed', place, 'the signed head was changed, or another key signed it');
  }
  if (head.version > FORMAT_VERSION) {
    throw new EvidenceError('newer-format', place, 'a newer planproof wrote this evidence; upgrade to read it');
  }
  if (head.workspace !== workspace) {
    throw new EvidenceError('log-foreign', place, `this is the signed head of another workspace, ${head.workspace}`);
  }
  return head;
}

/** The head of this same directory under a name that it no longer has. */
export function findHeadBeforeRename(key: Buffer, home: string, workspace: string): Head | undefined {
  const folder = join(home, 'workspaces');
  const directoryId = directoryIdOf(workspace);
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const bytes = readIfPresent(join(folder, name, 'head.json'));
    const head = bytes && open(bytes, key);
    if (head?.directoryId === directoryId) return parseHead(bytes as Buffer, key, home, head.workspace);
  }
  return undefined;
}

const bytesOf = (head: Head, key: Buffer): Buffer =>
  Buffer.concat([signLine(deriveKey(key, 'head'), head), Buffer.from('\n')]);

export function createHead(head: Head, key: Buffer, home: string): void {
  createOnce(headFileOf(home, head.workspace), bytesOf(head, key));
}

/** Replaces the head in one step. The caller holds the lock. */
export function writeHead(head: Head, key: Buffer, home: string, workspace: string): void {
  const file = headFileOf(home, workspace);
  makeFolders(dirname(file), 0o700);
  writeDurably(`${file}.next`, bytesOf({ ...head, workspace, directoryId: directoryIdOf(workspace) }, key));
  renameSync(`${file}.next`, file);
  syncDirectory(dirname(file));
  if (head.workspace !== workspace) rmSync(headFileOf(home, head.workspace), { force: true });
}
