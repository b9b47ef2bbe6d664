import type { Io } from '../frame/io.js';

const QUIET_MS = 400;

/** Runs `work`, and on a terminal keeps its latest message on one line, which is gone when the work ends. */
export async function withProgress<Result>(
  io: Io,
  work: (show: (message: string) => void) => Promise<Result>,
): Promise<Result> {
  let quietUntil = Date.now() + QUIET_MS;
  let isShown = false;
  try {
    return await work((message) => {
      if (Date.now() < quietUntil || !io.stderr.isTTY) return;
      quietUntil = Date.now() + QUIET_MS / 4;
      isShown = true;
      io.stderr.write(`\r${message}\x1b[K`);
    });
  } finally {
    if (isShown) io.stderr.write('\r\x1b[K');
  }
}
