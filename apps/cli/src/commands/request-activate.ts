import { activate } from '@planproof/audit';
import { activationReport } from '@planproof/report';
import type { Io } from '../frame/io.js';
import { loadRequest } from '../load/request.js';
import type { Call } from '../table/index.js';
import { perform, policyApprovers, withCheckProgress } from '../task/task.js';

export async function run({ args: [file], options }: Call<'request activate'>, io: Io): Promise<number> {
  const next = {
    request: await loadRequest(file, io),
    file,
    hidden: options.hidden,
    approvers: await policyApprovers(io),
  };
  const action = () => withCheckProgress(io, options, (context) => activate(context, next));
  return perform(io, options, action, activationReport);
}
