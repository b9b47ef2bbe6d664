import {
  type Assertion,
  DEFAULT_WAIT_SECONDS,
  nameOf,
  nodesOf,
  objectOf,
  objectsOf,
  type Step,
} from '@planproof/kernel';
import { join, say } from '../language/say.js';
import type { Item, Text } from '../model.js';
import { PHRASES, STEP_PARTS, STEPS } from '../templates/plan.js';
import { groupBy } from './group-by.js';
import { keyword, objectPhrase, propertyPhrase, someNames } from './phrases.js';

const MAX_UNFOLDED_STEPS = 12;
const MAX_ROUND_LENGTH = 24;
const MAX_ITEMS = 60;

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

/** Steps of one form differ only in what they name. */
function formOf(step: Step): string {
  if (step.op === 'drain') return `drain ${step.pace} ${step.deleteEmptyDirData}`;
  if (step.op === 'wait')
    return `wait ${step.timeoutSeconds} ${step.deployments || step.statefulsets ? 'some' : 'all'}`;
  if (step.op === 'scale') return `scale ${step.replicas}`;
  return step.op === 'set-image' ? `set-image ${step.container} ${step.image}` : step.op;
}

/** The round of steps at `start` whose repeats fold the most steps away. */
function longestRepeat(forms: string[], start: number): { length: number; repeats: number } {
  let best = { length: 1, repeats: 0 };
  for (let length = 1; length <= MAX_ROUND_LENGTH; length++) {
    let end = start + length;
    while (end < forms.length && forms[end] === forms[end - length]) end++;
    const repeats = Math.floor((end - start) / length) - 1;
    if (repeats * length > Math.max(1, best.repeats * best.length)) best = { length, repeats };
  }
  return best;
}

const range = (first: number, last: number): string => (first === last ? `${first}` : `${first}-${last}`);

function repeatText(folded: Step[], first: number, length: number): Text {
  const names = new Set(folded.flatMap((step) => (step.op === 'wait' ? [] : objectsOf(step).map(nameOf))));
  const round = length === 1 ? first : say(PHRASES.range, { first, last: first + length - 1 });
  const values = { single: length === 1, range: round, rounds: folded.length / length, names: someNames([...names]) };
  return say(names.size > 0 ? STEP_PARTS.repeatFor : STEP_PARTS.repeat, values);
}

function restText(rest: Step[]): Text {
  const kinds = groupBy(rest, ({ op }) => op).map((steps) =>
    say(PHRASES.counted, { count: steps.length, what: keyword(steps[0].op) }),
  );
  return say(STEP_PARTS.rest, { count: rest.length, kinds: join(kinds, ', ') });
}

/** One item a step. In a long plan, one item stands for all the repeats of a round of steps. */
export function stepItems(steps: Step[], lines: readonly number[] = []): Item[] {
  const forms = steps.length > MAX_UNFOLDED_STEPS ? steps.map(formOf) : [];
  const items: Item[] = [];
  let done = 0;
  while (done < steps.length && items.length < MAX_ITEMS) {
    const { length, repeats } = longestRepeat(forms, done);
    const first = done + 1;
    for (const step of steps.slice(done, done + length)) {
      const line = lines[done++];
      const text = join([action(step), line === undefined ? [] : say(PHRASES.line, { line })]);
      items.push({
        label: `${done}`,
        text,
        details: [...assertions('pre', step.pre), ...assertions('post', step.post)],
      });
    }
    if (repeats === 0) continue;
    const folded = steps.slice(done, done + length * repeats);
    items.push({ label: range(done + 1, done + folded.length), text: repeatText(folded, first, length) });
    done += folded.length;
  }
  return done === steps.length
    ? items
    : [...items, { label: range(done + 1, steps.length), text: restText(steps.slice(done)) }];
}
