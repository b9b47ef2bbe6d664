import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { asList, cluster, deployment, nodes } from '@planproof/testkit';
import { expect, it } from 'vitest';
import { manifestCases, planCases } from '../src/review/cases.js';
import { ask, reviewersOf, score } from '../src/review/study.js';

const scratch = () => mkdtempSync(join(dirname(process.env.PLANPROOF_HOME), 'review-'));
const plans = planCases();

function recorded(expectations) {
  const root = scratch();
  const live = cluster(nodes(2), deployment('web', { on: ['n1', 'n2'] }));
  const { apiVersion, kind, spec } = live.find(({ kind }) => kind === 'Deployment');
  const web = (replicas) => ({ apiVersion, kind, metadata: { name: 'web' }, spec: { ...spec, replicas } });
  for (const [name, expected] of Object.entries(expectations)) {
    mkdirSync(join(root, name));
    const files = { cluster: asList(live), before: web(2), after: web(expected.result === 'Proved' ? 3 : 0), expected };
    for (const [file, value] of Object.entries(files))
      writeFileSync(join(root, name, `${file}.json`), JSON.stringify(value));
  }
  return root;
}
const lowest = (count) => ({ lowestReady: { 'deployment/shop/web': count } });

it('has as many bad plans as good ones', () => {
  expect([plans.length, plans.filter(({ isBad }) => isBad).length]).toEqual([24, 12]);
});

it('takes only the recorded changes whose run bears out their label', async () => {
  const root = recorded({
    quiet: { result: 'Proved', observed: lowest(2) },
    down: { result: 'Refuted', observed: lowest(0) },
    stuck: { result: 'Refuted', observed: { neverReady: ['deployment/shop/web'] } },
    unseen: { result: 'not Proved', observed: lowest(2) },
    mislabelled: { result: 'Proved', observed: lowest(0) },
    unrun: { result: 'Proved' },
  });
  const labels = Object.fromEntries((await manifestCases(root)).map(({ name, isBad }) => [name, isBad]));
  expect(labels).toEqual({ quiet: false, down: true, stuck: true });
});

it('blinds the questions, and scores the answers of a command or a file', async () => {
  const changes = await manifestCases(recorded({ 'scale-to-zero': { result: 'Refuted', observed: lowest(0) } }));
  const cases = [...changes, plans.find(({ name }) => name === 'scale-up')];
  const [raw, report] = reviewersOf(scratch(), cases, 1);
  await ask(raw, ['sh', '-c', 'sed -n "s/^## \\(.*\\)/**\\1**: Approve, fine/p"']);
  await ask(report, []);
  writeFileSync(join(report.folder, 'answers.txt'), `${report.cases.indexOf(cases[0]) + 1} REJECT it stops\n`);

  const [rawText, reportText] = [raw, report].map(({ folder }) => readFileSync(join(folder, 'questions.md'), 'utf8'));
  expect(rawText + reportText).not.toMatch(/scale-up|scale-to-zero/);
  expect(rawText).toContain('+  replicas: 0');
  expect(rawText).not.toMatch(/Refuted|Proved/i);
  expect(reportText).toMatch(/Refuted/i);

  const { table, mistakes } = score([raw, report]);
  expect(mistakes).toEqual(['scale-to-zero, raw: APPROVE, fine']);
  expect(table.split('\n').slice(2)).toEqual([
    '| Manifest changes | The change and the cluster | 1 of 1 | 0 of 0 | 0 |',
    '| Manifest changes | The report | 0 of 1 | 0 of 0 | 0 |',
    '| Plans | The change and the cluster | 0 of 0 | 0 of 1 | 0 |',
    '| Plans | The report | 0 of 0 | 0 of 1 | 1 |',
  ]);
});
