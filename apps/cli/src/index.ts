import type { Io } from './frame/io.js';

export { EXIT, type Io } from './frame/io.js';
export { runProcess } from './start/run-process.js';

/** Runs one command line, without the program's name, and returns its exit code. It never throws. */
export async function main(argv: string[], io: Io): Promise<number> {
  // `runProcess` loads the commands in its own way, and must not pay for them twice.
  return (await import('./frame/main.js')).main(argv, io);
}
