import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { digestOf } from '@planproof/kernel';
import { type Lab, startLab } from '@planproof/testkit/lab';
import type { LabCase } from './generated.js';
import { runTrial, type Trial } from './trial.js';

const keyOf = ({ built: { parts, plan, policy } }: LabCase): string => digestOf([parts, plan, policy]);

/** Carries each case out once. Trials that the file already holds are read from it, and new ones are added to it. */
export async function recordTrials(cases: LabCase[], file: string | undefined): Promise<[LabCase, Trial][]> {
  const lines = file && existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  const recorded = new Map<string, Trial>(lines.map((line) => JSON.parse(line)));
  const trials: [LabCase, Trial][] = [];
  let lab: Lab | undefined;
  try {
    for (const labCase of cases) {
      let trial = recorded.get(keyOf(labCase));
      if (!trial) {
        lab ??= await startLab();
        trial = await runTrial(lab, labCase.built, labCase.timing);
        if (file) appendFileSync(file, `${JSON.stringify([keyOf(labCase), trial])}\n`);
        console.error(`case ${labCase.seed}: ${trial.harms.join(', ') || 'no harm'} ${trial.observed.error ?? ''}`);
      }
      trials.push([labCase, trial]);
    }
  } finally {
    await lab?.stop();
  }
  return trials;
}
