// To open one of Node's standard streams on a pipe costs a tenth of its start-up.
import { fstatSync, writeSync } from 'node:fs';
import type { Output } from './io.js';

/**
 * Writes to the descriptor itself, and opens Node's stream only for a terminal or for what the descriptor does not take.
 * A slow reader holds up the whole process, so this is only for a command that has nothing else to do by then.
 */
export function directOutput(descriptor: number, openStream: () => Output): Output {
  if (fstatSync(descriptor).isCharacterDevice()) return openStream();
  const { Writable } = process.getBuiltinModule('node:stream');
  return new Writable({
    write(chunk: Buffer, _encoding: string, done: () => void): void {
      let rest = chunk;
      try {
        rest = chunk.subarray(writeSync(descriptor, chunk));
      } catch {
        // The stream waits for a full pipe, and reports any other failure.
      }
      if (rest.length === 0) done();
      else openStream().write(rest, () => done());
    },
  });
}
