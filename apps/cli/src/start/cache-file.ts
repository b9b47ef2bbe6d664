// The file that holds one command's compiled chunks: a line of JSON that describes them, and then their bytes.
import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

export interface Compiled {
  digest: string;
  bytes: Buffer;
}

export interface Cache {
  chunks: Map<string, Compiled>;
  /** A digest of each command line whose run added to it. */
  calls: string[];
}

interface Header {
  chunks: [chunk: string, digest: string, length: number][];
  calls: string[];
}

const empty = (): Cache => ({ chunks: new Map(), calls: [] });

const ownerOfFolder = (file: string): number => statSync(dirname(file)).uid;

/** Empty if the file is missing, unreadable, or not the work of the folder's owner. */
export function readCacheFile(file: string): Cache {
  try {
    if (statSync(file).uid !== ownerOfFolder(file)) return empty();
    const content = readFileSync(file);
    let end = content.indexOf('\n') + 1;
    const header: Header = JSON.parse(content.toString('utf8', 0, end));
    const chunks = header.chunks.map(([chunk, digest, length]): [string, Compiled] => {
      end += length;
      return [chunk, { digest, bytes: content.subarray(end - length, end) }];
    });
    return { chunks: new Map(chunks), calls: [...header.calls] };
  } catch {
    return empty();
  }
}

/** Only the folder's owner writes, and only if the folder allows it. `collect` is costly, so it waits until that is known. */
export function writeCacheFile(file: string, collect: () => Cache): void {
  const draft = `${file}-${process.pid}`;
  try {
    if (process.getuid && process.getuid() !== ownerOfFolder(file)) return;
    writeFileSync(draft, '', { flag: 'wx', mode: 0o644 });
    try {
      const { chunks, calls } = collect();
      const header: Header = {
        chunks: [...chunks].map(([name, { digest, bytes }]) => [name, digest, bytes.length]),
        calls,
      };
      const parts = [Buffer.from(`${JSON.stringify(header)}\n`), ...[...chunks.values()].map(({ bytes }) => bytes)];
      writeFileSync(draft, Buffer.concat(parts));
      renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {
    // With no cache, the next run compiles the chunks as this one did.
  }
}
