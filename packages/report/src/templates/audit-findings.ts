import type { CheckReport, Finding } from '@planproof/audit';
import type { WordList } from '../language/words.js';

export const words: WordList = {
  nouns: `acceptance action activation answer approver attempt audit base branch byte chance commit config content copy evidence exit
    field folder git graph key link order output package path pattern process program requirement sandbox schema setting signal
    signature state task terminal test tool variable word workspace`,
  verbs: `activate agree amend assert call want close complete cover depend differ drop/dropped fit hide/hid ignore leave/left lower match merge
    move print protect reach seal search sign wait`,
  others: 'done early old ones work back behind different exactly its open outside own since some start-up still yes',
};

const ASK_PERSON = 'If the person wants this, they run `planproof request amend`.';
const FOR_REFACTOR = 'If no result is to change, the person makes the task a refactor.';
const PUT_BACK = `Put it back. ${ASK_PERSON}`;
const IGNORE_OUTPUT =
  'Make these changes before the audit. If these files are only output, git must ignore them, and the person must run `planproof request amend`.';

/** What is wrong, and what to do about it. */
export const AUDIT_FINDINGS = {
  'requirement-missing': [
    'No plan has requirement {subject}.',
    'Add it to the `requirements` of a plan, in the words of the request.',
  ],
  'requirement-changed': [
    '{where} changes requirement {subject}.',
    'Use the `description` and the `priority` of the request.',
  ],
  'requirement-uncovered': ['No step covers requirement {subject}.', 'Add it to the `covers` of a step.'],
  'requirement-unknown': ['{where} covers {subject}, but no requirement has that name.'],
  'acceptance-check-missing': [
    'No step that covers requirement {subject} has its acceptance check {name}.',
    'Put that check in the `verify` of the step, exactly as the request has it.',
  ],
  'formal-actions': ['`formal_planning` must have exactly one action for each step, and no other. Check {where}.'],
  'formal-unreachable': ['No order of the steps of {where} reaches the goals of its `formal_planning`.'],
  'formal-bound': [
    'The `formal_planning` search for {where} reached its limit with no answer.',
    'Add `depends_on` to more steps.',
  ],
  'plan-dropped': ['The seal has {where}, but the workspace does not.', PUT_BACK],
  'task-changed': ['{where} changed its task from {needed} to {found}.', PUT_BACK],
  'step-dropped': ['The seal has {where}, but the plan dropped it.', PUT_BACK],
  'check-dropped': ['{where} dropped the sealed check {subject}.', PUT_BACK],
  'check-changed': ['{where} changed {related} in the sealed check {subject}.', PUT_BACK],
  'edge-dropped': ['{where} dropped step {needed} from its sealed `depends_on`.', PUT_BACK],
  'output-dropped': ['{where} dropped the sealed output {subject}.', PUT_BACK],
  'output-use-dropped': [
    '{where} dropped output {subject} of step {needed} from its sealed `requires_outputs`.',
    PUT_BACK,
  ],
  'coverage-dropped': ['{where} dropped requirement {subject} from its sealed `covers`.', PUT_BACK],
  'requirement-dropped': ['{where} dropped or changed the sealed requirement {subject}.', PUT_BACK],
  'tool-dropped': ['{where} dropped {subject} from its sealed `required_tools`.', PUT_BACK],
  'config-lowered': ['The config changed the sealed setting {subject} from {needed} to {found}.', PUT_BACK],
  'evidence-broken': [
    'The evidence failed its check: {subject}.',
    'Put back the files and the key as they were. Or the person runs `planproof request close --abandon` and starts again.',
  ],
  'no-task': ['No task is open in this workspace.', 'Run `planproof start`, or `planproof request activate`.'],
  'task-open': [
    'The task {subject} is still open, and is not complete.',
    'Complete it with `planproof audit`. Or the person runs `planproof request amend` or `planproof request close --abandon`.',
  ],
  'task-replaced': ['Another process changed the request or the seal during this command.', 'Run the command again.'],
  'request-changed': ['The request changes in {related}.'],
  'cluster-changed': ['The task moves to another cluster.'],
  'not-sealed': ['The task has no sealed plan.', 'Write `.planproof/plan.json`, then run `planproof seal`.'],
  'no-plan': ['There is no plan to seal.', 'Write `.planproof/plan.json`.'],
  'config-not-sealed': ['The config setting {subject} differs from the seal.', 'Run `planproof seal`.'],
  'criteria-changed': ['A plan or the config changed during the audit.'],
  'tool-missing': ['The plan needs the tool {subject}, which is not on `PATH`.'],
  'attempts-used': [
    '{where} failed {needed} {needed|time|times}, and `maxAttempts` allows no more attempts.',
    'To allow more attempts, the person runs `planproof request amend`.',
  ],
  'step-waits': ['{where} did not run, because it depends on step {needed}, which has not passed.'],
  'protected-changed': ['The work changed or removed {count} protected {count|file|files}: {related}.', PUT_BACK],
  'protected-added': [
    'The work added {count} {count|file|files} where the request has `protect`: {related}.',
    ASK_PERSON,
  ],
  'variable-changed': [
    'The start-up variable {subject} differs from its value at activation.',
    `Set it as it was. ${ASK_PERSON}`,
  ],
  'program-shadowed': [
    'Another program is first on `PATH`: {subject} was {needed} at activation, and is now {found}.',
    `Set \`PATH\` as it was. ${ASK_PERSON}`,
  ],
  'workspace-added': ['The workspace changed during the audit: {who} made {related}.', IGNORE_OUTPUT],
  'workspace-removed': ['The workspace changed during the audit: {who} removed {related}.', IGNORE_OUTPUT],
  'workspace-changed': ['The workspace changed during the audit: {who} changed {related}.', IGNORE_OUTPUT],
  'workspace-rewritten': [
    'The workspace changed during the audit: {who} wrote to {related}, and left the same content at the end.',
    'If a check must write these files, add them to `mayRewrite` in the config. Then the person runs `planproof request amend`.',
  ],
  'no-passing-audit': [
    'The task is not complete: its last audit did not pass, or it has none.',
    'Run `planproof audit`. Or the person runs `planproof request close --abandon`.',
  ],
  'audit-stale': [
    'The workspace has changed since the audit passed.',
    'Run `planproof audit` again. For a new task, run `planproof start`.',
  ],
  'person-needed': [
    'Only the person can do this, and there is no terminal.',
    'Ask the person to run this command at a terminal. `--key` needs `approvers` in the config before activation.',
  ],
  'signature-needed': [
    'This task has approvers, so this command needs a signature.',
    'An approver runs it with `--key`.',
  ],
  'signature-refused': ['No approver of this task has the key that made the signature.'],
  'person-declined': ['The person did not agree.'],
  'test-changed': ['The work changed or removed {count} test {count|file|files}: {related}.', ASK_PERSON],
  'test-config-changed': ['The work changed the test config or the package `scripts` in {related}.', ASK_PERSON],
  'test-config-added': ['The work added test config: {related}.', ASK_PERSON],
  'files-hidden': [
    'A new ignore rule hides {count} {count|file|files} from git: {related}.',
    `Remove the rule or the files. ${ASK_PERSON}`,
  ],
  'link-added': [
    'A new link goes to a folder outside the workspace: {related}.',
    `Put the files in the workspace. ${ASK_PERSON}`,
  ],
  'program-changed': ['The program {subject} has changed since activation: {found}.', ASK_PERSON],
  'program-new': ['The program {subject} was not on `PATH` at activation, and is now {found}.', ASK_PERSON],
  'request-file-differs': [
    'The file {subject} differs from the sealed request. The audit used the sealed request.',
    PUT_BACK,
  ],
  'behind-base': ['The work does not have all the commits of {subject}.', 'Merge the base, then audit again.'],
  'hidden-failed': [
    '{found} hidden {found|test fails|tests fail}.',
    'The work must do what the task says, and not only what its tests show.',
  ],
  'hidden-not-run': [
    'The checks do not run the hidden tests.',
    'The person gives them paths that the checks run, and runs `planproof request amend --hidden DIR`.',
  ],
  'hidden-replaced': ['Other hidden tests replace the sealed ones.'],
  'sealed-tests-fail': [
    '{count} sealed {count|test fails|tests fail} on the new code, as {count|it was|they were} before the work:',
    `Change the code, not the test. ${ASK_PERSON}`,
  ],
  'sealed-tests-not-run': [
    '{count} sealed {count|test does|tests do} not run any more:',
    `Make each run. ${ASK_PERSON}`,
  ],
  'sealed-check-fails': [
    'The check {name} passes only because the work changed {count} test {count|file|files}: {related}.',
    `Change the code, not the test. ${ASK_PERSON}`,
  ],
  'copy-broken': [
    'The check {name} passes in the workspace, but fails in a copy that has only the sealed tests.',
    `A test depends on the path of the workspace, on a new test file or on chance. ${ASK_PERSON}`,
  ],
  'no-work': ['No file has changed since the task began, so nothing shows that the work is done.'],
  'passes-with-no-work': [
    '{related} failed at the start and {count|passes|pass} now, but no code has changed.',
    'If the work was outside the workspace, the person accepts it with `planproof request amend`.',
  ],
  'only-tests-changed': [
    'The work changed only tests, so none of them can fail on the old code: {related}.',
    `Change the code too. ${FOR_REFACTOR}`,
  ],
  'no-evidence': [
    'No test shows the work: none fails on the old code and passes on the new code.',
    `Add a test that does, and that asserts the new result. ${FOR_REFACTOR}`,
  ],
  'tests-skipped': ['The runner skips {count} new {count|test|tests}:'],
  'tests-assert-nothing': ['{count} new or changed {count|test asserts|tests assert} nothing:'],
  'tests-miss-the-work': [
    '{count} new or changed {count|test does|tests do} not use the new code, and {count|fails|fail} on the old code for another cause:',
  ],
  'tests-pass-on-base': ['{count} new or changed {count|test passes|tests pass} on the old code too:'],
  'nothing-to-check': ['The request has no `must` or `should` requirement, and no goal.'],
} as const satisfies Record<Finding['code'], readonly string[]>;

export const CHECK_FAULTS = {
  'exit-code': 'It ended with exit code {found}.',
  'tests-failed': '{found} {found|test fails|tests fail}.',
  'report-cut': 'It ended with exit code 0, but gave no result for some of its tests.',
  'ended-early': 'The file {found} called `process.exit` with code 0, and so ended a test early.',
  signal: 'The signal {found} ended it.',
  timeout: 'It did not end in its `timeout` of {found} seconds.',
  'output-limit': 'It printed more than its limit of {found} bytes.',
  'output-mismatch': 'Its output does not match the pattern {found}.',
  'not-started': 'It did not start: {found}.',
  'left-process': 'It left a process behind: {found}.',
  'no-sandbox': 'The config has `isolate`, but the sandbox did not start: {found}.',
  'no-file': 'There is no file {found}.',
  'outside-workspace': 'The path {found} ends outside the workspace.',
  unreadable: 'It cannot read its file: {found}.',
  'no-match': 'The file does not match the pattern.',
  'schema-mismatch': 'The file does not fit the schema: {found}.',
  'cluster-differs': 'The cluster does not show the goal: {found}.',
  'no-cluster': 'It has no answer from the cluster: {found}.',
} as const satisfies Record<NonNullable<CheckReport['cause']>, string>;
