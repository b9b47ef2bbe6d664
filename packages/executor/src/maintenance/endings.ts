// How each maintenance ended: from the command itself, from what it left for a later executor, or from the person.

import { setTimeout as sleep } from 'node:timers/promises';
import { nameOf } from '@planproof/kernel';
import { MAINTENANCE, tell, WAITS } from '@planproof/report/messages';
import type { Outcome, Run, Write } from '../journal.js';
import type { Settings } from '../options.js';
import type { Session } from '../session.js';
import { Stop } from '../stop.js';
import { type CommandState, MaintenanceCommand, wasKilled } from './command.js';

const POLL_MS = 100;

export const commandOf = ({ shell }: Pick<Settings, 'shell'>, run: Run, { object }: Write): MaintenanceCommand =>
  new MaintenanceCommand(shell, run.id, nameOf(object));

export interface Started {
  write: Write;
  command: MaintenanceCommand;
}

/** The commands that an earlier executor started, and whose end is not in the log. */
export const unrecorded = ({ options, run }: Session): Started[] =>
  run.maintenances
    .filter(({ result, status }) => result === 'unknown' && status === undefined)
    .map((write) => ({ write, command: commandOf(options, run, write) }));

/** Records those that have ended, and returns those that still run. */
export function collect(session: Session, started: Started[]): Started[] {
  return started.filter(({ write, command }) => {
    if (command.withdraw()) {
      const outcome: Outcome = { ...write, result: 'not-made', isUntouched: !write.isRetry };
      session.record({ type: 'apply-outcome', data: { outcomes: [outcome] } });
      command.discard();
      return false;
    }
    const { state } = command;
    command.relay(state !== 'running');
    if (state === 'running') return true;
    if (state !== 'lost') session.record({ type: 'apply-outcome', data: { outcomes: [outcomeOf(write, state)] } });
    command.discard();
    return false;
  });
}

function outcomeOf(write: Write, { exitCode }: Exclude<CommandState, string>): Outcome {
  return { ...write, result: exitCode === 0 ? 'made' : wasKilled(exitCode) ? 'unknown' : 'not-made', status: exitCode };
}

/** Nothing in the cluster ends this wait, and no signal. */
export async function awaitCommands(session: Session, started: Started[]): Promise<void> {
  for (let running = collect(session, started); running.length > 0; running = collect(session, running)) {
    const nodes = running.map(({ command }) => command.node);
    session.report(tell(WAITS.command, { nodes }));
    await sleep(POLL_MS);
  }
}

/** Takes the person's word that these are done. */
export function declareDone(session: Session, writes: Write[]): void {
  const outcomes = writes.map((write): Outcome => ({ ...write, result: 'made', status: undefined }));
  if (outcomes.length > 0) session.record({ type: 'apply-outcome', data: { outcomes } });
}

/** The stop for maintenances that did not end well. */
export function stopFor(options: Pick<Settings, 'shell'>, run: Run, outcomes: Outcome[], isRollback = false): Stop {
  const describe = (outcome: Outcome): string => {
    const { object, result, status } = outcome;
    const command = commandOf(options, run, outcome);
    if (result === 'not-made') {
      return status === undefined
        ? tell(MAINTENANCE.notDone, { object })
        : tell(MAINTENANCE.failed, { object, status });
    }
    if (status !== undefined) return tell(MAINTENANCE.killed, { object, signal: status - 128 });
    return command.state === 'running'
      ? tell(MAINTENANCE.runs, { object, group: String(command.processGroup) })
      : tell(MAINTENANCE.lost, { object });
  };
  const isUnknown = outcomes.some(({ result }) => result === 'unknown');
  const ways = isUnknown ? MAINTENANCE.ifUnknown : MAINTENANCE.ifFailed;
  const advice = tell(isRollback ? MAINTENANCE.ifRollback : ways);
  return new Stop(
    isUnknown ? 'maintenance-unknown' : 'maintenance-failed',
    [...outcomes.map(describe), advice].join('\n'),
  );
}
