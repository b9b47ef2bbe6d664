// `survey`, which asks the kernel about each node.
import { parse } from '../baselines.js';
import type { Inputs } from '../inputs.js';
import { type Call, compare, planproof } from '../measure.js';
import type { Row } from '../row.js';

const dumpOf = (inputs: Inputs, nodes: number): string => inputs.dump({ nodes, irregular: true, fat: true });

const surveyOf = (inputs: Inputs, nodes: number): Call => ({
  ...planproof('survey', '--cluster', dumpOf(inputs, nodes)),
  cwd: inputs.folder,
  env: inputs.env,
});

export const rows: Row[] = [
  {
    name: 'survey',
    work: '`survey`, 100 irregular nodes, 3,000 pods',
    against: 'parse',
    target: { ratio: 8 },
    measure: (inputs) => compare(surveyOf(inputs, 100), parse(dumpOf(inputs, 100))),
  },
  {
    name: 'survey-growth',
    work: '`survey`, beside a tenth of it',
    against: '10 nodes',
    target: { ratio: 12 },
    measure: (inputs) => compare(surveyOf(inputs, 100), surveyOf(inputs, 10)),
  },
];
