import { type ActiveRequest, activeRequest } from '@planproof/audit/gate';
import { EvidenceError, SetupError } from '@planproof/evidence';
import { printable } from '@planproof/input';
import type { Plan, RequestedGoal, Verdict } from '@planproof/kernel';
import type { Io } from '../frame/io.js';

export interface RequestInForce {
  request: RequestedGoal | undefined;
  requestName: string | undefined;
  /** Puts a verdict into the evidence of the open task, if there is one. */
  record(plan: Plan, verdict: Verdict): void;
}

/** A proof needs no key and no write access, so state that is not this user's to read or write is passed over. */
function ifPermitted<Result>(action: () => Result, loss: string, io: Io): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof SetupError || (error instanceof EvidenceError && error.code === 'log-foreign'))) throw error;
    io.stderr.write(`warning: ${loss}: ${printable(error.message)}\n`);
    return undefined;
  }
}

const goalOf = ({ request: { goal, mayAlso } }: ActiveRequest): RequestedGoal | undefined => goal && { goal, mayAlso };

/** The goal that a plan must have: that of `--request`, or else that of the open task. */
export async function requestInForce(path: string | undefined, io: Io): Promise<RequestInForce> {
  const active = ifPermitted(() => activeRequest(io.cwd, io.env), 'no active request is used', io);
  return {
    request:
      path === undefined ? active && goalOf(active) : await (await import('./request.js')).loadRequestedGoal(path, io),
    requestName: path ?? active?.request.task,
    record({ metadata }, { result, digests, failures, unknowns }) {
      const rules = [...new Set(failures.map(({ rule }) => rule))];
      const triggers = [...new Set(unknowns.map(({ trigger }) => trigger))];
      const data = { plan: metadata.name, result, rules, triggers, digests };
      ifPermitted(() => active?.record('verdict', data), 'the verdict is not recorded', io);
    },
  };
}
