import { audit, auditAgainstBase, inTotoStatement } from '@planproof/audit';
import { InputError } from '@planproof/input';
import { auditReport, renderText } from '@planproof/report';
import type { Io } from '../frame/io.js';
import type { Call } from '../table/index.js';
import { EXIT_OF_RESULT, outputOptions, printResult, withCheckProgress } from '../task/task.js';
import { printJson } from '../terminal/print.js';

export async function run({ options }: Call<'audit'>, io: Io): Promise<number> {
  const { request, base, format, accept, hidden } = options;
  if ((request === undefined) !== (base === undefined)) {
    const fix = 'Give both for an audit with no state, or neither for the open task.';
    throw new InputError({ cause: '--request and --base go together', fix });
  }
  if (base === undefined && (accept ?? hidden) !== undefined) {
    const fix = 'For the open task, the person runs `planproof request amend`.';
    throw new InputError({ cause: '--accept and --hidden go with --base', fix });
  }
  const result = await withCheckProgress(io, options, (context) =>
    request === undefined || base === undefined
      ? audit(context)
      : auditAgainstBase(context, request, base, { accept, hidden }),
  );
  if (format !== 'in-toto') printResult(result, auditReport(result, outputOptions(options)), format, io);
  else if (result.result === 'Passed') printJson(inTotoStatement(result), io);
  else io.stderr.write(renderText(auditReport(result)));
  return EXIT_OF_RESULT[result.result];
}
