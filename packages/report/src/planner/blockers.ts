import { nameOf, objectOf } from '@planproof/kernel';
import type { Blocker, Lift, Obstacle } from '@planproof/planner';
import { factsOf, refusalSentences, remedyOf } from '../check/findings.js';
import { groupBy } from '../check/group-by.js';
import { keyword, objectPhrase, stepPhrase } from '../check/phrases.js';
import { atMost, firstAndRest } from '../folding.js';
import { namedOrCounted } from '../language/names.js';
import { join, say, type Value } from '../language/say.js';
import type { Item, Room, Text } from '../model.js';
import { FAILURES } from '../templates/failures.js';
import { PHRASES } from '../templates/plan.js';
import { DURING, LIFTS, OBSTACLES, PLANNER, REMEDIES } from '../templates/planner.js';
import { UNKNOWNS } from '../templates/unknowns.js';
import { addNodesSentences } from './names.js';

/** Up to this many blockers of one kind each get their sentences. The others are named. */
const MAX_IN_FULL = 5;

export const obstacleSentences = (obstacles: Obstacle[]): Text => join(obstacles.map((one) => say(OBSTACLES[one])));

export const causeOf = (blocker: Blocker): string => ('reason' in blocker ? blocker.reason : blocker.trigger);

function placeOf({ step, during, inRollback }: Blocker): Text {
  if (step !== undefined || inRollback || !during || during.op === 'wait') return stepPhrase({}, step, inRollback);
  return say(DURING[during.op], { object: objectPhrase(objectOf(during)) });
}

function quotaAmount(resource: string, found: number): Value {
  const failure = {
    rule: 'quota',
    reason: 'quota-exceeded',
    object: '',
    certain: true,
    name: resource,
    found,
  } as const;
  return factsOf(failure, {}).found ?? found;
}

export function liftSentence(lift: Lift): Text {
  if (lift.change === 'node') return addNodesSentences(lift.add);
  if (lift.change === 'policy' && lift.line.startsWith('scratchVolumes'))
    return say(PLANNER.scratch, { line: keyword(lift.line) });
  if (lift.change === 'policy' && lift.line.startsWith('assume: {handover'))
    return say(PLANNER.handover, { line: keyword(lift.line) });
  const sentence = say<string>(LIFTS[lift.change], {
    ...(lift.change === 'quota' && { name: lift.resource }),
    ...('object' in lift && { object: objectPhrase(lift.object) }),
    ...('line' in lift && { line: keyword(lift.line) }),
    ...('to' in lift && { to: lift.change === 'quota' ? quotaAmount(lift.resource, lift.to) : lift.to }),
  });
  return 'harms' in lift && lift.harms ? join([sentence, say(PLANNER.harms)]) : sentence;
}

/** The template of the problem and of its general remedy, and their values. */
function wordingOf(blocker: Blocker, at: Text): [string, string, Record<string, Value>] {
  if ('trigger' in blocker) {
    const { trigger, object, name } = blocker;
    const named = name === undefined ? [] : say(PHRASES.named, { name });
    return [...UNKNOWNS[trigger], { at, object: objectPhrase(object), subject: nameOf(object), named }];
  }
  const [problem] = FAILURES[blocker.reason];
  const own: Record<string, string> = {
    'no-ready-pod': PLANNER.goesDown,
    'budget-blocks': PLANNER.budgetBlocks,
    'job-out-of-retries': PLANNER.jobFails,
    'empty-dir': PLANNER.keepsData,
    'node-data': PLANNER.keepsNodeData,
    'below-min-ready': PLANNER.belowMinReady,
  };
  return [own[blocker.reason] ?? problem, remedyOf(blocker), { ...factsOf(blocker, {}), at, cause: at }];
}

/** What is wrong, and what is usually done about it. `at` names the step at which it shows. */
export function blockerSentences(blocker: Blocker, at: Text): { problem: Text; remedy: Text } {
  const [problem, general, facts] = wordingOf(blocker, at);
  const remedies: Record<string, string> = blocker.step === undefined ? REMEDIES : {};
  const why = join([obstacleSentences(blocker.obstacles), 'reason' in blocker ? refusalSentences(blocker) : []]);
  return { problem: join([say(problem, facts), why]), remedy: say(remedies[causeOf(blocker)] ?? general, facts) };
}

function blockerItem(blocker: Blocker): Item {
  const { problem, remedy } = blockerSentences(blocker, placeOf(blocker));
  const lifts = blocker.lifts.length > 0 ? blocker.lifts.map(liftSentence) : [remedy];
  return {
    text: problem,
    details: lifts.map((lift, index) => join([say(index === 0 ? PLANNER.liftOne : PLANNER.liftOther), lift])),
  };
}

export const kindOf = (blocker: Blocker): string => `${causeOf(blocker)} ${blocker.obstacles}`;

export const blockerItems = (blockers: Blocker[], room: Room): (Item | Text)[] =>
  groupBy(blockers, kindOf).flatMap((alike) =>
    firstAndRest(alike, atMost(MAX_IN_FULL, room.alike), blockerItem, (rest) => {
      const objects = rest.map(({ object }) => object);
      return say(PLANNER.same, { count: rest.length, where: namedOrCounted(objects, room.names) });
    }),
  );
