import { completionGate } from '@planproof/audit/gate';
import { type Environment, EvidenceLog } from '@planproof/evidence';
import { type Dialect, type HookReply, SILENT } from '@planproof/hosts';
import { printable } from '@planproof/input';

const LONGEST_TEXT = 2000;

/** Tells the agent of the open task. With none, it readies the key and the head, which a sandbox could not make. */
export function atStart(dialect: Dialect, cwd: string, env: Environment): HookReply {
  const gate = completionGate(cwd, env);
  if (gate.state === 'no-task') {
    new EvidenceLog(gate.workspace, { env }).prepare();
    return SILENT;
  }
  const task = gate.task === undefined ? '' : `: ${JSON.stringify(printable(gate.task.slice(0, LONGEST_TEXT)))}`;
  return dialect.tellAgent(
    `planproof: a task is open in this project${task}. Where it stands: ${printable(gate.why.slice(0, LONGEST_TEXT))}.
\`planproof status\` shows its checks. Say that it is done only after \`planproof audit\` exits with 0. If you cannot finish it, run \`planproof blocked "WHY"\`. The planproof skill says how to run these.`,
  );
}
