import { EXIT, type Io, type Output, OutputError } from './io.js';
import { main } from './main.js';

// A reader that has seen enough, such as `head`, must not change the exit code, which is the result.
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw new OutputError(error.code);
}

const guarded = (stream: Output): Output =>
  stream.listeners('error').includes(ignoreClosedPipe) ? stream : stream.on('error', ignoreClosedPipe);

/** Runs this process's command line on its own streams, and sets its exit code. */
export async function runProcess(argv: string[] = process.argv.slice(2)): Promise<void> {
  // Node opens each stream when it is first used, and a hook that agrees prints nothing.
  const io: Io = {
    cwd: process.cwd(),
    env: process.env,
    get stdin() {
      return process.stdin;
    },
    get stdout() {
      return guarded(process.stdout);
    },
    get stderr() {
      return guarded(process.stderr);
    },
  };
  // Node's own exit code for a crash is 1, which would read as Refuted.
  process.once('uncaughtException', async (error) => {
    process.on('uncaughtException', () => process.exit(EXIT.internal));
    process.exit((await import('./failure.js')).reportFailure(error, io));
  });
  process.exitCode = EXIT.internal;
  process.exitCode = await main(argv, io);
}
