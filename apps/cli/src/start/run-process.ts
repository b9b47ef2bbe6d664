import type { Io } from '../frame/io.js';
import { ChunkLoader, nodeRequire } from './chunk-loader.js';

type Program = typeof import('../frame/process.js');

const PROGRAM = './process.cjs';
/** Higher exit codes mean that the command did not get to its work, or that there is no such command. */
const LAST_RESULT_CODE = 2;

/** Node would first wait for V8's background compiler, and free the heap. Output that is still queued keeps it alive. */
function exitIfFlushed({ stdout, stderr }: Io): void {
  if (stdout.writableLength === 0 && stderr.writableLength === 0) process.exit();
}

/** Runs this process's command line and sets its exit code. It works only in the bundle. */
export async function runProcess(argv: string[] = process.argv.slice(2)): Promise<void> {
  const [command = ''] = argv;
  const isCached = /^[a-z]+$/.test(command) && !process.env.NODE_DISABLE_COMPILE_CACHE;
  const loader = isCached ? new ChunkLoader(__dirname, command) : undefined;
  const program = (loader?.require ?? nodeRequire)(PROGRAM) as Program;
  const io = await program.runInProcess(argv);
  if (Number(process.exitCode) <= LAST_RESULT_CODE) loader?.save(argv);
  // Other commands can return with work under way. The turn of the event loop lets a failed write show.
  if (command === 'check') setImmediate(exitIfFlushed, io);
}
