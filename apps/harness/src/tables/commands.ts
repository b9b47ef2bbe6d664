import type { ArgumentSpec, CommandSpec } from '../../../cli/src/frame/spec.js';
import { GROUPS } from '../../../cli/src/table/index.js';
import { markdownTable } from '../publish.js';

function argumentLabel({ name, choices, optional, many }: ArgumentSpec): string {
  const label = (choices && choices.length <= 3 ? choices.join('|') : name) + (many ? '...' : '');
  return optional ? `[${label}]` : label;
}

const rowOf = ({ name, args = [], summary, options = {} }: CommandSpec): string[] => [
  `\`${[name, ...args.map(argumentLabel)].join(' ')}\``,
  summary,
  Object.keys(options)
    .map((option) => `\`--${option}\``)
    .join(' '),
];

export const render = (): string =>
  Object.entries(GROUPS)
    .flatMap(([title, commands]) => [`## ${title}`, markdownTable(['Command', 'Job', 'Options'], commands.map(rowOf))])
    .join('\n\n');
