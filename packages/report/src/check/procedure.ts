// A short plan is told step by step, and a long one node by node.

import { type Assertion, DEFAULT_WAIT_SECONDS, nodesOf, objectOf, objectsOf, type Step } from '@planproof/kernel';
import { atMost, cutList, WHOLE } from '../folding.js';
import { fewNames, someNames } from '../language/names.js';
import { join, say } from '../language/say.js';
import { type Block, folding, type Item, list, omitting, type Room, type Text } from '../model.js';
import { PHRASES, ROUNDS, STEP_PARTS, STEPS } from '../templates/plan.js';
import { objectPhrase, propertyPhrase } from './phrases.js';
import { type Round, roundsOf, roundText, runsOf, runText } from './rounds.js';

const MAX_UNFOLDED_STEPS = 12;
const MAX_ROUNDS = 12;

export function action(step: Step): Text {
  if (step.op === 'wait') {
    const names = [...(step.deployments ?? []), ...(step.statefulsets ?? [])];
    if (names.length === 0 && (step.deployments || step.statefulsets)) return say(STEP_PARTS.emptyWait);
    const pods = names.length === 0 ? say(STEP_PARTS.allPods) : say(STEP_PARTS.podsOf, { names: someNames(names) });
    return say(STEPS.wait, { pods, seconds: step.timeoutSeconds ?? DEFAULT_WAIT_SECONDS });
  }
  const nodes = nodesOf(step);
  const object =
    nodes.length > 1 ? say(STEP_PARTS.nodes, { names: someNames(nodes) }) : objectPhrase(objectsOf(step)[0] ?? '');
  switch (step.op) {
    case 'drain':
      return join([
        say(STEPS.drain, { object }),
        say(STEP_PARTS[step.pace ?? 'none']),
        step.deleteEmptyDirData ? say(STEP_PARTS.deleteData) : [],
      ]);
    case 'scale':
      return say(STEPS.scale, { object, to: step.replicas });
    case 'set-image':
      return say(STEPS['set-image'], { object, container: step.container, to: step.image });
    default:
      return say(STEPS[step.op], { object });
  }
}

function assertions(when: 'pre' | 'post', list: Assertion[] = []): Text[] {
  return list.map((it) => {
    const property = propertyPhrase(objectOf(it), it.field, it.field === 'image' ? it.container : undefined);
    return say(STEP_PARTS[when], { property, value: it.equals });
  });
}

type Lines = readonly number[];

function itemOf({ first, steps }: Round, text: Text, lines: Lines): Item {
  const line = lines[first - 1];
  return {
    label: steps.length === 1 ? `${first}` : `${first}-${first + steps.length - 1}`,
    text: join([text, line === undefined ? [] : say(PHRASES.line, { line })]),
  };
}

const stepItem = (step: Step, number: number, lines: Lines): Item => ({
  ...itemOf({ first: number, steps: [step] }, action(step), lines),
  details: [...assertions('pre', step.pre), ...assertions('post', step.post)],
});

/** For a plan that drains nothing, such as a rollback: like steps in a row share an item. */
const runItems = (steps: Step[], lines: Lines): Item[] =>
  runsOf(steps).map((run) =>
    run.steps.length === 1
      ? stepItem(run.steps[0] as Step, run.first, lines)
      : itemOf(run, omitting(runText(run.steps)), lines),
  );

function roundItems(rounds: Round[], lines: Lines, room: Room): Item[] {
  const shown = rounds.slice(0, atMost(MAX_ROUNDS, room.items));
  const items = shown.map((round) => itemOf(round, omitting(roundText(round, room)), lines));
  const next = rounds[shown.length];
  if (!next) return items;
  const steps = rounds.slice(shown.length).flatMap((round) => round.steps);
  const drains = steps.filter((step) => step.op === 'drain');
  const nodes = drains.flatMap(nodesOf);
  const deleting = drains.filter((step) => step.deleteEmptyDirData).length;
  const text = join([
    say(ROUNDS.rest, { count: nodes.length, drains: drains.length, names: fewNames(nodes) }),
    deleting > 0 ? say(ROUNDS.restDeletes, { count: deleting }) : [],
  ]);
  return [...items, itemOf({ first: next.first, steps }, text, lines)];
}

export function procedure(steps: Step[], lines: Lines = []): Block {
  const rounds = roundsOf(steps);
  return folding((room) => {
    if (room === WHOLE || steps.length <= Math.min(MAX_UNFOLDED_STEPS, room.items)) {
      const items = steps.map((step, index) => stepItem(step, index + 1, lines));
      return cutList(items, room);
    }
    return rounds.length > 0 ? list(roundItems(rounds, lines, room)) : cutList(runItems(steps, lines), room);
  });
}
