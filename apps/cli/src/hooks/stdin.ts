// Opening Node's standard streams costs a fifth of its start-up, which a hook pays before every shell command.
// So a hook uses the descriptor, and the stream only where that would block.
import { readSync } from 'node:fs';
import type { Io } from '../frame/io.js';

export async function readInput(io: Io): Promise<Buffer> {
  const chunks: Buffer[] = [];
  try {
    while (io.ownsProcess) {
      const chunk = Buffer.allocUnsafe(65_536);
      const length = readSync(0, chunk);
      if (length === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
    }
  } catch {
    // The stream has the rest.
  }
  for await (const chunk of io.stdin) chunks.push(chunk);
  return Buffer.concat(chunks);
}
