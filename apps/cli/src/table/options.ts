import type { OptionSpec } from '../frame/spec.js';

/** Options that mean the same in every command. */
export const OPTIONS = {
  cluster: {
    value: 'FILE',
    repeatable: true,
    about:
      'A snapshot, or a dump from kubectl get -o json|yaml: a file, gzip or a folder. Repeat it for several. Default: the live cluster',
  },
  context: { value: 'NAME', about: 'The kubeconfig context of the live cluster' },
  policy: { value: 'FILE', about: 'The policy. Default: planproof.policy.yaml if it is there, else the defaults' },
  request: { value: 'FILE', about: 'A request, whose goal the plan must have' },
  output: { value: 'FILE', short: 'o', about: 'Write to this file. Default: standard output' },
  resultFormat: { choices: ['text', 'json'], about: 'The form of the result. Default: text' },
  reportFormat: { choices: ['text', 'json', 'markdown', 'html'], about: 'The form of the report. Default: text' },
} as const satisfies Record<string, OptionSpec>;
