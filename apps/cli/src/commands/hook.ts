import { resolve } from 'node:path';
import { findWorkspace, hasUnsignedRecords } from '@planproof/evidence';
import {
  DIALECTS,
  type Dialect,
  dialectFor,
  guardCommand,
  type HookHost,
  type HookPayload,
  type HookReply,
  readPayload,
  SILENT,
} from '@planproof/hosts';
import type { Io } from '../frame/io.js';
import type { Call } from '../table/index.js';

type Payload = Partial<HookPayload> & { cwd: string; fault?: string };
type Handler = (dialect: Dialect, payload: Payload, env: Io['env']) => Promise<HookReply>;

async function payloadFrom(io: Io): Promise<Payload> {
  try {
    const payload = readPayload(new TextDecoder().decode(Buffer.concat(await io.stdin.toArray())));
    return { ...payload, cwd: resolve(io.cwd, payload.cwd ?? '') };
  } catch (error) {
    return { cwd: io.cwd, fault: (error as Error).message };
  }
}

/** A hook runs outside the agent's sandbox, so it signs what was recorded inside. */
async function signPendingRecords(cwd: string, env: Io['env']): Promise<void> {
  try {
    const workspace = findWorkspace(cwd);
    if (hasUnsignedRecords(workspace)) (await import('../hooks/head.js')).signHead(workspace, env);
  } catch {
    // Damaged evidence is for the stop hook and the audit to report. It is no reason to refuse a command.
  }
}

const HANDLERS: Record<keyof Dialect['events'], Handler> = {
  async start(dialect, { cwd }, env) {
    try {
      return (await import('../hooks/start.js')).atStart(dialect, cwd, env);
    } catch (error) {
      return dialect.tellAgent(`planproof cannot tell if a task is open: ${(error as Error).message}`);
    }
  },
  async shell(dialect, { command = '', cwd, folder = '', fault }, env) {
    try {
      if (fault !== undefined) throw new Error(fault);
      const refusal = guardCommand(command, resolve(cwd, folder), env);
      return refusal ? dialect.refuseCommand(refusal.message) : SILENT;
    } catch (error) {
      // Most hosts run the command when a hook crashes.
      return dialect.refuseCommand(
        `planproof refused the command, as it could not read it: ${(error as Error).message}`,
      );
    }
  },
  async stop(dialect, { cwd, interrupted }, env) {
    try {
      return interrupted ? SILENT : await (await import('../hooks/stop.js')).atStop(dialect, cwd, env);
    } catch (error) {
      // To block here could hold the agent for ever.
      return dialect.tellPerson(`planproof cannot tell if the work is complete: ${(error as Error).message}`);
    }
  },
};

export async function run({ args: [name, event = ''] }: Call<'hook'>, io: Io): Promise<number> {
  const host = name as HookHost;
  const { events } = DIALECTS[host];
  const kinds = Object.keys(events) as (keyof typeof events)[];
  const kind = kinds.find((it) => events[it].toLowerCase() === event.toLowerCase());
  if (kind === undefined) {
    const { InputError } = await import('@planproof/input');
    const fix = `Use ${events.start}, ${events.shell} or ${events.stop}.`;
    throw new InputError({ cause: `planproof has no ${host} hook for "${event}"`, fix });
  }
  const payload = await payloadFrom(io);
  const dialect = dialectFor(host, { looksLike: payload.looksLike });
  await signPendingRecords(payload.cwd, io.env);
  const { exitCode, stdout = dialect.blank, stderr } = await HANDLERS[kind](dialect, payload, io.env);
  if (stdout) io.stdout.write(`${JSON.stringify(stdout)}\n`);
  if (stderr) io.stderr.write(`${stderr}\n`);
  return exitCode;
}
