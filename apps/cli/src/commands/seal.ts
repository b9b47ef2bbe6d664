import { seal } from '@planproof/audit';
import type { Io } from '../frame/io.js';
import type { Call } from '../table/index.js';
import { perform, taskContext } from '../task/task.js';

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

export const run = ({ options }: Call<'seal'>, io: Io): Promise<number> =>
  perform(
    io,
    options,
    () => seal(taskContext(io)),
    ({ plans, steps, checks }) =>
      `Sealed ${count(plans.length, 'plan')}, ${count(steps, 'step')}, ${count(checks, 'check')} and the config. They can now only tighten.`,
  );
