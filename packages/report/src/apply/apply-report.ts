import { nameOf } from '@planproof/kernel';
import { clusterLine, keyword, objectPhrase } from '../check/phrases.js';
import type { CheckSubject } from '../check/subject.js';
import { atMost, cutList } from '../folding.js';
import { firstOf } from '../language/names.js';
import { join, say, type Value } from '../language/say.js';
import { asAdvice, type Block, folding, list, paragraph, type Report, type Room, type Text } from '../model.js';
import { RUN, RUN_LISTS, UPGRADE } from '../templates/executor.js';
import { type FieldChange, messageText, naming, type RunEnd, validationBlocks, whySection } from './run-parts.js';

interface Run {
  isRollback: boolean;
  steps: number;
  stepsDone: number;
  changes: FieldChange[];
  leftToOthers: string[];
  replacements: Record<string, string>;
  evicted: string[];
  restarted: string[];
  maintained: string[];
  removedNodes: string[];
  workloads: { object: string; ready: number; lowestReady: number; pending: string | undefined }[];
}

export interface ApplySubject extends Pick<CheckSubject, 'cluster'> {
  result: RunEnd & { run?: Run | undefined };
  /** The advice after a stop names it. */
  planFile: string;
  isResumed: boolean;
}

const MAX_WORKLOADS = 16;

const isPartialRollback = ({ run, stop }: ApplySubject['result']): boolean =>
  !!run?.isRollback && !!stop?.code.startsWith('maintenance-');

function titleOf(result: ApplySubject['result']): Text {
  const { outcome, run } = result;
  if (outcome === 'refused' || !run) return say(RUN.notStarted, { isResumed: run !== undefined });
  const { isRollback, stepsDone, steps } = run;
  if (outcome === 'done') return say(RUN.done, { isRollback });
  if (stepsDone < steps) return say(RUN.stoppedAt, { step: stepsDone + 1, steps });
  return say(isPartialRollback(result) ? RUN.inPart : RUN.stoppedAfter);
}

function nextBlocks({ result, planFile }: ApplySubject): Block[] {
  const { run, stop } = result;
  if (!run || !stop || stop.code === 'writes-differ' || isPartialRollback(result)) return [];
  const command = (option: string): Text => keyword(`planproof apply ${planFile} ${option}`);
  const canUndo = !run.isRollback && run.changes.length > 0;
  return [
    paragraph(say(RUN.resume, { isChanged: stop.code === 'changed-by-other', command: command('--resume') })),
    ...(canUndo ? [paragraph(say(RUN.rollback, { command: command('--rollback') }))] : []),
    asAdvice(paragraph(say(RUN.sameOptions))),
  ];
}

function doneItems(run: Run, room: Room): Text[] {
  const { changes, removedNodes, replacements } = run;
  const nodes = (to: boolean): string[] =>
    changes.filter((change) => change.to === to && !removedNodes.includes(change.object)).map(({ object }) => object);
  const named = (template: string, objects: string[]): Text[] => naming(template, objects.map(nameOf), room);
  const pairs = Object.entries(replacements);
  const replaced = firstOf(pairs, atMost(4, room.names), ([old, joined]) => say(UPGRADE.by, { old, joined }));
  return [
    ...named(RUN_LISTS.cordoned, nodes(true)),
    ...named(RUN_LISTS.uncordoned, nodes(false)),
    ...named(RUN_LISTS.evicted, run.evicted),
    ...named(RUN_LISTS.restarted, run.restarted),
    ...named(RUN_LISTS.maintained, run.maintained),
    ...(pairs.length > 0 ? [say(RUN_LISTS.replaced, { names: replaced })] : []),
    ...named(
      RUN_LISTS.gone,
      removedNodes.filter((object) => !(nameOf(object) in replacements)),
    ),
    ...naming(RUN_LISTS.leftToOthers, run.leftToOthers, room),
  ];
}

function stateBlocks(run: Run, isResumed: boolean): Block[] {
  const settings = run.changes
    .filter(({ field }) => field !== 'unschedulable')
    .map(({ object, field, from, to }) =>
      say(RUN.set, { field: keyword(field), object: objectPhrase(object), from: from as Value, to: to as Value }),
    );
  // Those that are not at rest, or that went down, come first.
  const workloads = run.workloads
    .toSorted((one, other) => Number(!one.pending) - Number(!other.pending) || one.lowestReady - other.lowestReady)
    .map(({ object, ready, lowestReady, pending }) =>
      join([
        say(RUN.workload, { object: objectPhrase(object), ready, lowestReady, isResumed }),
        pending ? say(RUN.pending, { reason: messageText(pending) }) : [],
      ]),
    );
  return [
    paragraph(say(RUN.stepsDone, { stepsDone: run.stepsDone, steps: run.steps })),
    folding((room) => list(doneItems(run, room))),
    ...list(settings),
    folding((room) => cutList(workloads, { ...room, items: atMost(MAX_WORKLOADS, room.items) })),
  ];
}

/** The end of `planproof apply`: what happened, the ways on, and the state of the cluster. */
export function applyReport(subject: ApplySubject): Report {
  const { result, isResumed } = subject;
  const state = [...(result.run ? stateBlocks(result.run, isResumed) : []), ...validationBlocks(result)];
  return {
    title: titleOf(result),
    subtitle: clusterLine(subject),
    sections: [
      whySection(result),
      { heading: say(RUN.next), blocks: nextBlocks(subject) },
      { heading: say(RUN.state), blocks: state },
    ],
  };
}
