import { abandon, close } from '@planproof/audit';
import type { Io } from '../frame/io.js';
import type { Call } from '../table/index.js';
import { personAt } from '../task/person.js';
import { perform, taskContext } from '../task/task.js';

export function run({ options }: Call<'request close'>, io: Io): Promise<number> {
  const context = taskContext(io);
  return perform(
    io,
    options,
    async () => ({
      task: options.abandon ? await abandon(context, personAt(io, options.key)) : close(context),
      abandoned: options.abandon,
    }),
    ({ task, abandoned }) =>
      task === ''
        ? 'A new log replaces the damaged evidence.'
        : `The task ${JSON.stringify(task)} is ${abandoned ? 'abandoned. It is not complete' : 'complete, and closed'}.`,
  );
}
