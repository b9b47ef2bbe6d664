import type { CommandSpec } from '../frame/spec.js';
import { OPTIONS } from './options.js';

const { context, resultFormat: format, reportFormat } = OPTIONS;
const key = { value: 'FILE', about: "An approver's SSH key, for a task that has approvers" } as const;
const hidden = {
  value: 'DIR',
  about: 'Tests that the agent does not see, in a folder laid out as the workspace is',
} as const;
const terms = {
  refactor: { about: 'Ask for no new behaviour: a file must change, and the same tests must pass' },
  'known-failure': { value: 'TEST', many: true, about: 'A test or test file that fails now and may go on failing' },
  hidden,
} as const;
const showOutput = { about: 'Put what a failed check printed in Markdown and HTML too. It can hold secrets' } as const;

export const tasks = [
  {
    name: 'start',
    summary: 'Open a task: make the key, the request, a plan and the seal',
    details:
      'It runs the checks once, shows what fails, and keeps the workspace as the base. It closes an earlier task whose last audit passed.',
    args: [{ name: 'TASK', about: 'What is to be done, in quotes' }],
    options: {
      check: { value: 'CMD', many: true, about: "A command that must pass. Default: the project's test command" },
      timeout: { value: 'SECONDS', about: 'The time limit of each check. Default: 300' },
      protect: { value: 'GLOB', many: true, about: 'Files that the work must not change' },
      ...terms,
      junit: { value: 'PATH', about: 'The file or folder to which the last check writes JUnit XML' },
      format,
    },
    examples: [
      ["With the project's test command", 'planproof start "add login"'],
      ['With your own checks', 'planproof start "add login" --check "npm test" --check "npm run lint"'],
    ],
  },
  {
    name: 'init',
    summary: 'Make .planproof/ and the key',
    options: { import: { about: 'Copy the request and the plans from .plan-auditor/ without asking' } },
    examples: [['Before you write a request and a plan by hand', 'planproof init']],
  },
  {
    name: 'request activate',
    summary: 'Open a task from a request file, and seal its tests',
    args: [{ name: 'FILE', file: true, about: 'The request' }],
    options: { hidden, context, format },
    examples: [['Before the work starts', 'planproof request activate request.json']],
  },
  {
    name: 'request amend',
    summary: 'As the person, accept a new request, or changed tests and plans',
    details:
      'It shows the diff, and needs a terminal, or an SSH signature if the task has approvers. Every later report shows it.',
    args: [
      { name: 'FILE', file: true, optional: true, about: 'The new request. Default: the file that was activated' },
    ],
    options: { ...terms, key, format },
    examples: [
      ['Accept an edited test', 'planproof request amend'],
      ['Change your mind, as an approver', 'planproof request amend request.json --key ~/.ssh/id_ed25519'],
    ],
  },
  {
    name: 'request close',
    summary: 'End the task',
    options: {
      abandon: { about: 'As the person, end it although it is not complete or its evidence is lost' },
      key,
      format,
    },
    examples: [
      ['After a passing audit', 'planproof request close'],
      ['Give it up', 'planproof request close --abandon'],
    ],
  },
  {
    name: 'seal',
    summary: 'Seal the plans and the config; from then on they can only tighten',
    options: { format },
    examples: [['After you write or extend .planproof/plan.json', 'planproof seal']],
  },
  {
    name: 'run',
    summary: 'Run the checks of some steps, and record the result',
    args: [{ name: 'STEP', optional: true, many: true, about: 'Such as 2, PLAN:2 or PLAN. Default: all' }],
    options: { context, 'show-output': showOutput, format: reportFormat },
    examples: [['After the work on step 2', 'planproof run 2']],
  },
  {
    name: 'audit',
    summary: 'Run the checks, and show that the work turned a test green; exit 0 means complete',
    options: {
      request: { value: 'FILE', about: 'With --base: the path of the request in that commit' },
      base: { value: 'REF', about: 'Audit with no state, against the request and the tests of this commit' },
      accept: { value: 'CODE', about: 'With --base: accept the changed tests, by the code that the report gave' },
      hidden: { ...hidden, about: 'With --base: a folder of hidden tests' },
      'show-output': showOutput,
      context,
      format: { ...reportFormat, choices: [...reportFormat.choices, 'in-toto'] },
    },
    examples: [
      ['The open task', 'planproof audit'],
      ['In CI', 'planproof audit --request request.json --base origin/main'],
      ['As an in-toto statement, if it passes', 'planproof audit --format in-toto > ../audit.json'],
    ],
  },
  {
    name: 'blocked',
    summary: 'Record why the work cannot go on; the task stays open',
    args: [{ name: 'WHY', about: 'The reason, in quotes' }],
    options: { format },
    examples: [['In place of a false "done"', 'planproof blocked "the API key for staging has expired"']],
  },
  {
    name: 'status',
    summary: 'Show where the task stands, with no check run',
    details: 'It exits with 0 if the last audit passed on exactly this workspace, 2 if no task is open, and else 1.',
    options: { format: reportFormat },
    examples: [['At any time', 'planproof status']],
  },
  {
    name: 'evidence verify',
    summary: 'Check the whole evidence log, and name the first bad record',
    details: 'It exits with 0 if the log is whole, 1 if it is not, and 2 if there is none.',
    options: { format },
    examples: [['In the workspace', 'planproof evidence verify']],
  },
  {
    name: 'pddl',
    summary: "Export the plans' formal_planning as PDDL",
    args: [{ name: 'DIR', file: true, about: 'The folder for the domain and problem files' }],
    examples: [['For another planner', 'planproof pddl ../pddl']],
  },
  {
    name: 'doctor',
    summary: 'Check the key, the evidence and the programs that tasks need',
    options: { format },
    examples: [['When something is refused and you do not see why', 'planproof doctor']],
  },
] as const satisfies readonly CommandSpec[];
