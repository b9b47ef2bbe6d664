import { existsSync } from 'node:fs';
import { EvidenceLog } from '@planproof/evidence';
import { asList, cluster, cordon, deployment, nodes, plan } from '@planproof/testkit';
import { expect, it } from 'vitest';
import { folder } from './cli.js';
import { requestFor, script, workIn } from './project.js';

const objects = cluster(nodes(2), deployment('web', { on: ['n1', 'n2'] }));
const [right, wrong] = ['n1', 'n2'].map((node) => plan(objects, [cordon(node)]));
const check = (name) => `check ${name}.json --cluster dump.json`;

async function taskWith(request) {
  const task = workIn(
    folder({ 'dump.json': asList(objects), 'right.json': right, 'wrong.json': wrong, 'request.json': request }),
  );
  await task.expect(check('wrong'), 0);
  expect(existsSync(task.path('.planproof'))).toBe(false);
  await task.expect('request activate request.json', 0);
  return task;
}

function verdictsOf(task) {
  const verdicts = [];
  new EvidenceLog(task.root).verify(
    ({ type, data }) => type === 'verdict' && verdicts.push([data.result, ...data.rules]),
  );
  return verdicts;
}

it('within a task, a safe plan that does the wrong thing is Refuted, and each verdict is recorded', async () => {
  const task = await taskWith({ task: 'close n1', goal: right.goal });
  task.write({ 'request.json': { task: 'close n1', goal: wrong.goal } });
  await task.expect(check('wrong'), 1, '`request`');
  await task.expect(check('right'), 0, 'compared the goal with the request "close n1"');
  await task.person('request', 'close', '--abandon');
  await task.expect(check('wrong'), 0);
  expect(verdictsOf(task)).toEqual([['Refuted', 'request'], ['Proved']]);
});

it('a task with no goal asks for none, and still records', async () => {
  const task = await taskWith(requestFor([script('')]));
  await task.expect(check('wrong'), 0);
  expect(verdictsOf(task)).toEqual([['Proved']]);
});

it('deleting the state does not lift the goal', async () => {
  const task = await taskWith({ task: 'close n1', goal: right.goal });
  task.remove('.planproof');
  await task.expect(check('wrong'), 1, 'the evidence was deleted');
});

it("someone else's log does not stop a proof", async () => {
  const task = await taskWith({ task: 'close n1', goal: right.goal });
  task.env = { PLANPROOF_HOME: folder() };
  await task.expect(check('right'), 0, 'warning: no active request is used');
});
