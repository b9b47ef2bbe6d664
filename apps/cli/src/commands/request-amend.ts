import { amend } from '@planproof/audit';
import type { Io } from '../frame/io.js';
import { loadRequest } from '../load/request.js';
import type { Call } from '../table/index.js';
import { personAt } from '../task/person.js';
import { perform, taskContext } from '../task/task.js';

export async function run({ args: [file], options }: Call<'request amend'>, io: Io): Promise<number> {
  const { hidden, refactor, 'known-failure': knownFailures } = options;
  const next = {
    hidden,
    refactor,
    knownFailures,
    ...(file !== undefined && { request: await loadRequest(file, io), file }),
  };
  return perform(
    io,
    options,
    () => amend(taskContext(io), personAt(io, options.key), next),
    ({ isSealed }) =>
      isSealed
        ? 'The request is amended. Run `planproof audit` when the work is done.'
        : 'The request is amended. The plans do not cover it yet: edit them, then run `planproof seal`.',
  );
}
