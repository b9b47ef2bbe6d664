import type { CommandSpec } from '../frame/spec.js';
import { OPTIONS } from './options.js';

export const shell = [
  {
    name: 'completion',
    summary: 'Print a completion script for your shell',
    args: [{ name: 'SHELL', choices: ['bash', 'zsh', 'fish'], about: 'The shell' }],
    examples: [
      ['In ~/.bashrc', 'eval "$(planproof completion bash)"'],
      ['In ~/.zshrc, after compinit', 'eval "$(planproof completion zsh)"'],
      ['In ~/.config/fish/config.fish', 'planproof completion fish | source'],
    ],
  },
  {
    name: 'schema',
    summary: 'Print the JSON Schema of a file or a result',
    args: [
      {
        name: 'FORMAT',
        choices: [
          'plan',
          'policy',
          'request',
          'task-plan',
          'config',
          'verdict',
          'proposal',
          'forecast',
          'survey',
          'audit',
          'run',
          'status',
        ],
        about: 'Which one',
      },
    ],
    options: { output: OPTIONS.output },
    examples: [['For completion in your editor', 'planproof schema plan -o plan.schema.json']],
  },
] as const satisfies readonly CommandSpec[];
