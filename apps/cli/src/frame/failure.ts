import { EvidenceError, SetupError } from '@planproof/evidence';
import { InputError, printable } from '@planproof/input';
import { EXIT, type Io, OutputError } from './io.js';

function toInputError(thrown: unknown): unknown {
  if (!(thrown instanceof OutputError)) return thrown;
  const fix = 'Free some space, or send it somewhere else, and run the command again.';
  return new InputError({ cause: `cannot write the output (${thrown.message})`, fix });
}

/** The one place where an error becomes a message and an exit code. */
export function reportFailure(thrown: unknown, io: Io): number {
  const error = toInputError(thrown);
  if (error instanceof InputError) {
    io.stderr.write(`${error.message.replace(/^(?! )/gm, 'error: ')}\n`);
    return EXIT.unusable;
  }
  if (error instanceof EvidenceError || error instanceof SetupError) {
    io.stderr.write(`error: ${printable(error.message)}\n`);
    return error instanceof EvidenceError ? EXIT.failed : EXIT.unusable;
  }
  const { message, stack } = error instanceof Error ? error : new Error(String(error));
  io.stderr.write(`internal error: ${printable(message)}\n`);
  io.stderr.write(
    io.env.PLANPROOF_DEBUG
      ? `${stack}\n`
      : '  Run the command again with PLANPROOF_DEBUG=1, and report what it prints.\n',
  );
  return EXIT.internal;
}
