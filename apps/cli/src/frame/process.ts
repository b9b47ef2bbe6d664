import { EXIT, type Io, type Output, OutputError } from './io.js';
import { main } from './main.js';
import { optimiseAsUsual } from './optimiser.js';

// A reader that has seen enough, such as `head`, must not change the exit code, which is the result.
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw new OutputError(error.code);
}

function guarded(stream: Output): Output {
  return stream.listeners('error').includes(ignoreClosedPipe) ? stream : stream.on('error', ignoreClosedPipe);
}

/** Node opens each stream when it is first used, so a command pays only for those that it needs. */
const processIo = (): Io => ({
  cwd: process.cwd(),
  env: process.env,
  ownsProcess: true,
  get stdin() {
    return process.stdin;
  },
  get stdout() {
    return guarded(process.stdout);
  },
  get stderr() {
    return guarded(process.stderr);
  },
});

/** Runs a command line on this process's streams, and sets its exit code. */
export async function runInProcess(argv: string[]): Promise<void> {
  const io = processIo();
  // Node's own exit code for a crash is 1, which would read as Refuted.
  process.once('uncaughtException', async (error) => {
    process.on('uncaughtException', () => process.exit(EXIT.internal));
    process.exit((await import('./failure.js')).reportFailure(error, io));
  });
  process.exitCode = EXIT.internal;
  process.exitCode = await main(argv, io);
  optimiseAsUsual();
}
