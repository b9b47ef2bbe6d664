import type { GoalEntry } from '@planproof/kernel';
import { goalList } from '../check/goal.js';
import { someNames } from '../language/names.js';
import { say } from '../language/say.js';
import { list, paragraph, type Report } from '../model.js';
import { HEADINGS } from '../templates/check.js';
import { MANIFESTS, OTHER_CHANGES } from '../templates/manifests.js';

export interface ManifestsSubject {
  file: string;
  goal: GoalEntry[];
  otherChanges: { cause: keyof typeof OTHER_CHANGES; object: string; fields: string[] }[];
}

/** Says why manifests give no goal that covers them. */
export function manifestsReport({ file, goal, otherChanges }: ManifestsSubject): Report {
  const items = otherChanges.map(({ cause, object, fields }) => ({
    text: say<string>(OTHER_CHANGES[cause][0], { object, fields: someNames(fields), count: fields.length }),
    details: [say(OTHER_CHANGES[cause][1])],
  }));
  return {
    title: say(MANIFESTS.title, { file }),
    sections: [
      {
        heading: say(HEADINGS.caution),
        tone: 'unsure',
        blocks: [paragraph(say(MANIFESTS.noPlan), 'unsure'), ...list(items)],
      },
      {
        heading: say(HEADINGS.goal),
        blocks: goal.length > 0 ? [goalList(goal)] : [paragraph(say(MANIFESTS.noGoal))],
      },
    ],
  };
}
