import type { BlockedNode } from '@planproof/planner';
import { groupBy } from '../check/group-by.js';
import { clusterLine, keyword, objectPhrase } from '../check/phrases.js';
import type { CheckSubject } from '../check/subject.js';
import { atMost, foldingList } from '../folding.js';
import { firstOf } from '../language/names.js';
import { join, say, type Value } from '../language/say.js';
import {
  asAdvice,
  type Block,
  folding,
  type Item,
  list,
  paragraph,
  type Report,
  type Room,
  type Text,
} from '../model.js';
import { blockedNodeItems } from '../planner/blocked-nodes.js';
import { RUN, RUN_LISTS, UNFINISHED, UPGRADE } from '../templates/executor.js';
import { type FieldChange, messageText, naming, type RunEnd, validationBlocks, whySection } from './run-parts.js';

interface Upgrade {
  terms: { retire: boolean };
  waves: unknown[];
  done: string[];
  replacements: Record<string, string>;
  gone: string[];
  left: { node: string; reason?: string | undefined }[];
  evictions: number;
  changes: FieldChange[];
}

export interface UpgradeSubject extends Pick<CheckSubject, 'cluster'> {
  result: RunEnd & { upgrade?: Upgrade | undefined; blocked: BlockedNode[] };
}

function notPutBack({ object: id, field, from, to }: FieldChange): Text {
  const object = objectPhrase(id);
  const change =
    field === 'unschedulable'
      ? say(UNFINISHED.cordon, { object, to: to === true })
      : say(UNFINISHED.field, { field: keyword(field), object, from: from as Value, to: to as Value });
  return say(UPGRADE.notPutBack, { change });
}

function nodeItems({ terms, done, replacements, gone, left }: Upgrade, room: Room): (Item | Text)[] {
  const pairs = Object.entries(replacements);
  const replaced = firstOf(pairs, atMost(4, room.names), ([old, joined]) => say(UPGRADE.by, { old, joined }));
  return [
    ...naming(terms.retire ? RUN_LISTS.retired : RUN_LISTS.done, done, room),
    ...(pairs.length > 0 ? [say(RUN_LISTS.replaced, { names: replaced })] : []),
    ...naming(RUN_LISTS.goneBefore, gone, room),
    ...groupBy(left, ({ reason = '' }) => reason).map((alike) => ({
      text: join(
        naming(
          RUN_LISTS.left,
          alike.map(({ node }) => node),
          room,
        ),
      ),
      details: alike[0].reason?.split('\n').map(messageText),
    })),
  ];
}

function stateBlocks(upgrade: Upgrade): Block[] {
  const { waves, evictions, changes, terms } = upgrade;
  return [
    paragraph(say(UPGRADE.counts, { waves: waves.length, evictions })),
    ...(changes.length > 0
      ? list(changes.map(notPutBack))
      : [paragraph(say(UPGRADE.atRest, { retire: terms.retire }))]),
    foldingList((room) => nodeItems(upgrade, room)),
  ];
}

/** The end of `planproof upgrade`: what happened, the way on, what is done, and what is left and why. */
export function upgradeReport(subject: UpgradeSubject): Report {
  const { result } = subject;
  const { outcome, stop, upgrade, blocked } = result;
  const subtitle = clusterLine(subject);
  if (!upgrade) return { title: say(RUN.notStarted, { isResumed: false }), subtitle, sections: [whySection(result)] };
  const done = upgrade.done.length;
  const canResume = stop !== undefined && stop.code !== 'writes-differ';
  return {
    title: say(UPGRADE.title, { isDone: outcome === 'done', done, count: done + upgrade.left.length }),
    subtitle,
    sections: [
      whySection(result),
      { heading: say(RUN.next), blocks: canResume ? [asAdvice(paragraph(say(UPGRADE.resume)))] : [] },
      { heading: say(RUN.state), blocks: [...stateBlocks(upgrade), ...validationBlocks(result)] },
      { heading: say(UPGRADE.blocked), blocks: [folding((room) => list(blockedNodeItems(blocked, room)))] },
    ],
  };
}
