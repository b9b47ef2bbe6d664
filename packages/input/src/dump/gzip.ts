import { InputError } from '../error.js';

/** RFC 1952, section 2.3.1 */
const isGzip = ([first, second]: Uint8Array): boolean => first === 0x1f && second === 0x8b;

/** The bytes of a file, unpacked if it is gzip. Standard input has no name to tell that by. */
export async function* unpacked(chunks: AsyncGenerator<Uint8Array>, file: string): AsyncGenerator<Uint8Array> {
  const { done, value: head } = await chunks.next();
  if (done) return;
  async function* whole(): AsyncGenerator<Uint8Array> {
    yield head;
    yield* chunks;
  }
  if (!isGzip(head)) return yield* whole();

  const [{ pipeline }, { createGunzip }] = await Promise.all([import('node:stream'), import('node:zlib')]);
  try {
    // A failure of either stream ends the loop over the last one.
    yield* pipeline(whole, createGunzip({ chunkSize: 64 * 1024 }), () => {});
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = `this gzip file is damaged or cut short: ${(error as Error).message}`;
    throw new InputError({ file, cause, fix: 'Copy it again, or make it again.' });
  }
}
