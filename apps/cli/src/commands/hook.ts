import { resolve } from 'node:path';
import {
  DIALECTS,
  type Dialect,
  guardCommand,
  type HookHost,
  type HookPayload,
  type HookReply,
  readPayload,
  SILENT,
} from '@planproof/hosts';
import type { Io } from '../frame/io.js';
import { readInput } from '../hooks/stdin.js';
import type { Call } from '../table/index.js';

async function payloadFrom(io: Io): Promise<HookPayload & { cwd: string }> {
  const payload = readPayload(new TextDecoder().decode(await readInput(io)));
  return { ...payload, cwd: resolve(io.cwd, payload.cwd ?? '') };
}

async function beforeCommand(dialect: Dialect, io: Io): Promise<HookReply> {
  try {
    const { command, cwd } = await payloadFrom(io);
    const refusal = guardCommand(command ?? '', cwd, io.env);
    return refusal ? dialect.refuseCommand(refusal.message) : SILENT;
  } catch (error) {
    // Most hosts run the command when a hook crashes.
    return dialect.refuseCommand(`planproof refused the command, as it could not read it: ${(error as Error).message}`);
  }
}

async function beforeStop(dialect: Dialect, io: Io): Promise<HookReply> {
  try {
    const { cwd, interrupted } = await payloadFrom(io).catch(() => ({ cwd: io.cwd, interrupted: false }));
    return interrupted ? SILENT : (await import('../hooks/stop.js')).atStop(dialect, cwd, io.env);
  } catch (error) {
    // To block here could hold the agent for ever.
    return dialect.tellPerson(`planproof cannot tell if the work is complete: ${(error as Error).message}`);
  }
}

export async function run({ args: [host, event = ''] }: Call<'hook'>, io: Io): Promise<number> {
  const dialect = DIALECTS[host as HookHost];
  const { shell, stop } = dialect.events;
  const isEvent = (name: string): boolean => name.toLowerCase() === event.toLowerCase();
  if (!isEvent(shell) && !isEvent(stop)) {
    const { InputError } = await import('@planproof/input');
    throw new InputError({ cause: `planproof has no ${host} hook for "${event}"`, fix: `Use ${shell} or ${stop}.` });
  }
  const { exitCode, stdout, stderr } = await (isEvent(shell) ? beforeCommand : beforeStop)(dialect, io);
  if (stdout) io.stdout.write(`${JSON.stringify(stdout)}\n`);
  if (stderr) io.stderr.write(`${stderr}\n`);
  return exitCode;
}
