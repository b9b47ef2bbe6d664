import { expect, it } from 'vitest';
import { forecastReport, renderText } from '../src/index.js';
import { failure } from './subjects.js';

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

it('tells harm as that of the upgrade, which has no goal', () => {
  expect(textOf({ accepted: [{ deployment: 'shop/db', field: 'dataLoss', to: true }] })).toContain(
    '- DATA LOSS: the upgrade can lose the data of 1 workload: "shop/db".',
  );
});

it('names the other workloads with data, and says where to answer for all their volumes', () => {
  const blockedBy = (reason, count) => {
    const blocker = (_, n) => ({
      ...failure(reason, `deployment/ns${n}/app`, { related: ['data'] }),
      lifts: [],
      obstacles: [],
    });
    return textOf({ blocked: [{ node: 'n3', blockers: Array.from({ length: count }, blocker) }] });
  };
  expect(blockedBy('empty-dir', 9)).toContain('"ns8/app"');
  expect(blockedBy('empty-dir', 9)).toContain('`planproof policy init` lists these volumes');
  expect(blockedBy('empty-dir', 2)).not.toContain('policy init');
  expect(blockedBy('no-ready-pod', 9)).not.toContain('policy init');
});

it.each([
  [1, '1 second and'],
  [2, '2 seconds and'],
])('tells a start time of %i', (startSeconds, words) => {
  expect(textOf({ pace: { ...pace, startSeconds } })).toContain(words);
});
