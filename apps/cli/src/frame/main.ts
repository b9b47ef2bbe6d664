import { LOADERS } from '../commands/index.js';
import { COMMANDS, type CommandName, GROUPS } from '../table/index.js';
import { EXIT, type Io } from './io.js';
import type { CommandSpec, ParsedCall } from './spec.js';

/** A host calls its hook before each shell command of an agent, with two words that need no parser. */
function hookFor([name, host = '', event = '-', ...more]: string[]): CommandSpec | undefined {
  if (name !== 'hook' || event.startsWith('-') || more.length > 0) return undefined;
  return COMMANDS.find((spec) => spec.name === name && spec.args?.[0]?.choices?.includes(host));
}

async function dispatch(argv: string[], io: Io): Promise<number> {
  const run = async (spec: CommandSpec, call: ParsedCall): Promise<number> =>
    (await LOADERS[spec.name as CommandName]()).run(call as never, io);
  const hook = hookFor(argv);
  if (hook) return run(hook, { args: argv.slice(1), options: {} });
  const { parse } = await import('./parse.js');
  const parsed = parse(argv, GROUPS, io);
  return parsed ? run(parsed.spec, parsed.call) : EXIT.passed;
}

/** Runs one command line, without the program's name, and returns its exit code. It never throws. */
export async function main(argv: string[], io: Io): Promise<number> {
  try {
    // A spread would open all three streams.
    return await dispatch(argv, Object.defineProperties({ reached: {} }, Object.getOwnPropertyDescriptors(io)) as Io);
  } catch (error) {
    return (await import('./failure.js')).reportFailure(error, io);
  }
}
