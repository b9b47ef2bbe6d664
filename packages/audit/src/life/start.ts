import { realpathSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import {
  checkSchema,
  DEFAULT_PLAN,
  PLAN_FILE,
  planFiles,
  planFor,
  readConfig,
  requestSchema,
} from '@planproof/contract';
import { findWorkspace } from '@planproof/evidence';
import { InputError } from '@planproof/input';
import type { TaskContext } from '../context.js';
import { type Activation, finishedTask, openTask } from './activate.js';
import { REQUEST_FILE, setAside, writeStateFile } from './state-files.js';
import { findTestCommands } from './test-command.js';

export interface StartOptions {
  /** Command lines. Default: the project's test command. */
  checks?: readonly string[] | undefined;
  /** Seconds for each check. */
  timeout?: number | undefined;
  protect?: readonly string[] | undefined;
  approvers?: readonly string[] | undefined;
  refactor?: boolean | undefined;
  knownFailures?: readonly string[] | undefined;
  /** A folder of hidden tests. */
  hidden?: string | undefined;
  /** The file or folder to which the last check writes JUnit XML. */
  junit?: string | undefined;
}

function checksFor(commands: readonly string[], workspace: string, here: string): object[] {
  const cwdOf = (folder: string): string => relative(workspace, folder) || '.';
  if (commands.length > 0) {
    return commands.map((cmd) => {
      const check = { type: 'run', cmd, cwd: cwdOf(here) };
      const { error } = checkSchema.safeParse(check);
      if (error) throw new InputError({ cause: `--check ${JSON.stringify(cmd)}: ${error.issues[0]?.message}` });
      return check;
    });
  }
  for (const folder of [here, workspace]) {
    const found = findTestCommands(folder, workspace);
    if (found.length > 0) return found.map((argv) => ({ type: 'run', argv, cwd: cwdOf(folder) }));
  }
  throw new InputError({ cause: 'found no test command in this project', fix: 'Name one: --check "COMMAND"' });
}

/** A request with one requirement, a plan with one step, and their seal. */
export async function start(context: TaskContext, title: string, options: StartOptions = {}): Promise<Activation> {
  if (title.trim() === '') throw new InputError({ cause: 'the task is empty', fix: 'Say what is to be done.' });
  const workspace = findWorkspace(context.cwd);
  const here = realpathSync(context.cwd);
  const fromTop = (path: string): string => relative(workspace, resolve(here, path)) || '.';
  const checks = checksFor(options.checks ?? [], workspace, here).map((check, at, all) => ({
    ...check,
    timeout: options.timeout,
    junit: options.junit === undefined || at < all.length - 1 ? undefined : fromTop(options.junit),
  }));
  const { data: request, error } = requestSchema.safeParse({
    task: title,
    requirements: [{ id: 'R1', description: title, acceptance_checks: checks }],
    protect: options.protect?.map(fromTop),
    refactor: options.refactor || undefined,
    knownFailures: options.knownFailures?.length ? options.knownFailures : undefined,
  });
  if (error) {
    const { path = [], message = '' } = error.issues[0] ?? {};
    const key = path.findLast((it) => typeof it === 'string');
    throw new InputError({ cause: `--${key === 'knownFailures' ? 'known-failure' : key}: ${message}` });
  }

  const task = finishedTask(context, request);
  const plan = planFor(request);
  const criteria = { plans: [{ ...plan, name: DEFAULT_PLAN }], config: await readConfig(workspace) };
  // Named plans that no task has sealed are new work, and stay.
  const earlier = [...planFiles(workspace)].filter(([name]) =>
    task.terms?.criteria.plans.some((it) => it.name === name),
  );
  const next = { request, file: join(workspace, REQUEST_FILE), approvers: options.approvers, hidden: options.hidden };
  return openTask(context, task, next, criteria, () => {
    setAside(workspace, [REQUEST_FILE, PLAN_FILE, ...earlier.map(([, file]) => file)]);
    writeStateFile(workspace, REQUEST_FILE, request);
    writeStateFile(workspace, PLAN_FILE, plan);
  });
}
