import type { GoalEntry } from '@planproof/kernel';
import type { Edit, Proposal } from '@planproof/planner';
import { MAX_IN_FULL } from '../check/findings.js';
import { goalList } from '../check/goal.js';
import { groupBy } from '../check/group-by.js';
import { clusterLine, objectPhrase, stepPhrase } from '../check/phrases.js';
import { action } from '../check/procedure.js';
import { checkHead, checkSections } from '../check/report.js';
import type { CheckSubject } from '../check/subject.js';
import { atMost, firstAndRest, foldingList } from '../folding.js';
import { namedOrCounted, someNames } from '../language/names.js';
import { join, say } from '../language/say.js';
import { asAdvice, type Block, type Item, list, paragraph, type Report, type Room, type Text } from '../model.js';
import { HEADINGS } from '../templates/check.js';
import { PLANNER } from '../templates/planner.js';
import { blockerItems, obstacleSentences } from './blockers.js';
import { supposedSentences } from './names.js';

export interface PlannerSubject
  extends Pick<CheckSubject, 'cluster' | 'policyFile' | 'isLive' | 'requestName' | 'scratch'> {
  proposal: Proposal;
  /** What was asked, for when there is no plan to say it. */
  name: string;
  goal: GoalEntry[];
}

const FEW = 3;

function editItem({ step: number, inRollback, before, after }: Edit): Item {
  const step = stepPhrase({}, number, inRollback);
  const template = !before ? PLANNER.added : after ? PLANNER.changed : PLANNER.removed;
  const [shown = [], ...old] = [after, before].flatMap((one) => (one ? [action(one)] : []));
  return { text: join([say(template, { step }), shown]), details: old.map((text) => join([say(PLANNER.was), text])) };
}

const editBlocks = (edits: Edit[]): Block[] => [
  paragraph(edits.length === 0 ? say(PLANNER.unchanged) : say(PLANNER.edited, { count: edits.length })),
  ...list(edits.map(editItem)),
];

/** Why each workload must go down, which the report of a check cannot know. */
const downtimeItems = ({ downtime }: Proposal, room: Room): (Item | Text)[] =>
  groupBy(downtime, ({ obstacles }) => String(obstacles)).flatMap((alike) =>
    firstAndRest(
      alike,
      atMost(MAX_IN_FULL, room.alike),
      ({ object, obstacles }) =>
        join([say(PLANNER.goesDown, { object: objectPhrase(object) }), obstacleSentences(obstacles)]),
      (rest) =>
        say(PLANNER.sameDowntime, {
          count: rest.length,
          where: namedOrCounted(
            rest.map(({ object }) => object),
            FEW,
          ),
        }),
    ),
  );

function noPlanReport({ proposal: { result, blockers, provableNodes = [] }, name, goal }: PlannerSubject): Report {
  const [title, summary, tone] =
    result === 'Unknown'
      ? ([PLANNER.unknownTitle, PLANNER.unknown, 'unsure'] as const)
      : ([PLANNER.noPlanTitle, PLANNER.noPlan, 'bad'] as const);
  const inParts = say(PLANNER.inParts, { count: provableNodes.length, names: someNames(provableNodes) });
  const blocks = [
    paragraph(say(summary, { count: blockers.length }), tone),
    ...(provableNodes.length > 0 ? [paragraph(inParts)] : []),
    asAdvice(foldingList((room) => blockerItems(blockers, room))),
  ];
  return {
    title: say(title, { name }),
    sections: [
      { heading: say(PLANNER.blockers), tone, blocks },
      { heading: say(HEADINGS.goal), blocks: [goalList(goal)] },
    ],
  };
}

/** The report of `planproof propose` and `planproof repair`. */
export function plannerReport(subject: PlannerSubject): Report {
  const { proposal } = subject;
  const { plan, verdict, restarts = [], edits, newNodes } = proposal;
  if (!plan || !verdict) return { ...noPlanReport(subject), subtitle: clusterLine(subject) };
  const checked = { ...subject, plan, verdict };
  const { caution, result, goal, ...others } = checkSections(checked);
  if (newNodes) caution.blocks.push(paragraph(supposedSentences(newNodes)));
  if (restarts.length > 0) {
    const added = say(PLANNER.restarts, { count: restarts.length, where: namedOrCounted(restarts, FEW) });
    goal.blocks.push(paragraph(join([added, say(PLANNER.whyRestarts)])));
  }
  if (!plan.rollback && !edits) others.rollback.blocks.push(paragraph(say(PLANNER.noRollback)));
  const changes = { heading: say(PLANNER.changes), blocks: edits ? editBlocks(edits) : [] };
  const downtime = { heading: say(PLANNER.downtime), blocks: [foldingList((room) => downtimeItems(proposal, room))] };
  return { ...checkHead(checked), sections: [caution, result, changes, downtime, goal, ...Object.values(others)] };
}
