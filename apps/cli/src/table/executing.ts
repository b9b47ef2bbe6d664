import type { CommandSpec } from '../frame/spec.js';
import { OPTIONS } from './options.js';

const { context, policy, request, resultFormat } = OPTIONS;
const plan = { name: 'PLAN', file: true, about: 'The change plan' } as const;
const maintain = {
  value: 'CMD',
  about: 'The shell command for each maintain step. The node is in $1 and $PLANPROOF_NODE',
} as const;
const leaseNamespace = { value: 'NAME', about: "The namespace of the executors' Lease. Default: kube-system" } as const;
const abandon = { about: 'Start though an earlier run has not ended, and leave its changes as they are' } as const;
const auditLog = {
  value: 'FILE',
  many: true,
  about: "An API server's audit log, to compare with the run's writes",
} as const;
const timeout = {
  value: 'TIME',
  about: 'How long a node may take to come back, or a wait that names no time. Default: 10m',
} as const;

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
      abandon,
      maintenance: {
        choices: ['done', 'again'],
        about: 'With --resume or --rollback: what to make of a maintenance that did not end well',
      },
      'audit-log': auditLog,
      grace: { value: 'TIME', about: 'How long the coming steps may be unproved before the run stops. Default: 30s' },
      timeout,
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
    name: 'upgrade',
    summary: 'Drain and maintain nodes in waves, each proved on the live cluster',
    details:
      'It shows a forecast, asks once, and then plans each wave from where the pods are. It stops only at rest. ' +
      'It exits with 0 when every node is done, and with 1 when it refuses, stops or leaves a node.',
    args: [{ name: 'NODE', optional: true, many: true, about: 'The nodes' }],
    options: {
      selector: { value: 'LABELS', short: 'l', about: 'The nodes with these labels, such as pool=general' },
      maintain: { ...maintain, about: 'The shell command for each empty node, which is in $1 and $PLANPROOF_NODE' },
      parallel: { value: 'N|P%', about: 'The most nodes in a wave. Default: 1' },
      retire: { about: 'Leave each node cordoned and empty, as when a new pool takes over' },
      'accept-downtime': { about: 'Accept downtime for the workloads that cannot be moved live, and for no others' },
      'accept-data-loss': { about: 'Accept the loss of data that is kept on the nodes. The forecast names it' },
      resume: { about: 'Go on with the last upgrade. No node is done twice' },
      maintenance: {
        choices: ['done', 'again'],
        about: 'With --resume: what to make of a maintenance that did not end well',
      },
      abandon,
      'dry-run': { about: 'Only print the forecast. It exits with 0 if every node is in a wave' },
      cluster: { ...OPTIONS.cluster, about: 'With --dry-run: a snapshot or a dump, in place of the live cluster' },
      'add-nodes': {
        value: 'COUNT:NODE',
        repeatable: true,
        about: 'With --dry-run: suppose this many more nodes like NODE',
      },
      'start-seconds': {
        value: 'N',
        about: 'With --dry-run: how long a new pod takes to get ready. Default: as the pods took',
      },
      'maintain-seconds': { value: 'N', about: 'With --dry-run: how long the command takes. Default: 300' },
      sign: { value: 'KEY', about: 'Run nothing: show the forecast, and sign an approval with this SSH key' },
      output: { value: 'FILE', short: 'o', about: 'With --sign: write the approval to this file' },
      expires: { value: 'TIME', about: 'With --sign: how long it is good for. Default: 4h' },
      approval: { value: 'FILE', about: 'A file from planproof upgrade --sign' },
      policy,
      'audit-log': auditLog,
      grace: { value: 'TIME', about: 'How long a wave, or each node that is left, may be unproved. Default: 30s' },
      timeout: {
        value: 'TIME',
        about: "How long new pods, a node's return or someone's rollout may take. Default: 10m",
      },
      'lease-namespace': leaseNamespace,
      context,
      format: {
        ...OPTIONS.reportFormat,
        about: 'The form of the result. markdown and html need --dry-run. Default: text',
      },
    },
    examples: [
      ['See the waves, and what blocks a node', 'planproof upgrade -l pool=general --parallel 10% --dry-run'],
      [
        'Read the forecast, confirm and run',
        `planproof upgrade -l pool=general --parallel 10% --maintain './upgrade.sh "$1"'`,
      ],
      ['Go on after Ctrl-C or a crash', `planproof upgrade --resume --maintain './upgrade.sh "$1"'`],
      ['Move all pods off an old pool', 'planproof upgrade -l pool=old --retire --parallel 3'],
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
