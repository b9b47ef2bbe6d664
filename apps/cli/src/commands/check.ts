import { checkReport } from '@planproof/report';
import { checkFile } from '../check/check-file.js';
import type { Io } from '../frame/io.js';
import type { Call } from '../table/index.js';
import { exitCodeOf, printHint, printJson, printReport } from '../terminal/print.js';

export async function run({ args: [path], options }: Call<'check'>, io: Io): Promise<number> {
  const { subject, result } = await checkFile(path, options, io);
  if (options.format === 'json') printJson(result, io);
  else printReport(checkReport(subject), options.format, io);
  if (result.result === 'Refuted' && !result.script) {
    printHint(
      '`planproof repair`, with the same arguments, looks for the smallest edit that gets this plan Proved.',
      io,
    );
  }
  return exitCodeOf(result);
}
