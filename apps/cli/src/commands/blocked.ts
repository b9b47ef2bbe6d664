import { blocked } from '@planproof/audit';
import { InputError } from '@planproof/input';
import type { Io } from '../frame/io.js';
import type { Call } from '../table/index.js';
import { perform, taskContext } from '../task/task.js';

export function run({ args: [why], options }: Call<'blocked'>, io: Io): Promise<number> {
  if (why.trim() === '') throw new InputError({ cause: 'the reason is empty', fix: 'Say what stops the work.' });
  const action = (): object => {
    blocked(taskContext(io), why);
    return { state: 'blocked', why };
  };
  return perform(io, options, action, () => 'The reason is recorded. The task stays open, and is NOT complete.');
}
