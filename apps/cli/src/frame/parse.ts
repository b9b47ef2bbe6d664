// The command table as a commander program, which parses a call and writes the help.
import { InputError } from '@planproof/input';
import { Argument, Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { VERSION } from '../version.js';
import type { Io } from './io.js';
import { type ArgumentSpec, type CommandSpec, type OptionSpec, type ParsedCall, takesValue } from './spec.js';

const FOOTER = `
Start with \`planproof demo\`. For options and examples, run \`planproof COMMAND --help\`.
Exit codes: 0 Proved or passed, 1 Refuted or failed, 2 Unknown, 64 unusable input, 70 internal error.`;

type Groups = Record<string, readonly CommandSpec[]>;

interface Parsed {
  spec: CommandSpec;
  call: ParsedCall;
}

type Given = string | string[] | undefined;

function withValue(before: Given, word: string, { choices, many }: ArgumentSpec | OptionSpec): Given {
  const value = choices ? choices.find((choice) => choice.toLowerCase() === word.toLowerCase()) : word;
  if (value === undefined) throw new InvalidArgumentError(`Use one of: ${choices?.join(', ')}.`);
  if (!many && before !== undefined) throw new InvalidArgumentError('The option is given twice.');
  return many ? [...(before ?? []), value] : value;
}

function argumentOf(spec: ArgumentSpec): Argument {
  const { name, about, choices, optional, many } = spec;
  const label = many ? `${name}...` : name;
  return new Argument(
    optional ? `[${label}]` : `<${label}>`,
    choices ? `${about}: ${choices.join(', ')}` : about,
  ).argParser((word, before: Given) => withValue(before, word, spec));
}

function optionOf(name: string, spec: OptionSpec): Option {
  const flags = spec.short ? `-${spec.short}, --${name}` : `--${name}`;
  if (!takesValue(spec)) return new Option(flags, spec.about);
  return new Option(`${flags} <${spec.choices?.join('|') ?? spec.value}>`, spec.about)
    .makeOptionMandatory(spec.required === true)
    .argParser((word, before: Given) => {
      // Most often this is a shell variable that is not set, which must not mean "use the default".
      if (word === '' || /^--[a-z][a-z-]*$/.test(word)) throw new InvalidArgumentError('The option needs a value.');
      return spec.repeatable && before !== undefined ? [before, word].flat() : withValue(before, word, spec);
    });
}

function callOf(
  command: Command,
  { args: positions = [], options: specs = {} }: CommandSpec,
  argv: string[],
): ParsedCall {
  const args: string[] = command.processedArgs.flat().filter((word) => word !== undefined);
  const first = positions.findIndex(({ afterDashes }) => afterDashes);
  const afterDashes = argv.includes('--') ? argv.length - argv.indexOf('--') - 1 : 0;
  if (first >= 0 && args.length - first > afterDashes) command.error(`"${args[first]}" is one argument too many`);
  const options: ParsedCall['options'] = {};
  for (const option of command.options) {
    const key = option.attributeName();
    const given = option.required ? command.getOptionValue(key) : command.getOptionValueSource(key) === 'cli';
    options[option.name()] = given ?? (specs[option.name()]?.many && []);
  }
  const inputs = [args, Object.values({ ...options, output: undefined })].flat(2);
  if (inputs.filter((word) => word === '-').length > 1) command.error('only one file can come from standard input (-)');
  return { args, options };
}

const pathOf = (command: Command): string[] => (command.parent ? [...pathOf(command.parent), command.name()] : []);
const leavesOf = ({ commands }: Command): Command[] =>
  commands.flatMap((command) => (command.commands.length > 0 ? leavesOf(command) : command));

/** The command with this name, made with its family if it is not there yet. */
function commandAt(program: Command, name: string, group: string): Command {
  let command = program;
  for (const word of name.split(' ')) {
    command = command.commands.find((known) => known.name() === word) ?? command.command(word).helpGroup(`${group}:`);
  }
  return command;
}

function programOf(groups: Groups, argv: string[], io: Io, onCall: (parsed: Parsed) => void): Command {
  const program = new Command('planproof')
    .usage('COMMAND [options]')
    .version(VERSION, '-v, --version', 'Print the version')
    .helpOption('-h, --help', 'Print this help')
    .enablePositionalOptions()
    .exitOverride()
    .configureHelp({ visibleCommands: leavesOf, subcommandTerm: (command) => pathOf(command).join(' ') })
    .configureOutput({
      writeOut: (text) => io.stdout.write(text),
      writeErr: () => {},
      getOutHelpWidth: () => io.stdout.columns ?? 120,
    })
    .addHelpText('after', FOOTER);

  // The other commands matter only for the list of all, and to suggest one.
  const isCalled = ({ name }: CommandSpec): boolean => name.split(' ')[0] === argv[0];
  const needsAll = !Object.values(groups).flat().some(isCalled);
  for (const [group, specs] of Object.entries(groups)) {
    for (const spec of specs.filter((one) => needsAll || isCalled(one))) {
      const examples = spec.examples.map(([about, line]) => `\n  # ${about}\n  ${line}`);
      const command: Command = commandAt(program, spec.name, group)
        .summary(spec.summary)
        .description(`${spec.summary}. ${spec.details ?? ''}`.trim())
        .addHelpText('after', `\nExamples:${examples.join('')}`)
        .action(() => onCall({ spec, call: callOf(command, spec, argv) }));
      for (const argument of spec.args ?? []) command.addArgument(argumentOf(argument));
      for (const [name, option] of Object.entries(spec.options ?? {})) command.addOption(optionOf(name, option));
    }
  }
  return program;
}

function usageError({ code, message }: CommanderError, argv: string[], specs: CommandSpec[]): InputError {
  const [first = ''] = argv;
  if (code === 'commander.help') {
    const family = specs.map(({ name }) => name).filter((name) => name.startsWith(`${first} `));
    return new InputError({ cause: `${first} needs a subcommand`, fix: `Use one of: ${family.join(', ')}.` });
  }
  const [cause = '', ...hints] = message.replace(/^error: /, '').split('\n');
  const topic = specs.find(({ name }) => `${argv.join(' ')} `.startsWith(`${name} `));
  // `planproof drain` is most likely `planproof propose drain`.
  const owner = specs.find(({ name, args }) => name.endsWith(` ${first}`) || args?.[0]?.choices?.includes(first));
  const fixes = !topic && owner ? [`(Did you mean ${owner.name.split(' ')[0]} ${first}?)`] : hints;
  const help = `Run \`planproof ${topic ? `${topic.name} ` : ''}--help\` for examples.`;
  return new InputError({ cause, fix: [...fixes, help].join('\n') });
}

/** The command and its call, or nothing if the answer was help or the version. */
export function parse(argv: string[], groups: Groups, io: Io): Parsed | undefined {
  const [first = 'help', ...rest] = argv;
  const words = first === 'help' ? [...rest, '--help'] : first === 'version' ? ['--version'] : argv;
  let parsed: Parsed | undefined;
  try {
    programOf(groups, words, io, (found) => {
      parsed = found;
    }).parse(words, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) throw usageError(error, argv, Object.values(groups).flat());
  }
  return parsed;
}
