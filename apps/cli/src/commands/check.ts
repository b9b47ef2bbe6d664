import { annotationsOf, plainText } from '@planproof/report';
import { checkFile, reportOf } from '../check/check-file.js';
import type { Io } from '../frame/io.js';
import type { Call } from '../table/index.js';
import { exitCodeOf, printHint, printJson, printReport } from '../terminal/print.js';

export async function run({ args: [path, ...args], options }: Call<'check'>, io: Io): Promise<number> {
  const checked = await checkFile(path, { ...options, args }, io);
  const { subject, result } = checked;
  if (options.annotations !== undefined) {
    const found = 'plan' in subject ? [] : annotationsOf(subject.result);
    const annotations = found.map(({ text, ...place }) => ({ ...place, message: plainText(text) }));
    (await import('../terminal/output.js')).writeOutput(options.annotations, `${JSON.stringify(annotations)}\n`, io);
  }
  if (options.format === 'json') printJson(result, io);
  else printReport(reportOf(checked), options.format, io);
  if (result.result === 'Refuted' && !result.script && !result.manifests) {
    printHint(
      '`planproof repair`, with the same arguments, looks for the smallest edit that gets this plan Proved.',
      io,
    );
  }
  return exitCodeOf(result);
}
