import { diagnose } from '@planproof/audit';
import { printable } from '@planproof/input';
import type { Io } from '../frame/io.js';
import { EXIT } from '../frame/io.js';
import type { Call } from '../table/index.js';
import { printJson } from '../terminal/print.js';

export async function run({ options }: Call<'doctor'>, io: Io): Promise<number> {
  const diagnoses = await diagnose(io);
  const isWell = diagnoses.every(({ level }) => level !== 'fault');
  if (options.format === 'json') printJson({ result: isWell ? 'Passed' : 'Failed', diagnoses }, io);
  else {
    for (const { level, topic, text } of diagnoses)
      io.stdout.write(`${level.padEnd(7)}${topic.padEnd(12)}${printable(text)}\n`);
  }
  return isWell ? EXIT.passed : EXIT.failed;
}
