import type { AuditResult, Outcome, Status, TaskEvent } from '@planproof/audit';
import type { WordList } from '../language/words.js';

export const words: WordList = {
  nouns:
    'agent amendment arrow code history label log main script reason record refactor review reviewer row runner status user',
  verbs:
    'abandon begin/began count include know/knew see/saw go/went pin/pinned grow/grew record refuse rename replace skip/skipped',
  others: 'already blocked earlier green hidden known never nothing old out red them under whole why',
};

export const AUDIT_HEADINGS = {
  audit: 'Audit of {task}: {result}',
  auditOfNothing: 'Audit: {result}',
  run: 'Run: {result}',
  status: 'Task {task}',
  statusOfNothing: 'Task status',
  refused: 'Refused',
  activated: 'Task {task} is open',
  amend: 'Amend the task {task}',
  abandon: 'Abandon the task {task}',
  request: 'REQUEST',
  history: 'HISTORY',
  steps: 'STEPS',
  evidence: 'RED TO GREEN',
  toFix: 'RED NOW',
  next: 'NEXT',
} as const;

export const AUDIT_VERDICTS = { Passed: 'Passed', Failed: 'Failed', Unknown: 'Unknown' } as const;

export const AUDIT_RESULTS = {
  Passed: 'Passed. The task is complete.',
  Failed: 'Failed. The task is not complete.',
  Unknown: 'Unknown. The task is not complete until you settle each item under CAUTION.',
} as const satisfies Record<AuditResult['result'], string>;

export const OUTCOMES = {
  passed: 'passed',
  failed: 'failed',
  unknown: 'unknown',
  'not-run': 'did not run',
} as const satisfies Record<Outcome, string>;

export const STATES = {
  'no-task': 'No task is open in this workspace.',
  unchanged: 'Not complete. No file has changed since the task began.',
  incomplete: 'Not complete. No audit of exactly this workspace has passed.',
  blocked: 'Not complete. The agent says that the work is blocked.',
  complete: 'Complete. The last audit passed on exactly this workspace.',
  untrusted: 'Not complete. The evidence failed its check.',
} as const satisfies Record<Status['state'], string>;

export const EVENTS = {
  amended: 'At {at}, {who} amended the request, and accepted {count} {count|change|changes}.',
  blocked: 'At {at}, the agent said that the work was blocked: {text}.',
  abandoned: 'At {at}, {who} abandoned the task {text}. It was not complete.',
  closed: 'At {at}, the task {text} closed after its audit passed.',
  replaced: 'At {at}, a new task replaced the task {text}. Its audit passed, but the workspace changed after that.',
  'log-restarted': 'At {at}, a new log replaced the earlier evidence: {text}.',
} as const satisfies Record<TaskEvent['kind'], string>;

export const AUDIT = {
  settleFirst: 'Settle each item here. Then run the command again.',
  plan: 'plan {plan}',
  thePlan: 'the plan',
  step: 'step {step}',
  stepOfPlan: 'step {step} of plan {plan}',
  goalStep: 'the goal of the request',
  someProcess: 'a check or another process',
  theCheck: 'the check {name}',
  thePerson: 'the person at a terminal',
  theApprover: 'the approver {by}',
  inOutput: 'The check is for the output {name}.',
  printed: 'Its output ends with:',
  cause: 'Cause: {why}.',
  inBase: 'It passes only when the base has this change.',
  review: 'A reviewer who agrees with the changes to the tests accepts them with `--accept` or a label: {code}.',
  accepted: 'A reviewer accepted the changes to the tests, with {code}.',
  noOutput: 'This report leaves out what the checks printed. To add it, use `--show-output`.',
  passesInARow: 'It failed on this same workspace, so it ran {count} times in a row.',
  checkFailed: '{where}: the check {check} {failed|failed|has no result}.',
  requirement: 'Requirement {id} ({priority}) {outcome}: {description}.',
  stepLine: '{where} {outcome}: {title}.',
  untitledStepLine: '{where} {outcome}.',
  checkLine: 'Check {check} {outcome}.',
  outputLine: 'Check {check} of output {of} {outcome}.',
  failedBefore: 'It failed {count} {count|time|times} before.',
  graph: 'The step graph. An arrow goes from a step to each step that depends on it.',
  fromBase: 'The request and the sealed tests come from commit {base}.',
  allPassedAtStart:
    'All acceptance checks already passed before the work began. They do not show that the work is done.',
  onlyAudit: 'Only `planproof audit` completes the task.',
} as const;

export const WORK = {
  hiddenTurned: 'The hidden tests.',
  passed: '{count} {count|test passes|tests pass}.',
  added: '{count} {count|is|are} new.',
  skipped: 'The runner skips {count}.',
  hidden: '{count} hidden {count|test passes|tests pass}.',
  allHidden: 'The hidden tests pass.',
  knownFailures: '{count} known {count|failure still fails|failures still fail}: {names}.',
  gone: 'The work renamed or removed {count} {count|test|tests}, which still {count|passes|pass} on its code: {names}.',
  changedFiles: 'Changed {count} {count|file|files}: {names}.',
  addedFiles: 'Added {count} {count|file|files}: {names}.',
  removedFiles: 'Removed {count} {count|file|files}: {names}.',
  arrived: 'The work does not include {count} {count|commit|commits} from the main branch.',
  refactor: 'This is a refactor, so it needs no test that failed before.',
} as const;

export const AUDIT_LIMITS = {
  question: 'Do these tests show all that you asked for? The audit does not read the code.',
  byExitCode:
    '{names} {count|gives|give} no test names, so only the exit code counts. It does not show a test that the script skips or never reaches.',
  exitCodeLost: 'Known failures hide the exit code, so the audit does not see a failure outside the tests.',
  noBase: 'This task kept no base, so the audit does not know if any test shows the work.',
  leftOut: 'A check can read and write {count} ignored {count|path|paths}: {paths}.',
  changedInputs: 'A check names {paths}, which the work changed.',
  notIsolated: 'The checks ran with no sandbox. An agent that runs as the same user can read the key.',
  stateless:
    'This audit read no plan, seal or evidence. It did not compare programs or variables, or run `formal_planning`.',
} as const;

export const ACTIVATION = {
  closed: 'The task before, {closed}, closed because its last audit passed.',
  passes: 'The check {check} passes.',
  fails: 'The check {check} does not pass yet.',
  allPass: 'Nothing fails now, so the work must add a test that fails on this code and passes after it.',
  toFix:
    'The work must make these pass. If a test can still fail, name it: `planproof request amend --known-failure NAME`.',
  refactor: 'This is a refactor: the work must change a file, and the same tests must pass.',
  notFailing: 'No test that fails has the name {names} from the known failures.',
  hidden: '{count} {count|file has|files have} hidden tests, which {fail|fail|pass} now.',
  knownFailures: 'The known failures are {names}.',
  written: 'The checks wrote {paths}, which git does not ignore. If they do so during an audit, it fails.',
  writtenFix: 'Add output files to `.gitignore`, then run `planproof request amend`.',
  unmatched: 'No file matches {paths} in `protect`.',
  protected: '{count} protected {count|file|files}: {paths}. A change fails the audit.',
  pinRule:
    'Tests can grow and move. If one that passes now stops, or the test config changes, the audit needs `planproof request amend`.',
  work: 'Do the work, then run `planproof audit`.',
  plan: 'Write `.planproof/plan.json`, then run `planproof seal`.',
  nothingToAccept: 'Nothing has changed since the last seal.',
  abandon: 'The task ends, and is not complete.',
  newLog: 'A new log replaces the evidence. This keeps the old files.',
  requirement: 'Requirement {id} ({priority}): {description}.',
  check: 'Check {check}.',
  protect: 'The request protects {paths}.',
} as const;
