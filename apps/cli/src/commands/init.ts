import { importableFiles, importFiles, init } from '@planproof/audit';
import { printable } from '@planproof/input';
import type { Io } from '../frame/io.js';
import { EXIT } from '../frame/io.js';
import type { Call } from '../table/index.js';
import { confirms, hasTerminal } from '../terminal/ask.js';

export async function run({ options }: Call<'init'>, io: Io): Promise<number> {
  const say = (line: string): unknown => io.stdout.write(`${printable(line)}\n`);
  const { workspace, keyFile } = init(io);
  say(`State is in ${workspace}/.planproof, which git ignores.`);
  say(`The key is in ${keyFile ?? 'PLANPROOF_HMAC_KEY'}.`);

  const files = importableFiles(workspace);
  if (files.length > 0) {
    const offer = `.plan-auditor/ holds ${files.join(', ')}.`;
    if (options.import || (hasTerminal(io) && (await confirms(`${printable(offer)} Copy them?`, 'yes', io)))) {
      importFiles(workspace, files);
      say(`Copied ${files.join(', ')} into .planproof/.`);
    } else say(`${offer} To copy them, run \`planproof init --import\`.`);
  }
  say('Next: `planproof start "TASK"`, or `planproof request activate FILE`.');
  return EXIT.passed;
}
