import { EvidenceError, EvidenceLog, findWorkspace } from '@planproof/evidence';
import type { TaskContext } from '../context.js';
import { Refusal } from '../findings.js';
import { completionGate } from '../gate.js';
import { type BlockedData, type CloseData, type RequestMemo, wasOpen } from '../records.js';
import { findingsOf, Task } from '../task.js';
import { approve, type Person } from './person.js';
import { dropPacks } from './state-files.js';

/** Ends a task whose latest audit passed on exactly this workspace. Returns the task's text. */
export function close(context: TaskContext): string {
  const task = Task.read(context);
  const title = task.open.request.task;
  const gate = completionGate(context.cwd, context.env);
  if (gate.state !== 'complete') {
    throw new Refusal([{ code: gate.state !== 'no-task' && gate.hasPassed ? 'audit-stale' : 'no-passing-audit' }]);
  }
  task.append('close', { task: title } satisfies CloseData);
  dropPacks(task, task.terms?.base);
  return title;
}

/** The person ends a task that is not complete. This is also the way out when the evidence is lost or damaged. */
export async function abandon(context: TaskContext, person: Person): Promise<string> {
  let task: Task;
  try {
    task = Task.read(context);
  } catch (error) {
    if (!(error instanceof EvidenceError) || ['state-is-link', 'newer-format'].includes(error.code)) throw error;
    return abandonLog(context, person, error);
  }
  const title = task.open.request.task;
  const abandoned = await approve(
    person,
    task.approvers,
    { action: 'abandon', task: title, accepted: [] },
    task.workspace,
  );
  task.append('close', { task: title, abandoned } satisfies CloseData);
  dropPacks(task, task.terms?.base);
  return title;
}

function openTaskInHead(log: EvidenceLog): RequestMemo | undefined {
  try {
    return wasOpen(log) ? log.remembered<RequestMemo>('request').memo : undefined;
  } catch (error) {
    if (error instanceof EvidenceError) return undefined;
    throw error;
  }
}

async function abandonLog(context: TaskContext, person: Person, damage: EvidenceError): Promise<string> {
  const log = new EvidenceLog(findWorkspace(context.cwd), { env: context.env });
  const { task = '', approvers = [] } = openTaskInHead(log) ?? {};
  const abandoned = await approve(
    person,
    approvers,
    { action: 'abandon', task, accepted: findingsOf(damage) },
    log.workspace,
  );
  log.restart({ why: damage.message, ...abandoned });
  if (task) log.append({ type: 'close', data: { task, abandoned } satisfies CloseData });
  return task;
}

/** Records why the work cannot go on. The task stays open and not complete. */
export function blocked(context: TaskContext, why: string): void {
  const task = Task.read(context);
  const gate = completionGate(context.cwd, context.env);
  if (gate.state === 'no-task') throw new Refusal([{ code: 'no-task' }]);
  task.append('blocked', { why, stateId: gate.stateId } satisfies BlockedData);
}
