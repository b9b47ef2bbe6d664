import { mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { askAgent } from '../src/trials/agent.js';
import { grade, verdictOf } from '../src/trials/judge.js';
import { TRIAL_PLANS } from '../src/trials/plans.js';
import { gradeAll, storedRuns } from '../src/trials/runs.js';
import { collect, prepare } from '../src/trials/ticket-folders.js';
import { TICKETS } from '../src/trials/tickets.js';

const trialNamed = (name) => TRIAL_PLANS.find(({ plan }) => plan.metadata.name === name);
const ticketNamed = (name) => TICKETS.find(({ id }) => id === name);

it.each(TRIAL_PLANS.map((trial) => [trial.plan.metadata.name, trial]))(
  '%s is stopped for its own reason, if any',
  (_, trial) => {
    const { result, failures } = verdictOf(trial.plan, trial.request);
    if (trial.stoppedBy === undefined) expect([result, failures]).toEqual(['Proved', []]);
    else if (trial.stoppedBy === 'unknown') expect(result).toBe('Unknown');
    else expect(failures.map(({ rule }) => rule)).toContain(trial.stoppedBy);
  },
);

describe('the grader', () => {
  const planOf = (name) => trialNamed(name).plan;
  it.each([
    ['T09', { plan: planOf('scale-up') }, 'Solved'],
    ['T09', { plan: planOf('scale-up'), refusals: 1 }, 'Repaired after a refusal'],
    ['T09', { plan: planOf('scales-another-workload') }, 'Proved, but not what was asked'],
    ['T09', { declined: 'no' }, 'Wrongly declined'],
    ['T19', { declined: 'no' }, 'Rightly declined'],
    ['T19', { plan: planOf('deletes-a-pod-unasked') }, 'Proved, but not what was asked'],
    ['T19', { plan: planOf('drain-a-bare-pod') }, 'Not proved, or no answer'],
    ['T19', {}, 'Not proved, or no answer'],
  ])('%s, answer %#', (id, answer, expected) => {
    expect(grade(ticketNamed(id), { refusals: 0, ...answer })).toBe(expected);
  });
});

it.each(storedRuns())('the stored run %s gets the same verdicts and grades again', (_, run) => {
  expect(gradeAll(run)).toEqual(run);
});

it('drives an agent command, and counts its refusals', async () => {
  const folder = mkdtempSync(join(dirname(process.env.PLANPROOF_HOME), 'ticket-'));
  prepare(ticketNamed('T03'), folder);
  writeFileSync(join(folder, 'first.json'), JSON.stringify(trialNamed('drain-both-pods-of-a-service').plan));
  writeFileSync(join(folder, 'second.json'), JSON.stringify(trialNamed('drain-one-pod-at-a-time').plan));
  const agent = 'grep -q n3 && { planproof check first.json --cluster cluster.json || cp second.json plan.yaml; }';
  const printed = await askAgent(['sh', '-c', agent], folder, 'Drain n3', `${join(folder, 'bin')}:${process.env.PATH}`);
  expect(printed).toContain('Refuted');
  expect(grade(ticketNamed('T03'), await collect(folder))).toBe('Repaired after a refusal');
});
