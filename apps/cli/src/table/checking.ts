import type { CommandSpec } from '../frame/spec.js';
import { OPTIONS } from './options.js';

const { cluster, context, policy, request, output, reportFormat } = OPTIONS;

export const checking = [
  {
    name: 'demo',
    summary: 'Show a worked example, with no cluster',
    args: [{ name: 'EXAMPLE', optional: true, choices: ['check', 'survey', 'audit'], about: 'Which one' }],
    options: {
      save: { value: 'DIR', about: "Also write the example's files into this new folder" },
      format: reportFormat,
    },
    examples: [
      ['See a plan refuted, and its repair proved', 'planproof demo'],
      ['See what is at risk in a small cluster', 'planproof demo survey'],
      ['See an audit refuse a false "done"', 'planproof demo audit'],
      ['Keep the files, to change them and check again', 'planproof demo --save example'],
    ],
  },
  {
    name: 'survey',
    summary: 'Show what is at risk in a cluster today',
    details:
      'It says which nodes can be drained, what the loss of a node or a zone takes down, and what would not come back. ' +
      'It only reads. It exits with 0; with --fail-on, with 1 if a gate fails and 2 if one is unknown.',
    args: [
      {
        name: 'OBJECT',
        optional: true,
        about: 'Only this node, zone, workload or budget, such as node/n1 or shop/cart',
      },
    ],
    options: {
      namespace: { value: 'NAME', short: 'n', about: 'Only the workloads of this namespace' },
      selector: { value: 'LABELS', short: 'l', about: 'Only the nodes with these labels, such as pool=general' },
      'fail-on': {
        choices: ['planned', 'blocked', 'node-loss', 'zone-loss', 'stuck'],
        many: true,
        about:
          'Fail if a node needs a plan or worse, if one is blocked, if a workload goes down with a node or a zone, or if one is stuck',
      },
      cluster,
      context,
      policy,
      format: reportFormat,
    },
    examples: [
      ['Your cluster', 'planproof survey'],
      ['With a map of the nodes', 'planproof survey --format html > survey.html'],
      ['Before a maintenance window', 'planproof survey --selector pool=general --fail-on blocked'],
    ],
  },
  {
    name: 'check',
    summary: 'Prove or refute manifests, a change plan or a kubectl script',
    details: 'It changes nothing in the cluster. It exits with 0 for Proved, 1 for Refuted and 2 for Unknown.',
    args: [
      {
        name: 'CHANGE',
        file: true,
        about: 'Rendered manifests (a file or folder), a plan or a script, or - for standard input',
      },
      { name: 'ARG', optional: true, many: true, afterDashes: true, about: "After --, a script's own arguments" },
    ],
    options: {
      cluster,
      context,
      policy,
      request,
      base: {
        value: 'FILE',
        about: 'The manifests before the change, a file or folder. What only they hold is deleted',
      },
      namespace: {
        value: 'NAME',
        short: 'n',
        about: "Of manifests that name none. Default: the context's, else default",
      },
      env: { value: 'NAME=VALUE', many: true, about: "A variable of a script's environment" },
      accept: {
        value: 'OBJECT',
        many: true,
        about: 'Accept that manifests delete or stop this object, such as deployment/shop/old',
      },
      annotations: {
        value: 'FILE',
        about: 'Also write each finding on manifests to this file, as JSON with its file and line',
      },
      format: reportFormat,
    },
    examples: [
      ['Against the live cluster', 'planproof check plan.yaml'],
      ['Against a dump', 'planproof check plan.yaml --cluster dump.json'],
      ['Manifests', 'planproof check new/ --base old/ --namespace shop'],
      ['A kubectl script', 'planproof check runbook.sh'],
      ['A page for the approver', 'planproof check plan.yaml --format html > report.html'],
    ],
  },
  {
    name: 'script',
    summary: 'Write a proved plan as a kubectl script',
    details: 'It writes the script only if the script is itself Proved. The rollback is left out.',
    args: [{ name: 'PLAN', file: true, about: 'The change plan, or - for standard input' }],
    options: { cluster, context, policy, output },
    examples: [['For a team that runs its own commands', 'planproof script plan.yaml -o runbook.sh']],
  },
  {
    name: 'snapshot',
    summary: 'Save the facts that a check needs',
    details: 'A snapshot is far smaller than a dump, and holds no environment, arguments or annotations.',
    options: { cluster, context, output },
    examples: [
      ['From the live cluster', 'planproof snapshot -o snapshot.json'],
      ['From a dump', 'planproof snapshot --cluster dump.json -o snapshot.json'],
    ],
  },
  {
    name: 'policy init',
    summary: 'Write a commented policy that fits a cluster',
    details: 'Its comments list what you may want to protect or allow. It allows nothing that the defaults do not.',
    options: { cluster, context, output },
    examples: [['Write the file that check reads by default', 'planproof policy init -o planproof.policy.yaml']],
  },
] as const satisfies readonly CommandSpec[];
