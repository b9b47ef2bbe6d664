import { resolve } from 'node:path';
import { Stop, signApproval, type ToSign, verifyApproval } from '@planproof/executor';
import { InputError, printable, printableJson } from '@planproof/input';
import type { Policy } from '@planproof/kernel';
import { EXIT, type Io } from '../frame/io.js';
import { confirms, hasTerminal } from '../terminal/ask.js';
import { writeOutput } from '../terminal/output.js';

const LIST_KEY = "Put the line of your public key (the .pub file) under `approvers` in the executor's policy.";

interface Signing {
  /** In words, such as `one run of "drain" on SERVER`. */
  what: string;
  key: string;
  output: string;
  seconds: number;
  policy: Policy;
  maintain?: string | undefined;
}

export function requireApprovers({ approvers }: Policy, policyFile: string | null | undefined): void {
  if (approvers.length > 0) return;
  const cause = 'the policy has no `approvers`, so no signature counts';
  throw new InputError({ file: policyFile ?? undefined, cause, fix: LIST_KEY });
}

/** Asks a person who is there, and writes the approval. Returns the exit code. */
export async function sign(toSign: ToSign, signing: Signing, io: Io): Promise<number> {
  const { what, key, output, seconds, policy, maintain } = signing;
  if (maintain) io.stderr.write(`The maintenance command is: ${printable(maintain)}\n`);
  if (hasTerminal(io) && !(await confirms(`Approve ${printable(what)}?`, 'yes', io))) {
    io.stderr.write('Nothing was signed.\n');
    return EXIT.failed;
  }
  const approval = signApproval({ ...toSign, seconds, keyFile: resolve(io.cwd, key) });
  try {
    verifyApproval(approval, { ...toSign, approvers: policy.approvers });
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    throw new InputError(
      error.code === 'approval-expired'
        ? { cause: 'the approval would have expired already', fix: 'Give a longer --expires.' }
        : { file: key, cause: "this key is not among the policy's `approvers`", fix: LIST_KEY },
    );
  }
  writeOutput(output, `${printableJson(approval, 2)}\n`, io);
  io.stderr.write(`Approved ${printable(what)}, until ${approval.statement.expiresAt}.\n`);
  return EXIT.passed;
}
