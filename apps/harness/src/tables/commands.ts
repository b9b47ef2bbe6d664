import type { ArgumentSpec, CommandSpec, OptionSpec } from '../../../cli/src/frame/spec.js';
import { GROUPS } from '../../../cli/src/table/index.js';
import { markdownTable } from '../publish.js';

function argumentLabel({ name, choices, optional, many }: ArgumentSpec): string {
  const label = (choices && choices.length <= 3 ? choices.join('|') : name) + (many ? '...' : '');
  return optional ? `[${label}]` : label;
}

function optionLabel(name: string, { short, value, choices }: OptionSpec): string {
  return [short && `-${short},`, `--${name}`, choices?.join('|') ?? value].filter(Boolean).join(' ');
}

function usageOf({ name, args = [], options = {} }: CommandSpec): string {
  const required = Object.entries(options).filter(([, option]) => option.required);
  return [
    `planproof ${name}`,
    ...args.map(argumentLabel),
    ...required.map(([long, { value }]) => `--${long} ${value}`),
    ...(Object.keys(options).length > required.length ? ['[options]'] : []),
  ].join(' ');
}

/** Each argument and option, with what it is for. */
function parametersOf({ args = [], options = {} }: CommandSpec): [string, string][] {
  return [
    ...args.map(({ name, about, choices }): [string, string] => [
      name,
      choices ? `${about}: ${choices.join(', ')}` : about,
    ]),
    ...Object.entries(options).map(([name, option]): [string, string] => [optionLabel(name, option), option.about]),
  ];
}

const examplesOf = ({ examples }: CommandSpec): string[] => examples.flatMap(([about, line]) => [`# ${about}`, line]);

function describe(command: CommandSpec): string[] {
  const rows = parametersOf(command).map(([label, about]) => [`\`${label}\``, about]);
  return [
    `### \`${usageOf(command)}\``,
    [`${command.summary}.`, command.details].filter(Boolean).join(' '),
    ...(rows.length > 0 ? [markdownTable(['argument or option', 'meaning'], rows)] : []),
    ['```sh', ...examplesOf(command), '```'].join('\n'),
  ];
}

export const render = (): string =>
  Object.entries(GROUPS)
    .filter(([, commands]) => commands.length > 0)
    .flatMap(([title, commands]) => [`## ${title}`, ...commands.flatMap(describe)])
    .join('\n\n');
