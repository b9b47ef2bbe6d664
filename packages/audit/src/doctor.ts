import { statSync } from 'node:fs';
import { join } from 'node:path';
import { checkSchema, configSchema, readCriteria } from '@planproof/contract';
import {
  EvidenceError,
  EvidenceLog,
  findWorkspace,
  homeOf,
  isWritable,
  keyFileOf,
  readKey,
  readOnlyHome,
  readOnlyWorkspace,
  SetupError,
  STATE_DIRECTORY,
} from '@planproof/evidence';
import { InputError } from '@planproof/input';
import { findProgram, runCheck } from '@planproof/runner';
import { compareSurroundings } from './baseline/surroundings.js';
import type { TaskContext } from './context.js';
import { secretsInside } from './life/init.js';
import { Task } from './task.js';

export interface Diagnosis {
  topic: string;
  /** A `fault` stops an audit or puts the key at risk. A `note` does neither. */
  level: 'ok' | 'note' | 'fault';
  text: string;
}
type Answer = [Diagnosis['level'], string];

function keyAnswer(workspace: string, { env }: TaskContext): Answer {
  const inside = secretsInside(workspace, env);
  if (inside) return ['fault', `${inside} is inside the workspace; set PLANPROOF_HOME to a folder outside it`];
  const isReadOnly = !isWritable(homeOf(env));
  if (isReadOnly && new EvidenceLog(workspace, { env }).hasNoHead())
    return ['fault', readOnlyHome(homeOf(env)).message];
  if (!readKey(env)) return ['note', 'none yet; `planproof start` or `planproof init` makes one'];
  const file = keyFileOf(env);
  if (file && statSync(file).mode & 0o007) return ['fault', `other users can read ${file}; run chmod 600 on it`];
  if (isReadOnly)
    return [
      'note',
      `${homeOf(env)} is read-only here. Tasks work, and the next hook or command that can write there signs the head`,
    ];
  return ['ok', file ?? 'PLANPROOF_HMAC_KEY'];
}

function taskAnswer(context: TaskContext): Answer {
  const task = Task.read(context);
  if (!task.isOpen) return ['note', 'none is open'];
  const changed = compareSurroundings(task.open.surroundings, task.workspace, context.env).map(
    ({ subject }) => subject,
  );
  if (changed.length > 0) return ['fault', `these programs or variables differ from activation: ${changed.join(', ')}`];
  return ['ok', task.open.request.task];
}

/** Looks at all that a task needs, and changes nothing. */
export async function diagnose(context: TaskContext): Promise<Diagnosis[]> {
  const { env } = context;
  const workspace = findWorkspace(context.cwd);
  let config = configSchema.parse({});
  const program = (name: string, isNeeded: boolean, without: string): Answer => {
    const file = findProgram(name, env.PATH, workspace);
    return file ? ['ok', file] : [isNeeded ? 'fault' : 'note', `not on PATH; ${without}`];
  };
  const questions: Record<string, () => Answer | Promise<Answer>> = {
    workspace: () =>
      isWritable(join(workspace, STATE_DIRECTORY))
        ? ['ok', workspace]
        : ['fault', readOnlyWorkspace(workspace).message],
    key: () => keyAnswer(workspace, context),
    evidence: () => ['ok', `records: ${new EvidenceLog(workspace, { env }).verify().records}`],
    task: () => taskAnswer(context),
    async plans() {
      const criteria = await readCriteria(workspace);
      config = criteria.config;
      return ['ok', criteria.plans.map(({ name }) => name).join(', ') || 'none'];
    },
    git: () => program('git', false, '`audit --base` needs it'),
    'ssh-keygen': () => program('ssh-keygen', config.approvers.length > 0, '`approvers` needs it'),
    async bubblewrap() {
      const trial = checkSchema.parse({ type: 'run', argv: [process.execPath, '--version'] });
      const { outcome, found } = await runCheck(trial, { workspace, env, isolate: { hide: [] } });
      if (outcome === 'passed') return ['ok', `works; \`isolate\` is ${config.isolate ? 'on' : 'off'}`];
      return [config.isolate ? 'fault' : 'note', `${found}; \`isolate\` needs it`];
    },
  };

  const diagnoses: Diagnosis[] = [];
  for (const [topic, ask] of Object.entries(questions)) {
    try {
      const [level, text] = await ask();
      diagnoses.push({ topic, level, text });
    } catch (error) {
      if (![EvidenceError, SetupError, InputError].some((kind) => error instanceof kind)) throw error;
      diagnoses.push({ topic, level: 'fault', text: (error as Error).message.replace(/\s*\n\s*/g, '. ') });
    }
  }
  return diagnoses;
}
