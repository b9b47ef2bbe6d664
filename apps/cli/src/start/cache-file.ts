// The file that holds one command's compiled chunks: a line of JSON that lists them, and then their bytes.
import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

export interface Compiled {
  digest: string;
  bytes: Buffer;
}

type Listing = [chunk: string, digest: string, length: number][];

const ownerOfFolder = (file: string): number => statSync(dirname(file)).uid;

/** Empty if the file is missing, unreadable, or not the work of the folder's owner. */
export function readCacheFile(file: string): Map<string, Compiled> {
  try {
    if (statSync(file).uid !== ownerOfFolder(file)) return new Map();
    const content = readFileSync(file);
    let end = content.indexOf('\n') + 1;
    const listing: Listing = JSON.parse(content.toString('utf8', 0, end));
    return new Map(
      listing.map(([chunk, digest, length]) => {
        end += length;
        return [chunk, { digest, bytes: content.subarray(end - length, end) }];
      }),
    );
  } catch {
    return new Map();
  }
}

/** Only the folder's owner writes, and only if the folder allows it. `collect` is costly, so it waits until that is known. */
export function writeCacheFile(file: string, collect: () => Map<string, Compiled>): void {
  const draft = `${file}-${process.pid}`;
  try {
    if (process.getuid && process.getuid() !== ownerOfFolder(file)) return;
    writeFileSync(draft, '', { flag: 'wx', mode: 0o644 });
    try {
      const chunks = [...collect()];
      const listing: Listing = chunks.map(([chunk, { digest, bytes }]) => [chunk, digest, bytes.length]);
      const parts = [Buffer.from(`${JSON.stringify(listing)}\n`), ...chunks.map(([, { bytes }]) => bytes)];
      writeFileSync(draft, Buffer.concat(parts));
      renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {
    // With no cache, the next run compiles the chunks as this one did.
  }
}
