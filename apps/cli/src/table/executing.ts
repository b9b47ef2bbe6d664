import type { CommandSpec } from '../frame/spec.js';
import { OPTIONS } from './options.js';

const { context, policy, request, resultFormat } = OPTIONS;
const plan = { name: 'PLAN', file: true, about: 'The change plan' } as const;
const maintain = {
  value: 'CMD',
  about: 'The shell command for each maintain step. The node is in $1 and $PLANPROOF_NODE',
} as const;
const leaseNamespace = { value: 'NAME', about: "The namespace of the executors' Lease. Default: kube-system" } as const;

export const executing = [
  {
    name: 'approve',
    summary: 'Sign an approval for one run of a plan',
    details:
      'It checks the plan on the live cluster, shows the report, and signs only a Proved plan. ' +
      'The approval covers the plan, policy, request, maintenance command and cluster.',
    args: [plan],
    options: {
      key: { value: 'FILE', required: true, about: 'Your SSH private key, or the public half of one in ssh-agent' },
      output: { value: 'FILE', short: 'o', required: true, about: 'Write the approval to this file' },
      expires: { value: 'TIME', about: 'How long it is good for, such as 30m, 4h or 2d. Default: 4h' },
      policy,
      request,
      maintain,
      context,
      resume: { about: 'Approve apply --resume, for a run whose approval has expired' },
      rollback: { about: 'Approve apply --rollback, for a run that is complete or whose approval has expired' },
    },
    examples: [['Read the report and sign', 'planproof approve plan.yaml --key ~/.ssh/id_ed25519 -o approval.json']],
  },
  {
    name: 'apply',
    summary: 'Prove a plan on the live cluster, and run it',
    details:
      'It writes nothing unless the plan is Proved and approved. ' +
      'It exits with 0 when the cluster shows the goal, 2 when the plan is Unknown, and 1 when it refuses or stops.',
    args: [plan],
    options: {
      policy,
      request,
      approval: { value: 'FILE', about: 'A file from planproof approve' },
      maintain,
      resume: { about: 'Go on with the last run of this plan' },
      rollback: { about: 'Undo the cordons, counts and images that the last run of this plan changed' },
      abandon: { about: 'Start though an earlier run has not ended, and leave its changes as they are' },
      maintenance: {
        choices: ['done', 'again'],
        about: 'With --resume or --rollback: what to make of a maintenance that did not end well',
      },
      'audit-log': { value: 'FILE', many: true, about: "An API server's audit log, to compare with the run's writes" },
      grace: { value: 'TIME', about: 'How long the coming steps may be unproved before the run stops. Default: 30s' },
      timeout: {
        value: 'TIME',
        about: 'How long a node may take to come back, or a wait that names no time. Default: 10m',
      },
      'lease-namespace': leaseNamespace,
      context,
      format: resultFormat,
    },
    examples: [
      ['Read the report, confirm and run', 'planproof apply plan.yaml'],
      ['With a signed approval, as in CI', 'planproof apply plan.yaml --approval approval.json'],
      ['Upgrade each node with your own command', `planproof apply plan.yaml --maintain './upgrade.sh "$1"'`],
      ['Go on after Ctrl-C or a crash', 'planproof apply plan.yaml --resume'],
    ],
  },
  {
    name: 'rbac',
    summary: 'Print the least rights for an agent or for the executor',
    details:
      'A reader can check and propose. An executor can also apply, and may change only what the operations change.',
    args: [{ name: 'ROLE', choices: ['reader', 'executor'], about: 'Whose rights' }],
    options: {
      namespace: { value: 'NAME', short: 'n', about: 'The namespace of the service account. Default: planproof' },
      'lease-namespace': leaseNamespace,
    },
    examples: [
      ['A service account for an agent', 'planproof rbac reader | kubectl apply -f -'],
      ['One for apply', 'planproof rbac executor | kubectl apply -f -'],
    ],
  },
] as const satisfies readonly CommandSpec[];
