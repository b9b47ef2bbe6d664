import { randomBytes } from 'node:crypto';
import { realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Chain, recordAt, replay } from './chain.js';
import { sha256, signLine } from './envelope.js';
import { EvidenceError, errorCode, isReadOnly, readOnlyHome, readOnlyWorkspace, SetupError } from './errors.js';
import { existsUnlinked, makeStateDirectory, readIfPresent, STATE_DIRECTORY, UNSIGNED_MARK } from './files.js';
import { isWritable } from './folders.js';
import { createHead, findHeadBeforeRename, type Head, headFileOf, newHead, parseHead, writeHead } from './head.js';
import { deriveKey, type Environment, ensureKey, homeOf, readKey } from './key.js';
import { withLock } from './lock.js';
import { type Entry, type EvidenceRecord, FORMAT_VERSION, type Pointer, startOf } from './record.js';
import { MAX_RECORD_BYTES, Segments } from './segments.js';

const DEFAULT_ROTATE_BYTES = 2_000_000;

/** The first record of a log that took the place of a lost or damaged one. */
export const RESTARTED = 'log-restarted';

export interface LogOptions {
  rotateBytes?: number | undefined;
  env?: Environment | undefined;
}

/** The log at one moment. Nothing here costs more as the log grows. */
export interface LogView {
  /** The number of records. */
  readonly size: number;
  /** The number of the latest record of a type, or 0. */
  seqOf(type: string): number;
  latest<Data>(type: string): EvidenceRecord<Data> | undefined;
}

export interface Verified {
  records: number;
  archives: number;
  /** SHA-256 of the last record's line, which stands for the whole chain. */
  hash: string | undefined;
}

const EMPTY: LogView = { size: 0, seqOf: () => 0, latest: () => undefined };

/** One workspace's evidence. Reading writes nothing; the first append makes the key, the head and the folder. */
export class EvidenceLog {
  readonly workspace: string;
  readonly #env: Environment;
  readonly #home: string;
  readonly #headFile: string;
  readonly #segments: Segments;
  readonly #rotateBytes: number;

  constructor(workspace: string, { env = process.env, rotateBytes = DEFAULT_ROTATE_BYTES }: LogOptions = {}) {
    this.workspace = realpathSync(workspace);
    this.#env = env;
    this.#home = homeOf(env);
    this.#headFile = headFileOf(this.#home, this.workspace);
    this.#segments = new Segments(join(this.workspace, STATE_DIRECTORY, 'evidence'));
    this.#rotateBytes = rotateBytes;
  }

  /** Checks the end of the log against the signed head. Only `verify` checks the records before it. */
  read(): LogView {
    return this.#withHead((head) => (head ? this.#viewOf(this.#catchUp(head)) : EMPTY));
  }

  /** Streams every record through `visit`, oldest first, and throws at the first bad one. */
  verify(visit: (record: EvidenceRecord) => void = () => {}): Verified {
    let visited = 0;
    return this.#withHead((head) => {
      if (!head) return { records: 0, archives: 0, hash: undefined };
      const files = this.#segments.files();
      const end = replay(this.#chainOf(head), startOf(head.logId), (record) => {
        if (record.seq <= visited) return;
        visited = record.seq;
        visit(record);
      });
      const stray = files.find((file, index) => index >= end.segment || file !== this.#segments.fileOf(index + 1));
      if (stray) throw new EvidenceError('file-added', { file: stray }, 'this file is no part of the chain');
      return { records: end.seq, archives: end.segment - 1, hash: end.seq > 0 ? end.hash : undefined };
    });
  }

  /** What the signed head alone knows of the latest record of a type, whatever became of the log. */
  remembered<Memo>(type: string): { seq: number; memo: Memo | undefined } {
    const pointer = this.#parseHead(readIfPresent(this.#headFile))?.latest[type];
    return { seq: pointer?.seq ?? 0, memo: pointer?.memo as Memo | undefined };
  }

  /**
   * Returns once the record and the head are on disk. `guard` runs under the lock, and may throw to write nothing.
   * Where the head is read-only, as in an agent's sandbox, the record stays past it until `signHead` or the next append.
   */
  append<Data>(entry: Entry<Data>, guard?: (view: LogView) => void): EvidenceRecord<Data> {
    return this.#locked((assertHeld) => {
      const head = this.#withHead((found) => found && this.#catchUp(found));
      guard?.(head ? this.#viewOf(head) : EMPTY);
      assertHeld();
      return this.#write(head ?? this.#begin(), entry);
    });
  }

  hasNoHead(): boolean {
    return this.#withHead((head) => head === undefined);
  }

  /** Makes the key and an empty head where there is no log yet, so that a writer in a sandbox can begin it. */
  prepare(): void {
    if (!this.hasNoHead()) return;
    // The workspace is left as it is, so its lock cannot be taken. A head that is there by now is never replaced.
    createHead(newHead(this.workspace), ensureKey(this.#env), this.#home);
  }

  /** Brings the head up to the records that were written while it was read-only. From then on, their loss shows. */
  signHead(): void {
    this.#locked(() => {
      const head = this.#withHead((found) => found && this.#catchUp(found));
      if (head) this.#sign(head);
    });
  }

  /** Begins a new log that opens with `data`. What is left of the old one is moved aside, not deleted. */
  restart(data: object): EvidenceRecord {
    return this.#locked(() => {
      const { folder } = this.#segments;
      if (!isWritable(this.#home)) throw readOnlyHome(this.#home);
      if (existsUnlinked(folder)) {
        renameSync(folder, `${folder}-set-aside-${randomBytes(4).toString('hex')}`);
      }
      return this.#write(this.#begin(), { type: RESTARTED, data });
    });
  }

  /** The head comes before the first record, so records with no head are never ours. */
  #begin(): Head {
    const head = newHead(this.workspace);
    try {
      writeHead(head, ensureKey(this.#env), this.#home, this.workspace);
    } catch (error) {
      throw isReadOnly(error) ? readOnlyHome(this.#home, error) : error;
    }
    return head;
  }

  #write<Data>(head: Head, entry: Entry<Data>): EvidenceRecord<Data> {
    let { segment, offset } = head.end;
    if (offset >= this.#rotateBytes) {
      // An archive ends at a line end, so drop what an interrupted write may have left.
      this.#segments.write(segment, offset, Buffer.alloc(0));
      [segment, offset] = [segment + 1, 0];
    }
    const seq = head.end.seq + 1;
    const at = new Date().toISOString();
    const record = { ...entry, version: FORMAT_VERSION, seq, at, segment, prev: head.end.hash };
    const line = signLine(this.#chainOf(head).key, record);
    if (line.length > MAX_RECORD_BYTES) throw new SetupError(`a record can hold ${MAX_RECORD_BYTES} bytes at most`);
    this.#segments.write(segment, offset, Buffer.concat([line, Buffer.from('\n')]));

    const length = line.length + 1;
    const end = { seq, hash: sha256(line), segment, offset: offset + length, length };
    const latest = { ...head.latest, [entry.type]: { ...end, memo: entry.memo } };
    this.#sign({ ...head, end, latest });
    return record;
  }

  #sign(head: Head): void {
    const mark = join(this.workspace, UNSIGNED_MARK);
    try {
      writeHead(head, ensureKey(this.#env), this.#home, this.workspace);
      rmSync(mark, { force: true });
    } catch (error) {
      if (!isReadOnly(error)) throw error;
      if (!existsUnlinked(mark, 'file')) writeFileSync(mark, '');
    }
  }

  #locked<T>(action: (assertHeld: () => void) => T): T {
    try {
      // In the workspace, which is all that writers inside and outside a sandbox can both write to.
      const lock = join(makeStateDirectory(this.workspace), 'lock');
      existsUnlinked(lock, 'folder');
      return withLock(lock, action);
    } catch (error) {
      if (isReadOnly(error) && !isWritable(this.#segments.folder)) throw readOnlyWorkspace(this.workspace, error);
      if (!['ENOSPC', 'EDQUOT', 'EFBIG', 'EROFS', 'EACCES', 'EPERM'].includes(errorCode(error) ?? '')) throw error;
      const message = `cannot write evidence: ${(error as Error).message}. The earlier records are intact`;
      throw new SetupError(message, { cause: error });
    }
  }

  /** Readers take no lock, so one that saw a fault while a writer moved the head looks again before it raises an alarm. */
  #withHead<T>(use: (head: Head | undefined) => T): T {
    for (let attempt = 1; ; attempt++) {
      const bytes = readIfPresent(this.#headFile);
      try {
        const hasFolder = [dirname(this.#segments.folder), this.#segments.folder].every((it) =>
          existsUnlinked(it, 'folder'),
        );
        const head = this.#parseHead(bytes) ?? (hasFolder ? this.#headOfRenamedWorkspace() : undefined);
        if (head && head.end.seq > 0 && !this.#segments.has(head.end.segment) && this.#segments.files().length === 0) {
          const cause = `the evidence was deleted: the signed head counts ${head.end.seq} records`;
          throw new EvidenceError('log-deleted', { file: this.#segments.folder }, cause);
        }
        return use(head);
      } catch (error) {
        const moved = String(readIfPresent(this.#headFile)) !== String(bytes);
        if (!(error instanceof EvidenceError) || attempt === 5 || (attempt > 1 && !moved)) throw error;
      }
    }
  }

  #parseHead(bytes: Buffer | undefined): Head | undefined {
    return bytes && parseHead(bytes, readKey(this.#env), this.#home, this.workspace);
  }

  #headOfRenamedWorkspace(): Head | undefined {
    if (this.#segments.files().length === 0) return undefined;
    const key = readKey(this.#env);
    const head = key && findHeadBeforeRename(key, this.#home, this.workspace);
    if (head) return head;
    const cause = `no signed head in ${this.#home} vouches for this evidence: it was copied from another workspace, or PLANPROOF_HOME or the key has changed`;
    throw new EvidenceError('log-foreign', { file: this.#segments.folder }, cause);
  }

  #chainOf(head: Head): Chain {
    const key = deriveKey(ensureKey(this.#env), `records/${head.logId}`);
    return { segments: this.#segments, key, acknowledged: head.end };
  }

  /** The head as it would be had every writer lived to sign it. */
  #catchUp(head: Head): Head {
    if (head.end.seq > 0) this.#recordAt(head, head.end as Pointer);
    const latest = { ...head.latest };
    const end = replay(this.#chainOf(head), head.end, ({ type, memo }, pointer) => {
      latest[type] = { ...pointer, memo };
    });
    return { ...head, end, latest };
  }

  #recordAt(head: Head, pointer: Pointer): EvidenceRecord {
    const chain = this.#chainOf(head);
    const record = recordAt(chain, pointer);
    if (record) return record;
    // Something is wrong. A whole pass names the first bad record.
    replay(chain, startOf(head.logId), () => {});
    const place = { file: this.#segments.fileOf(pointer.segment), record: pointer.seq };
    throw new EvidenceError('record-changed', place, 'it is not the record that the signed head names');
  }

  #viewOf(head: Head): LogView {
    return {
      size: head.end.seq,
      seqOf: (type) => head.latest[type]?.seq ?? 0,
      latest: <Data>(type: string) => {
        const pointer = head.latest[type];
        return pointer && (this.#recordAt(head, pointer) as EvidenceRecord<Data>);
      },
    };
  }
}
