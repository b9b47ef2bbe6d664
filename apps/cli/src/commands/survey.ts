import { judgeGate } from '@planproof/planner';
import { surveyReport } from '@planproof/report';
import { EXIT, type Io } from '../frame/io.js';
import { surveyCluster } from '../survey/surveying.js';
import type { Call } from '../table/index.js';
import { printJson, printReport } from '../terminal/print.js';

export async function run({ args: [object], options }: Call<'survey'>, io: Io): Promise<number> {
  const { format = 'text' } = options;
  const subject = await surveyCluster({ ...options, object }, io);
  const gates = [...new Set(options['fail-on'])].map((gate) => judgeGate(subject.survey, subject.policy, gate));
  if (format === 'json') printJson({ ...subject.survey, ...(gates.length > 0 && { gates }) }, io);
  else printReport(surveyReport({ ...subject, gates, isLong: format !== 'text' || object !== undefined }), format, io);
  if (gates.some(({ failing }) => failing.length > 0)) return EXIT.failed;
  return gates.some(({ unknown }) => unknown.length > 0) ? EXIT.unknown : EXIT.passed;
}
