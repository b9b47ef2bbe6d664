import { EvidenceError, EvidenceLog, findWorkspace } from '@planproof/evidence';
import { printableJson } from '@planproof/input';
import type { Io } from '../frame/io.js';
import { EXIT } from '../frame/io.js';
import type { Call } from '../table/index.js';

export async function run({ options }: Call<'evidence verify'>, io: Io): Promise<number> {
  const print = (json: object, text: string): unknown =>
    io.stdout.write(`${options.format === 'json' ? printableJson(json, 2) : text}\n`);
  try {
    const verified = new EvidenceLog(findWorkspace(io.cwd), { env: io.env }).verify();
    const { records, archives } = verified;
    if (records === 0) {
      print({ result: 'Unknown', ...verified }, 'Unknown. This workspace has no evidence.');
      return EXIT.unknown;
    }
    print(
      { result: 'Passed', ...verified },
      `Passed. The chain is whole and authentic. Records: ${records}. Archives: ${archives}.`,
    );
    return EXIT.passed;
  } catch (error) {
    if (!(error instanceof EvidenceError)) throw error;
    const { printable } = await import('@planproof/input');
    const { code, place, message } = error;
    print({ result: 'Failed', code, ...place, message }, `Failed. ${printable(message)}`);
    return EXIT.failed;
  }
}
