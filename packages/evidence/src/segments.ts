import {
  closeSync,
  constants,
  fsyncSync,
  ftruncateSync,
  openSync,
  readdirSync,
  readSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { existsUnlinked, syncDirectory } from './files.js';
import { makeFolders } from './folders.js';

export const MAX_RECORD_BYTES = 64 * 2 ** 20;
const CHUNK_BYTES = 2 ** 16;

/** The log's numbered files. The last takes new records and the others are archives, so rotation renames nothing. */
export class Segments {
  constructor(readonly folder: string) {}

  fileOf(segment: number): string {
    return join(this.folder, `${String(segment).padStart(8, '0')}.jsonl`);
  }

  has(segment: number): boolean {
    return existsUnlinked(this.fileOf(segment), 'file');
  }

  files(): string[] {
    if (!existsUnlinked(this.folder)) return [];
    const names = readdirSync(this.folder).filter((name) => name.endsWith('.jsonl'));
    return names.sort().map((name) => join(this.folder, name));
  }

  read(segment: number, offset: number, length: number): Buffer {
    return this.#withFile(segment, constants.O_RDONLY, (descriptor) => {
      const bytes = Buffer.allocUnsafe(length);
      return bytes.subarray(0, readSync(descriptor, bytes, 0, length, offset));
    });
  }

  /** Streams whole lines, each valid only during its call. Returns the bytes after the last line end. */
  eachLine(segment: number, offset: number, visit: (line: Buffer) => void): Buffer {
    return this.#withFile(segment, constants.O_RDONLY, (descriptor) => {
      let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
      let held = 0;
      for (let position = offset; held <= MAX_RECORD_BYTES; ) {
        if (held === buffer.length) buffer = Buffer.concat([buffer], 2 * held);
        const count = readSync(descriptor, buffer, held, buffer.length - held, position);
        if (count === 0) break;
        position += count;
        const filled = buffer.subarray(0, held + count);
        let start = 0;
        for (let end = filled.indexOf(0x0a, held); end >= 0; end = filled.indexOf(0x0a, start)) {
          visit(filled.subarray(start, end));
          start = end + 1;
        }
        held = filled.copy(buffer, 0, start);
      }
      return buffer.subarray(0, held);
    });
  }

  /** Writes at `offset`, in place of whatever an interrupted write left there. */
  write(segment: number, offset: number, bytes: Buffer): void {
    if (makeFolders(this.folder)) syncDirectory(dirname(this.folder));
    this.#withFile(segment, constants.O_WRONLY | constants.O_CREAT | constants.O_APPEND, (descriptor) => {
      ftruncateSync(descriptor, offset);
      writeFileSync(descriptor, bytes);
      fsyncSync(descriptor);
    });
    if (offset === 0) syncDirectory(this.folder);
  }

  #withFile<T>(segment: number, flags: number, use: (descriptor: number) => T): T {
    const descriptor = openSync(this.fileOf(segment), flags | constants.O_NOFOLLOW | constants.O_NONBLOCK, 0o600);
    try {
      return use(descriptor);
    } finally {
      closeSync(descriptor);
    }
  }
}
