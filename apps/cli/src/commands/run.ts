import { runSteps } from '@planproof/audit';
import { runReport } from '@planproof/report';
import type { Io } from '../frame/io.js';
import type { Call } from '../table/index.js';
import { EXIT_OF_RESULT, outputOptions, printResult, withCheckProgress } from '../task/task.js';

export async function run({ args, options }: Call<'run'>, io: Io): Promise<number> {
  const result = await withCheckProgress(io, options, (context) => runSteps(context, args));
  printResult(result, runReport(result, outputOptions(options)), options.format, io);
  return EXIT_OF_RESULT[result.result];
}
