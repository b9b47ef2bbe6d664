import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { completionGate } from '@planproof/audit/gate';
import { type Environment, homeOf, makeFolders, sha256 } from '@planproof/evidence';
import { type Dialect, type HookReply, SILENT } from '@planproof/hosts';

const REMEMBERED_STATES = 100;

/** Notes that this state was blocked, outside the workspace. False if it was before. */
function isFirstStopAt(stateId: string, workspace: string, env: Environment): boolean {
  const folder = join(homeOf(env), 'stops');
  const file = join(folder, sha256(workspace));
  const earlier = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  if (earlier.includes(stateId)) return false;
  makeFolders(folder, 0o700);
  writeFileSync(file, [...earlier, stateId].slice(-REMEMBERED_STATES).join('\n'));
  return true;
}

const quoted = (text: string): string => JSON.stringify(text.slice(0, 300)).replace(/\p{C}/gu, '?');

export async function atStop(dialect: Dialect, cwd: string, env: Environment): Promise<HookReply> {
  const here = completionGate(cwd, env);
  // The agent's shell may have ended in a submodule or a clone, which is a workspace of its own.
  const project = env.CLAUDE_PROJECT_DIR ?? env.GEMINI_PROJECT_DIR;
  const gate = here.state === 'no-task' && project && existsSync(project) ? completionGate(project, env) : here;
  if (gate.state === 'no-task' || gate.state === 'complete') return SILENT;

  const task = gate.task === undefined ? 'the work' : `the task ${quoted(gate.task)}`;
  const cause = gate.refusal ? (await import('./cause.js')).causeOf(gate.refusal) : `${gate.why}.`;
  const why =
    gate.state === 'blocked' ? `The agent says: ${quoted(gate.why)}` : `Cause: ${cause.replace(/\p{C}/gu, '?')}`;
  const status = `planproof: ${task} is NOT complete. ${why}`;
  if (gate.state === 'blocked' || !isFirstStopAt(gate.stateId, gate.workspace, env)) return dialect.tellPerson(status);
  return dialect.blockStop(
    `${status}\n${gate.state === 'unchanged' ? 'Do the work. ' : ''}Run \`planproof audit\`, and fix what it finds until it exits 0. If you cannot, run \`planproof blocked "WHY"\`, and tell the person that the work is NOT complete.`,
  );
}
