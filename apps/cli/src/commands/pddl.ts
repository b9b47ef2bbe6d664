import { join } from 'node:path';
import { edgesOf, modelsOf, readCriteria, toPddl } from '@planproof/contract';
import { findWorkspace } from '@planproof/evidence';
import { InputError } from '@planproof/input';
import type { Io } from '../frame/io.js';
import { EXIT } from '../frame/io.js';
import type { Call } from '../table/index.js';
import { makeFolder, writeOutput } from '../terminal/output.js';

export async function run({ args: [folder] }: Call<'pddl'>, io: Io): Promise<number> {
  const { plans } = await readCriteria(findWorkspace(io.cwd));
  const files = plans.flatMap((plan) =>
    modelsOf(plan).flatMap((model, index) =>
      Object.entries(toPddl(model, edgesOf(plan.steps))).map(([part, text]) => ({
        path: join(folder, `${plan.name}-${index + 1}.${part}.pddl`),
        text,
      })),
    ),
  );
  if (files.length === 0)
    throw new InputError({
      cause: 'no check of any plan has `formal_planning`',
      fix: 'Add it to a `run` check in .planproof/plan.json.',
    });
  makeFolder(folder, io);
  for (const { path, text } of files) {
    writeOutput(path, text, io);
    io.stdout.write(`${path}\n`);
  }
  return EXIT.passed;
}
