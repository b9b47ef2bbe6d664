import { start } from '@planproof/audit';
import { InputError } from '@planproof/input';
import { activationReport } from '@planproof/report';
import type { Io } from '../frame/io.js';
import type { Call } from '../table/index.js';
import { perform, policyApprovers, withCheckProgress } from '../task/task.js';

export async function run({ args: [title], options }: Call<'start'>, io: Io): Promise<number> {
  const timeout = options.timeout === undefined ? undefined : Number(options.timeout);
  if (timeout !== undefined && !(timeout > 0)) {
    throw new InputError({ cause: `--timeout ${options.timeout} is not a number of seconds`, fix: 'Write it as 900.' });
  }
  const { check: checks, protect, refactor, hidden, junit, 'known-failure': knownFailures } = options;
  const approvers = await policyApprovers(io);
  const settings = { timeout, checks, protect, refactor, hidden, junit, knownFailures, approvers };
  const progress = { ...options, announce: options.format !== 'json' };
  const action = () => withCheckProgress(io, progress, (context) => start(context, title, settings));
  return perform(io, options, action, activationReport);
}
