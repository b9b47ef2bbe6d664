import { InputError, type Problem } from '../error.js';
import { fileLabel, type Origin, readChunks } from '../read.js';
import { Cursor } from './cursor.js';
import { unpacked } from './gzip.js';
import { readJsonObjects } from './json.js';
import type { ObjectVisitor } from './lists.js';
import { skipMessages } from './messages.js';

export interface DumpReader {
  /** Gets each object, with the line on which it starts. Lists are opened. */
  visit: ObjectVisitor;
  onProgress?: ((bytesRead: number) => void) | undefined;
  /** Hears of each warning of kubectl's that stands in the file. */
  onNotice?: ((notice: Problem) => void) | undefined;
}

const JSON_START = /^\s*(\[\s*)?(\{\s*["}]|\])/;

/** A line that is no YAML, such as a shell's prompt, and then kubectl's JSON. */
const TEXT_ABOVE_JSON = /^(?![#%{[]|---)(?:.*\r?\n)+?\{\s*"/;
/** zip or tar */
const ARCHIVE = /^(PK\p{Cc}{2}|.{257}ustar)/su;

function refuseOtherContent({ file, line, text }: Cursor): void {
  const start = text.slice(0, 4096);
  if (ARCHIVE.test(start))
    throw new InputError({ file, cause: 'this is an archive', fix: 'Unpack it, and name its folder.' });
  if (TEXT_ABOVE_JSON.test(start) && !/^---/m.test(start)) {
    throw new InputError({
      file,
      line,
      cause: 'there is text above the JSON',
      fix: 'Remove the lines before the first {.',
    });
  }
}

/** Streams the objects of a dump of any length: JSON or YAML, plain or gzip, lists or single objects. */
export async function readObjects(path: string, origin: Origin, reader: DumpReader): Promise<void> {
  const { visit, onProgress, onNotice = () => {} } = reader;
  const source = readChunks(path, origin);
  async function* counted(): AsyncGenerator<Uint8Array> {
    let bytesRead = 0;
    for await (const chunk of unpacked(source, fileLabel(path))) {
      bytesRead += chunk.length;
      onProgress?.(bytesRead);
      yield chunk;
    }
  }
  const chunks = counted();
  const cursor = new Cursor(fileLabel(path), chunks, onNotice);
  try {
    await skipMessages(cursor);
    if (JSON_START.test(cursor.text)) return await readJsonObjects(cursor, visit);
    refuseOtherContent(cursor);
    await (await import('./yaml.js')).readYamlObjects(cursor, visit);
  } finally {
    await chunks.return(undefined);
    await source.return(undefined);
  }
}
