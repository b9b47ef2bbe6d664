import { type GoalEntry, nameOf } from '@planproof/kernel';
import type { Edit, Proposal } from '@planproof/planner';
import { goalSentences } from '../check/goal.js';
import { allNames, clusterLine, objectPhrase, stepPhrase } from '../check/phrases.js';
import { action } from '../check/procedure.js';
import { checkReport } from '../check/report.js';
import type { CheckSubject } from '../check/subject.js';
import { join, say } from '../language/say.js';
import { type Block, type Item, list, paragraph, type Report, type Section, type Text } from '../model.js';
import { HEADINGS } from '../templates/check.js';
import { PLANNER } from '../templates/planner.js';
import { blockerItems, obstacleSentences } from './blockers.js';
import { supposedSentences } from './names.js';

export interface PlannerSubject extends Pick<CheckSubject, 'cluster' | 'policyFile' | 'isLive' | 'requestName'> {
  proposal: Proposal;
  /** What was asked, for when there is no plan to say it. */
  name: string;
  goal: GoalEntry[];
}

const MAX_EDITS = 40;

function editItem({ step: number, inRollback, before, after }: Edit): Item {
  const step = stepPhrase({}, number, inRollback);
  const template = !before ? PLANNER.added : after ? PLANNER.changed : PLANNER.removed;
  const [shown = [], ...old] = [after, before].flatMap((one) => (one ? [action(one)] : []));
  return { text: join([say(template, { step }), shown]), details: old.map((text) => join([say(PLANNER.was), text])) };
}

function editBlocks(edits: Edit[]): Block[] {
  const count = edits.length - MAX_EDITS;
  return [
    paragraph(edits.length === 0 ? say(PLANNER.unchanged) : say(PLANNER.edited, { count: edits.length })),
    ...list(edits.slice(0, MAX_EDITS).map(editItem)),
    ...(count > 0 ? [paragraph(say(PLANNER.moreEdits, { count }))] : []),
  ];
}

/** What the planner chose, which the report of a check cannot know. */
function choices({ edits, downtime, dataLoss, newNodes }: Proposal): Section[] {
  const down = downtime.map(({ object, obstacles }) =>
    join([say(PLANNER.goesDown, { object: objectPhrase(object) }), obstacleSentences(obstacles)]),
  );
  const sections: Section[] = [
    {
      heading: say(PLANNER.newNodes),
      tone: 'unsure',
      blocks: newNodes ? [paragraph(supposedSentences(newNodes))] : [],
    },
    { heading: say(PLANNER.changes), blocks: edits ? editBlocks(edits) : [] },
    { heading: say(PLANNER.downtime), tone: 'unsure', blocks: list(down) },
    {
      heading: say(PLANNER.dataLoss),
      tone: 'unsure',
      blocks: list(dataLoss.map((loss) => say(PLANNER.losesData, loss))),
    },
  ];
  return sections.filter(({ blocks }) => blocks.length > 0);
}

function noPlanReport({ proposal: { result, blockers, provableNodes = [] }, name, goal }: PlannerSubject): Report {
  const [title, summary, tone] =
    result === 'Unknown'
      ? ([PLANNER.unknownTitle, PLANNER.unknown, 'unsure'] as const)
      : ([PLANNER.noPlanTitle, PLANNER.noPlan, 'bad'] as const);
  const inParts = say(PLANNER.inParts, { count: provableNodes.length, names: allNames(provableNodes) });
  const blocks = [
    paragraph(say(summary, { count: blockers.length }), tone),
    ...(provableNodes.length > 0 ? [paragraph(inParts)] : []),
    ...list(blockerItems(blockers)),
  ];
  return {
    title: say(title, { name }),
    sections: [
      { heading: say(PLANNER.blockers), tone, blocks },
      { heading: say(HEADINGS.goal), blocks: list(goalSentences(goal)) },
    ],
  };
}

/** The report of `planproof propose` and `planproof repair`. */
export function plannerReport(subject: PlannerSubject): Report {
  const { proposal, cluster, policyFile, isLive, requestName } = subject;
  const { plan, verdict } = proposal;
  if (!plan || !verdict) return { ...noPlanReport(subject), subtitle: clusterLine(subject) };
  const { title, subtitle, sections } = checkReport({ plan, verdict, cluster, policyFile, isLive, requestName });
  const cautions = sections.filter(({ tone }) => tone !== undefined);
  const { restarts = [], edits } = proposal;
  const names = allNames(restarts.map(nameOf));
  const notes: [Text, boolean, Text][] = [
    [say(HEADINGS.goal), restarts.length > 0, join([say(PLANNER.restarts, { names }), say(PLANNER.whyRestarts)])],
    [say(HEADINGS.rollback), !plan.rollback && !edits, say(PLANNER.noRollback)],
  ];
  const annotated = sections.slice(cautions.length).map((section) => {
    const own = notes.filter(([heading, applies]) => applies && heading[0]?.text === section.heading[0]?.text);
    return { ...section, blocks: [...section.blocks, ...own.map(([, , note]) => paragraph(note))] };
  });
  return { title, subtitle, sections: [...cautions, ...choices(proposal), ...annotated] };
}
