import type { CommandSpec } from '../frame/spec.js';
import { OPTIONS } from './options.js';

const { cluster, context, policy, request, reportFormat } = OPTIONS;
const output = {
  value: 'FILE',
  short: 'o',
  about: 'Write the plan to this file: YAML, .json, or .sh for a kubectl script. Default: standard output',
} as const;

export const planning = [
  {
    name: 'propose',
    summary: 'Write a plan that is Proved, or list what blocks one',
    details:
      'Without -o the plan goes to standard output, and the report to standard error. ' +
      'It exits with 0 for a plan, 1 for no plan and 2 for Unknown.',
    args: [
      {
        name: 'ACTION',
        optional: true,
        choices: ['drain', 'upgrade', 'retire'],
        about:
          'drain leaves the nodes cordoned and empty; retire is the same, said of a pool. upgrade maintains each node and puts it back',
      },
      { name: 'NODE', optional: true, many: true, about: 'The nodes' },
    ],
    options: {
      selector: { value: 'LABELS', short: 'l', about: 'The nodes with these labels, such as pool=general' },
      goal: { value: 'FILE', about: 'A list of goal entries, in place of an action' },
      request: { ...request, about: 'A request, whose goal the plan must have. Default: that of the open task' },
      manifests: { value: 'FILE', about: 'Rendered manifests, whose changed replicas and images are the goal' },
      base: { value: 'FILE', about: 'With --manifests: the manifests before the change' },
      namespace: { value: 'NAME', short: 'n', about: 'With --manifests: the namespace of objects that name none' },
      'accept-downtime': { about: 'Accept downtime for the workloads that cannot be moved live, and for no others' },
      'accept-data-loss': {
        about: 'Accept the loss of data that does not follow a pod: in an emptyDir, or on its node',
      },
      'add-nodes': { value: 'COUNT:NODE', many: true, about: 'Plan as if there were COUNT more nodes like NODE' },
      cluster,
      context,
      policy,
      output,
      apply: { about: 'Save the plan, then run it as planproof apply does' },
      maintain: { value: 'CMD', about: 'With --apply: the shell command for each maintain step' },
      format: reportFormat,
    },
    examples: [
      ['Empty one node', 'planproof propose drain worker-1 -o plan.yaml'],
      ['Upgrade a pool', 'planproof propose upgrade --selector pool=general --accept-downtime -o plan.yaml'],
      ['As a kubectl script', 'planproof propose drain worker-1 -o drain.sh'],
      ['Read the report, confirm and run', 'planproof propose drain worker-1 --apply'],
    ],
  },
  {
    name: 'repair',
    summary: 'Make the smallest edit that gets a plan Proved',
    details:
      'It keeps the goal and the assertions, and shows the difference. ' +
      'It exits with 0 for a plan, 1 for no plan and 2 for Unknown.',
    args: [{ name: 'PLAN', file: true, about: 'The change plan, or - for standard input' }],
    options: {
      'accept-data-loss': { about: 'Let it add deleteEmptyDirData to a drain' },
      cluster,
      context,
      policy,
      request,
      output,
      format: reportFormat,
    },
    examples: [['Write the repair beside the plan', 'planproof repair plan.yaml -o repaired.yaml']],
  },
] as const satisfies readonly CommandSpec[];
