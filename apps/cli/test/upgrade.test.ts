import { expect, test } from 'vitest';
import { ProgressView } from '../src/apply/progress.js';
import { waveProgress } from '../src/upgrade/progress.js';
import { planproof } from './cli.js';

test.each([
  ['n1 --cluster dump.json', /--cluster goes with --dry-run/],
  ['n1 --sign key', /--sign goes with --output/],
  ['n1 --maintenance done', /--maintenance goes with --resume/],
  ['n1 --resume --dry-run', /do not go together\n.*nodes that are still to do/],
  ['n1 --resume --abandon', /do not go together\n.*Keep one/],
  ['n1 --format html', /goes with --dry-run/],
  ['n1 --parallel 0', /--parallel cannot be "0"/],
  ['n1 --timeout soon', /not a length of time/],
  ['n1 --maintain=', /--maintain/],
  ['n1 --sign key -o out.json', /has no `approvers`/],
  ['n1 --maintain true', /no kubeconfig/],
])('upgrade %s is an unusable call', async (line, message) => {
  const { code, stdout, stderr } = await planproof(['upgrade', ...line.split(' ')]);
  expect({ code, stdout }).toEqual({ code: 64, stdout: '' });
  expect(stderr).toMatch(message);
});

test.each([
  [50, 15],
  [10, 8],
])('on a terminal of %i rows, progress draws %i lines and erases as many', (rows, lines) => {
  const written = [];
  const view = new ProgressView({ isTTY: true, rows, write: (text) => written.push(text) });
  const workloads = Array.from({ length: 20 }, (_, n) => ({ object: `deployment/shop/w${n}`, ready: 1, floor: 1 }));
  view.wait('a pod is not ready', workloads, ['1 of 6 nodes done']);
  view.clear();
  expect(written[0].trimEnd().split('\n')).toHaveLength(lines);
  expect(written[1]).toBe(`\x1b[${lines}F\x1b[J`);
});

test('the time left is shown for a wave, and not while changes are put back', () => {
  const heads = [];
  const show = waveProgress({ head: (line) => heads.push(line), wait() {} });
  const now = { nodes: 8, nodesDone: 4, secondsLeft: 30, step: { workloads: [] } };
  show({ ...now, wave: { number: 3, nodes: ['n5'] } });
  show(now);
  expect(heads).toEqual([
    'Wave 3: n5 (4 of 8 nodes done, about 30 s left)',
    'The upgrade puts back its cordons and temporary replicas (4 of 8 nodes done)',
  ]);
});
