// Each report, at any size, keeps to its first screen and its page.
import { ASSUMPTIONS, HARMS, REFUSALS, RULE_OF, TRIGGERS } from '@planproof/kernel';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as reports from '../src/index.js';
import { CHECK_FAULTS } from '../src/templates/audit-findings.js';
import { SCRIPT_ASSUMPTIONS } from '../src/templates/script.js';
import { failure, planOf, subjectOf, upgradeSteps, workload } from './subjects.js';
import { vocabulary } from './vocabulary.js';

const REASONS = Object.keys(RULE_OF).filter((reason) => reason !== 'no-endpoint');
const cluster = { context: 'prod-eu', server: 'https://127.0.0.1:6443' };
const some = (values) => fc.oneof(fc.subarray([...values]), fc.constant([...values]));

/** A cluster's worth of names, and the kinds of finding that they have. */
const situations = fc
  .record({
    size: fc.oneof(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 30, max: 1500 })),
    namespaces: fc.integer({ min: 1, max: 200 }),
    reasons: fc.oneof(fc.constant([]), some(REASONS)),
    triggers: fc.oneof(fc.constant([]), some(TRIGGERS)),
    harms: some(HARMS),
    width: fc.constantFrom(undefined, 120, 80),
  })
  .map(({ size, namespaces, ...kinds }) => {
    const names = Array.from({ length: size }, (_, n) => `team-${n % namespaces}/checkout-service-${n}`);
    const objects = names.map((name) => `deployment/${name}`);
    const nodes = names.map((_, n) => `ip-10-0-${n}.eu-west-1.compute.internal`);
    const dealt = (values, make) =>
      values.length ? objects.map((it, n) => make(values[n % values.length], it, n)) : [];
    const refusals = REFUSALS.slice(0, 3).map((cause) => ({ cause, nodes: size }));
    const facts = { needed: 2, found: 1, field: 'image', name: 'app', related: objects.slice(0, 20), refusals };
    const failures = dealt(kinds.reasons, (reason, object) => failure(reason, object, facts));
    const unknowns = dealt(kinds.triggers, (trigger, object) => ({ trigger, object, step: 1 }));
    const harms = dealt(kinds.harms, (kind, object, n) => ({
      kind,
      object,
      acceptedBy: n % 5 ? 'goal' : 'policy',
      related: ['data'],
    }));
    const goal = names.flatMap((deployment) => [
      { deployment, field: 'replicas', to: 2 },
      { deployment, field: 'restarted', to: true },
    ]);
    const steps = upgradeSteps(size);
    const subject = subjectOf(
      {
        result: failures.length ? 'Refuted' : unknowns.length ? 'Unknown' : 'Proved',
        failures,
        unknowns,
        harms,
        workloads: objects.map((object) => workload(object)),
        assumptions: dealt(ASSUMPTIONS, (code, subject) => ({ code, subject })),
        absentKinds: ['LimitRange'],
      },
      {
        cluster,
        plan: planOf({ goal, steps, rollback: nodes.flatMap((node) => [{ op: 'uncordon', node }, { op: 'wait' }]) }),
        scratch: objects.map((object, n) => ({ object, volume: `tmp-${n}` })),
      },
    );
    const blockers = [...failures, ...unknowns].map((it) => ({ ...it, obstacles: [], lifts: [] }));
    const blocked = blockers.map((blocker, n) => ({ node: nodes[n % size], blockers: [blocker] }));
    const advice = objects.map((object) => ({
      lift: { change: 'replicas', object, to: 2 },
      helps: nodes,
      frees: nodes,
    }));
    return { ...kinds, names, objects, nodes, subject, blockers, blocked, advice: advice.slice(0, 5) };
  });

const GRAVE = {
  DOWNTIME: /downtime|port-lost|scaled|preempted|returns/,
  LOSS: /^deleted|pod-lost/,
  DATA: /claims|data|writers/,
  JOB: /job/,
};
const harmsOf = ({ harms }) =>
  Object.entries(GRAVE).flatMap(([label, kinds]) => (harms.some(({ kind }) => kinds.test(kind)) ? `- ${label}` : []));
const changesOf = (objects) => objects.map((object) => ({ object, field: 'replicas', from: 1, to: 2 }));
const stopOf = (names) => ({ code: 'timeout', message: [...names, 'Look at the node.'].join('\n') });
const adviceOf = ({ result }, proved, other) => [result, 'prod-eu', result === 'Proved' ? proved : other];

/** Each gives a report, and what its first screen must hold. */
const KINDS = {
  check: ({ subject }) => [
    reports.checkReport(subject),
    [...adviceOf(subject.verdict, 'must approve', 'Do not run'), ...harmsOf(subject.verdict)],
  ],
  script({ subject, names }) {
    const assumptions = names.map((subject, line) => ({ code: Object.keys(SCRIPT_ASSUMPTIONS)[0], line, subject }));
    const script = { lines: subject.plan.steps.map((_, n) => n + 1), assumptions };
    return [reports.checkReport({ ...subject, script }), [subject.verdict.result, ...harmsOf(subject.verdict)]];
  },
  manifests({ subject: { verdict, scratch }, objects }) {
    const actions = ['create', 'delete', 'update', 'update', 'replace', 'refused'];
    const fields = objects.slice(0, 9).map((_, n) => `spec.field${n}`);
    const changes = objects.map((object, n) => ({
      object,
      action: actions[n % 6],
      rolls: n % 2 === 0,
      fields,
      notChecked: fields,
    }));
    const cautions = objects.map((object) => ({ code: 'one-replica', object }));
    const result = { ...verdict, manifests: { changes, unchanged: 0, cautions, idleHooks: objects } };
    const report = reports.syncReport({ file: 'new.yaml', result, cluster, scratch, hasBase: false });
    return [report, [...adviceOf(verdict, 'Before you apply', 'these manifests'), ...harmsOf(verdict)]];
  },
  'propose and repair'({ subject: { plan, verdict }, objects, blockers, nodes }) {
    const edits = plan.steps.map((after, n) => ({ step: n + 1, after, before: after }));
    const downtime = objects.map((object, n) => ({ object, obstacles: [n % 2 ? 'recreate' : 'single-writer'] }));
    const isProved = verdict.result === 'Proved';
    const proposal = isProved
      ? { result: 'Proved', plan, verdict, edits, downtime, restarts: objects }
      : { result: 'No plan', blockers, provableNodes: nodes };
    const report = reports.plannerReport({ proposal, name: 'drain', goal: plan.goal, cluster });
    return [report, ['prod-eu', ...(isProved ? ['must approve', ...harmsOf(verdict)] : ['No plan', 'To go on:'])]];
  },
  forecast({ names, nodes, blocked, advice }) {
    const waves = nodes.map(() => ({
      nodes: nodes.slice(0, 9),
      podsMoved: 9,
      restarts: 1,
      temporaryReplicas: 1,
      seconds: 60,
    }));
    const accepted = names.flatMap((deployment) =>
      ['dataLoss', 'downtime'].map((field) => ({ deployment, field, to: true })),
    );
    const pace = { startSeconds: 30, maintainSeconds: 300 };
    const forecast = {
      nodes: nodes.length,
      waves,
      blocked,
      advice: blocked.length ? advice : [],
      accepted,
      parallel: 9,
      pace,
      seconds: 60,
    };
    const next = blocked.length ? 'WHAT TO CHANGE FIRST' : 'Only the first wave';
    return [reports.forecastReport({ forecast, cluster }), ['forecast', 'prod-eu', '- DOWNTIME', '- DATA LOSS', next]];
  },
  survey({ nodes, objects, blocked, advice, subject }) {
    const survey = {
      nodes: nodes.map((node, n) => ({
        object: `node/${node}`,
        drain: ['plain', 'planned', 'blocked', 'unknown'][n % 4],
        blockers: blocked[n]?.blockers ?? [],
        atRisk: objects.slice(0, 9),
      })),
      losses: nodes
        .slice(0, 20)
        .map((name, n) => ({ domain: `${n % 2 ? 'zone' : 'node'}/${name}`, down: objects, stranded: objects })),
      stuck: subject.verdict.failures,
      notJudged: subject.verdict.unknowns,
      workloads: objects.length,
      secondReplicas: objects,
      absentKinds: ['LimitRange'],
      advice,
    };
    const report = reports.surveyReport({ survey, cluster, isLong: nodes.length % 2 === 0 });
    return [report, ['prod-eu', 'blocked', 'down if one node fails', '1. If it can run more pods']];
  },
  apply({ names, objects, nodes }) {
    const run = {
      steps: 9,
      stepsDone: 3,
      changes: changesOf(objects),
      replacements: Object.fromEntries(nodes.map((node) => [node, node])),
      workloads: objects.map((object) => ({ object, ready: 1, lowestReady: 0 })),
      ...Object.fromEntries(
        ['leftToOthers', 'evicted', 'restarted', 'maintained', 'removedNodes'].map((key) => [key, objects]),
      ),
    };
    const result = { outcome: 'stopped', stop: stopOf(names.map(() => 'The command failed.')), run };
    const report = reports.applyReport({ result, planFile: 'plan.yaml', isResumed: false, cluster });
    return [report, ['STOPPED', 'prod-eu', 'Look at the node', '--resume', '--rollback']];
  },
  upgrade({ names, objects, nodes, blocked }) {
    const left = nodes.map((node, n) => ({ node, reason: `Step ${n} failed.` }));
    const upgrade = {
      terms: { retire: false },
      waves: nodes,
      done: nodes,
      replacements: {},
      gone: nodes,
      left,
      evictions: 9,
      changes: changesOf(objects),
    };
    const result = { outcome: 'stopped', stop: stopOf(names.map(() => 'The command failed.')), upgrade, blocked };
    return [reports.upgradeReport({ result, cluster }), ['STOPPED', 'prod-eu', 'Look at the node', '--resume']];
  },
  audit({ names, reasons }) {
    const result = reasons.length ? 'Failed' : 'Passed';
    const outcome = result.toLowerCase();
    const fault = reasons.length
      ? { cause: Object.keys(CHECK_FAULTS)[0], failedTests: names, output: names.join('\n') }
      : {};
    const checks = (name) =>
      names.slice(0, 4).map((_, n) => ({ check: `${name} ${n}`, outcome, failedBefore: 0, ...fault }));
    const audit = {
      result,
      task: 'Add a cart',
      findings: reasons.length ? names.map(() => ({ code: 'protected-changed', related: names })) : [],
      steps: names
        .slice(0, 200)
        .map((step) => ({ plan: 'default', step, outcome, needs: [], dependsOn: [], checks: checks(step) })),
      requirements: names.map((id) => ({ id, description: id, priority: 'must', outcome })),
      events: [],
      work: {
        tests: { turnedGreen: names, passed: 9, added: 1, knownFailures: names },
        added: names,
        changed: names,
        removed: names,
      },
    };
    return [reports.auditReport(audit), [result, reasons.length ? 'run the command again' : 'The task is complete']];
  },
};

it.each(Object.entries(KINDS))('%s', (_, reportOf) => {
  const holds = (situation) => {
    const [report, onFirstScreen] = reportOf(situation);
    const lines = reports.renderText(report, { width: situation.width }).trimEnd().split('\n');
    expect(lines.length, lines.join('\n')).toBeLessThanOrEqual(120);
    const screen = lines.slice(0, 24).join('\n');
    for (const words of onFirstScreen) expect(screen.replace(/\s+/g, ' '), screen).toContain(words);
    expect(reports.lintReport(report, vocabulary)).toEqual([]);
  };
  fc.assert(fc.property(situations, holds), { seed: 22, numRuns: 20, endOnFailure: true });
});
