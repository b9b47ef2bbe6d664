import type { ScriptAssumption, ScriptTrigger } from '@planproof/translate';
import type { WordList } from '../language/words.js';

export const words: WordList = {
  nouns: 'argument bash branch condition context kubectl kuberc loop namespace selector shell status timeout variable',
  verbs: 'continue depend ignore refuse select succeed',
  others: 'current gone nothing old outside plain unix windows',
};

/** What is wrong with the line, then what would settle it. */
export const SCRIPT_UNKNOWNS = {
  'script-syntax': ['Line {line} has shell text that the check cannot follow: {name}.', 'Use a plain command.'],
  'script-command': [
    'Line {line} runs {name}, and the check does not know what that changes.',
    'Remove the line. Or divide the script there, and check each script with a new dump.',
  ],
  'script-argument': [
    'Line {line} gives kubectl an argument that the check cannot follow: {name}.',
    'Remove or change the argument.',
  ],
  'script-value': [
    'Line {line} needs a value from outside the script: {name}.',
    'Give the arguments of the script after `--`, and each variable with `--env NAME=VALUE`.',
  ],
  'script-condition': [
    'At line {line}, the check does not know if {name} runs to its end.',
    'Put the command on its own line, outside any branch.',
  ],
  'script-ignores-failure': [
    'Line {line} ignores a failure of {name}, so the command proves nothing.',
    'Let the script stop when the command fails.',
  ],
  'script-timeout': [
    'At line {line}, {name} can stop at its timeout, and the script then continues.',
    'Start the script with `set -euo pipefail`, or use a timeout of 60 seconds or more.',
  ],
  'script-cluster': [
    'At line {line}, {name} can select another cluster than the one in the check.',
    'Use one context in the script, and give its name to the check with `--context`.',
  ],
  'script-refused': [
    'At line {line}, kubectl can refuse the drain without {name}.',
    'Add that argument to the command.',
  ],
  'script-never-ends': [
    'At line {line}, the wait for {name} can fail. The command waits for each pod, also one that is not ready or has ended.',
    'Wait only for what the script moves, with `kubectl rollout status`. Or use a plan with a `wait` step.',
  ],
  'script-no-match': ['At line {line}, {name} selects nothing.', 'Check the selector and the namespace.'],
  'script-missing': ['At line {line}, kubectl cannot find {name}.', 'Check the name and the namespace.'],
  'script-input': [
    'At line {line}, the check cannot know what kubectl reads from {name}.',
    'Put the manifests in a file before the check, or check them on their own.',
  ],
  'script-needs-objects': [
    'At line {line}, the check needs more objects of the cluster for {name}.',
    'Use the live cluster or a complete dump, and not a snapshot.',
  ],
  'script-node-edit': [
    'At line {line}, the check cannot follow this change of a node: {name}.',
    'Make that change first, and check the other lines with a new dump.',
  ],
  'script-node-not-empty': [
    'Line {line} deletes the node {name}, which can still have pods.',
    'Drain the node first. If it has static pods, or pods that ignore the cordon, check the script without that line.',
  ],
  'script-pod-deletion': [
    'Line {line} deletes pods, which asks no budget. The check does not follow that.',
    'To replace the pods of a workload, use `kubectl rollout restart` and `kubectl rollout status`.',
  ],
  'script-kustomize': [
    'At line {line}, kubectl makes its manifests from the folder {name}, and the check runs no program.',
    'Before the check, run `kubectl kustomize FOLDER > all.yaml`. In the script, use `-f all.yaml`.',
  ],
  'script-old-flag': [
    'Line {line} uses {name}. A current kubectl refuses it, and drains nothing.',
    'Use `--delete-emptydir-data`.',
  ],
  'script-revision': [
    'At line {line}, the check does not know the template to which {name} goes back.',
    'Name the earlier state with `kubectl set image` or `kubectl apply`.',
  ],
  'script-field-owners': [
    'At line {line}, the check does not know which fields `--server-side` removes from {name}.',
    'Use the live cluster, or a dump with `--show-managed-fields`. If its last apply was of another kind, check the manifests with `--base`.',
  ],
  'script-request': [
    'Line {line} makes a change that no goal can name, so the request does not cover it.',
    'Check the script without a request.',
  ],
  'script-fails': [
    'The script always fails at line {line}.',
    'Correct the line, or give the arguments of the script after `--`.',
  ],
  'script-no-change': [
    'The script changes nothing in the cluster.',
    'Give the check a script that changes the cluster.',
  ],
} as const satisfies Record<ScriptTrigger, readonly [string, string]>;

export const SCRIPT_ASSUMPTIONS = {
  'commands-succeed':
    'Bash runs the script on this cluster, and each command succeeds. Only the kuberc of this check changes a default.',
  'goes-on-after-failure': 'Line {line} ends in time: if it fails, the script does not stop.',
  'status-is-current': 'From line {line}, kubectl reads a status that is current.',
  'old-pods-are-gone': 'From line {line}, old pods are gone before the next change.',
  namespace: 'A command without `-n` uses the namespace {subject}.',
  kuberc: 'Line {line} takes {subject} from your kuberc.',
  'condition-holds': 'Line {line} runs. It depends on a condition, and without it the change is not complete.',
  'recovery-not-checked': 'Line {line} runs only after a failure, and the check does not cover it.',
  'not-in-environment': 'These variables have no value when the script starts: {subject}.',
  arguments: 'The script runs with the arguments of this check, and their count is {subject}.',
  'unix-line-ends': 'You change the Windows line ends to Unix line ends before the script runs.',
} as const satisfies Record<ScriptAssumption['code'], string>;

export const SCRIPT = {
  title: 'Script {file}: {result}',
  doNotRun: 'Do not run this script.',
  settleFirst: 'Before you run this script, answer each item in this list.',
  Proved: 'Proved, for each line of the script.',
  incomplete: 'The check ends at the first line that it cannot follow, so it is not complete.',
  more: 'The check cannot follow {count} more {count|line|lines}.',
  deletesNodes: 'From line {line}, the script deletes {count} {count|node|nodes} after the drain: {names}.',
  idle: 'Line {line} does not prove that the pods are ready.',
  howToWait: 'To wait in a script, run `kubectl rollout status` for each workload that moves.',
} as const;
