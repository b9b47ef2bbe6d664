import { status } from '@planproof/audit';
import { statusReport } from '@planproof/report';
import type { Io } from '../frame/io.js';
import { EXIT } from '../frame/io.js';
import type { Call } from '../table/index.js';
import { printResult, taskContext } from '../task/task.js';

export async function run({ options }: Call<'status'>, io: Io): Promise<number> {
  const result = await status(taskContext(io));
  printResult(result, statusReport(result), options.format, io);
  return result.state === 'complete' ? EXIT.passed : result.state === 'no-task' ? EXIT.unknown : EXIT.failed;
}
