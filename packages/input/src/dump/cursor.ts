import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { InputError, type Problem } from '../error.js';
import { LIMITS } from '../limits.js';

/** A window on a text that may be longer than the longest string. */
export class Cursor {
  /** What has been read and not yet taken. */
  text = '';
  /** The line on which `text` starts. */
  line = 1;
  readonly file: string;
  /** Hears of what is passed over. */
  readonly onNotice: (notice: Problem) => void;
  readonly #chunks: AsyncIterator<Uint8Array>;
  #decoder: InstanceType<typeof TextDecoder> | undefined;

  constructor(file: string, chunks: AsyncIterator<Uint8Array>, onNotice: Cursor['onNotice']) {
    this.file = file;
    this.onNotice = onNotice;
    this.#chunks = chunks;
  }

  /** At least doubles the window, so that a long object is scanned only a few times. False at the end of the file. */
  async readMore(): Promise<boolean> {
    const before = this.text.length;
    if (before > LIMITS.dumpObjectBytes) {
      const cause = `an object that starts here is larger than the limit of ${LIMITS.dumpObjectBytes / 2 ** 20} MiB`;
      throw new InputError({ file: this.file, line: this.line, cause, fix: 'Check that it is the right file.' });
    }
    while (this.text.length <= Math.min(2 * before, LIMITS.dumpObjectBytes)) {
      const { done, value } = await this.#chunks.next();
      if (done) break;
      this.#decoder ??= new TextDecoder(getBOMEncoding(value) ?? 'utf-8');
      this.text += this.#decoder.decode(value, { stream: true });
    }
    return this.text.length > before;
  }

  take(length: number): string {
    const taken = this.text.slice(0, length);
    this.text = this.text.slice(length);
    for (let at = taken.indexOf('\n'); at !== -1; at = taken.indexOf('\n', at + 1)) this.line++;
    return taken;
  }
}
