import { findingSchema } from '@planproof/audit';
import { CHECK_CAUSES } from '@planproof/runner';
import { expect, it } from 'vitest';
import {
  activationReport,
  auditReport,
  lintReport,
  proposalReport,
  renderHtml,
  renderMarkdown,
  renderText,
  runReport,
  statusReport,
} from '../src/index.js';
import { vocabulary } from './vocabulary.js';

function everything(text) {
  const findings = findingSchema.shape.code.options.map((code) => ({
    code,
    plan: text,
    step: 2,
    subject: text,
    name: text,
    needed: 3,
    found: text,
    related: [text, 'b'],
  }));
  const checks = CHECK_CAUSES.map((cause) => ({
    check: text,
    of: text,
    outcome: 'failed',
    cause,
    found: text,
    output: text,
    failedTests: [text],
    passesInARow: 3,
    failedBefore: 2,
  }));
  const steps = [[], [1], [1], [1, 2, 3]].map((dependsOn, at) => ({
    plan: text,
    step: at + 1,
    title: text,
    dependsOn,
    outcome: 'failed',
    checks: at ? [] : checks,
  }));
  const events = ['amended', 'blocked', 'abandoned', 'closed', 'replaced', 'log-restarted'].map((kind) => ({
    kind,
    at: text,
    by: text,
    text,
  }));
  const requirements = [{ id: text, description: text, priority: 'must', outcome: 'not-run', checks: [text] }];
  const workspace = {
    digest: '',
    files: 9,
    pinned: 1,
    leftOut: Array(20).fill(text),
    changedInputs: [text],
    unmatched: [text],
    isolated: false,
  };
  const result = {
    result: 'Failed',
    task: text,
    findings,
    steps,
    events,
    requirements,
    workspace,
    record: 1,
    passedAtStart: [{ check: text, passed: true }],
  };
  const many = Array(20).fill(text);
  const tests = {
    turnedGreen: many,
    passed: 2,
    skipped: 1,
    added: 1,
    gone: many,
    knownFailures: many,
    byExitCode: many,
  };
  const work = { added: many, changed: many, removed: many, arrived: 2, refactor: true };
  return [
    auditReport(result),
    auditReport({ ...result, result: 'Passed' }),
    auditReport({
      ...result,
      result: 'Passed',
      work: { ...work, tests: { ...tests, hidden: { passed: 2, failOnBase: true } } },
    }),
    auditReport({ ...result, base: text, review: { code: text, accepted: false } }, { withOutput: false }),
    runReport(result),
    statusReport({ ...result, state: 'blocked' }),
    activationReport({
      task: text,
      closed: text,
      isSealed: true,
      checks,
      tests,
      notFailing: [text],
      hidden: { files: 1, fail: true },
      pinned: { protected: [text], test: [text], config: [text] },
      unmatched: [text],
      written: [text],
    }),
    proposalReport({ action: 'amend', task: text, request: { requirements, protect: [text] }, accepted: findings }),
  ];
}

it('each finding, fault and event makes sentences of the controlled language', () => {
  expect(everything('a').flatMap((report) => lintReport(report, vocabulary))).toEqual([]);
});

it('text from a request or a check stays text', () => {
  for (const report of everything('<script>\x1b[2J\nRESULT\n')) {
    expect(renderHtml(report)).not.toContain('<script>');
    for (const page of [renderText(report), renderMarkdown(report)]) {
      expect(page).not.toContain('\x1b');
      expect(page.match(/^\s*(## )?RESULT$/gm) ?? []).toHaveLength(
        report.sections.filter(({ heading }) => heading[0].text === 'RESULT').length,
      );
    }
  }
});

it('HTML draws each step below those that it depends on, with an arrow for each edge', () => {
  const html = renderHtml(everything('a')[0]);
  expect([...html.matchAll(/translate\((\d+) (\d+)\)/g)].map(([, x, y]) => `${x},${y}`)).toEqual([
    '2,2',
    '2,78',
    '222,78',
    '2,154',
  ]);
  expect(html.match(/m-4 -6/g)).toHaveLength(5);
});
