import { expect, it } from 'vitest';
import { forecastReport, renderText } from '../src/index.js';

const wave = (node) => ({ nodes: [node], podsMoved: 2, restarts: 0, temporaryReplicas: 0, seconds: 60 });
const pace = { startSeconds: 30, maintainSeconds: 30 };
const plain = {
  nodes: 2,
  parallel: 1,
  waves: ['n1', 'n2'].map(wave),
  blocked: [],
  advice: [],
  accepted: [],
  pace,
  seconds: 120,
};
const textOf = (parts, past) => renderText(forecastReport({ forecast: { ...plain, ...parts }, past }));

it('on a resume says what is done, and numbers the waves as the run will', () => {
  const resumed = textOf({}, { nodes: 6, nodesDone: 4, waves: 3 });
  expect(resumed).toContain('The upgrade has done 4 of its 6 nodes.');
  expect(resumed).toMatch(/^ +4 .*"n1"\n +5 .*"n2"$/m);
  expect(textOf({})).toMatch(/^ +1 .*"n1"\n +2 .*"n2"$/m);
  expect(textOf({})).not.toContain('has done');
});
