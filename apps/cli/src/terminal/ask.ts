import { createInterface } from 'node:readline';
import type { Io } from '../frame/io.js';

export const hasTerminal = (io: Io): boolean => !!io.stdin.isTTY && !!io.stderr.isTTY;

/** Whether the person types this word, or one of these. The end of input and Ctrl-C are a no. */
export async function confirms(
  question: string,
  word: string | string[],
  io: Io,
  signal?: AbortSignal,
): Promise<boolean> {
  const words = [word].flat();
  if (io.stdin.readableEnded || signal?.aborted) return false;
  io.stderr.write(`${question} Type ${words[0]} to go on: `);
  const lines = createInterface({ input: io.stdin, signal });
  const answer = await new Promise<string>((resolve) => lines.once('line', resolve).once('close', () => resolve('')));
  lines.close();
  return words.includes(answer.trim().toLowerCase());
}
