import { directOutput } from './direct-output.js';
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

/** These print once, at their end, and run so often that their start-up counts. */
const BRIEF_COMMANDS = ['check', 'hook'];

/** Node opens each stream when it is first used, so a command pays only for those that it needs. */
function processIo(command: string): Io {
  const outputs: Output[] = [];
  const outputOf = (descriptor: number, name: 'stdout' | 'stderr'): Output => {
    const openStream = (): Output => guarded(process[name]);
    outputs[descriptor] ??= BRIEF_COMMANDS.includes(command) ? directOutput(descriptor, openStream) : openStream();
    return outputs[descriptor];
  };
  return {
    cwd: process.cwd(),
    env: process.env,
    ownsProcess: true,
    get stdin() {
      return process.stdin;
    },
    get stdout() {
      return outputOf(1, 'stdout');
    },
    get stderr() {
      return outputOf(2, 'stderr');
    },
  };
}

/** Runs a command line on this process's streams, and sets its exit code. Output can still be queued when it returns. */
export async function runInProcess(argv: string[]): Promise<Io> {
  const io = processIo(argv[0] ?? '');
  // Node's own exit code for a crash is 1, which would read as Refuted.
  process.once('uncaughtException', async (error) => {
    process.on('uncaughtException', () => process.exit(EXIT.internal));
    process.exit((await import('./failure.js')).reportFailure(error, io));
  });
  process.exitCode = EXIT.internal;
  process.exitCode = await main(argv, io);
  optimiseAsUsual();
  return io;
}
