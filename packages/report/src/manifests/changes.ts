// What a sync changes, in a few lines, and which of it no rule can judge.
import type { Change, ManifestFacts } from '@planproof/translate';
import { keywords, objectPhrase, someNames } from '../check/phrases.js';
import { join, say } from '../language/say.js';
import { type Block, list, paragraph, type Text } from '../model.js';
import { PHRASES } from '../templates/plan.js';
import { CHANGES, SYNC } from '../templates/sync.js';

const MAX_LINES = 12;
const MAX_FIELDS = 4;

/** A container's field reads as `web.image`, and a label's as `labels`. The JSON has each in full. */
const shortName = (field: string): string =>
  field
    .replace(/^spec\.(jobTemplate\.spec\.)?template\.(spec\.)?/, (_, __, inSpec) => (inSpec ? '' : 'template.'))
    .replace(/^(?:initC|c)ontainers\[([^\]]*)\]/, '$1')
    .replace(/metadata\.(labels|annotations).*/, '$1')
    .replace(/^serviceAccount$/, 'serviceAccountName')
    .replace(/^spec\./, '');

function fieldList(fields: readonly string[]): Text {
  const names = [...new Set(fields.map(shortName))];
  const shown = keywords(names.slice(0, MAX_FIELDS));
  return names.length > MAX_FIELDS ? say(PHRASES.andMore, { names: shown, count: names.length - MAX_FIELDS }) : shown;
}

const objectsOf = (changes: readonly Change[]): Text => someNames(changes.map(({ object }) => object));

function podLine({ object, fields, rolls, replicas }: Change): Text {
  const shown = fields.filter((field) => !field.startsWith('metadata.'));
  const values = { object: objectPhrase(object), fields: fieldList(shown) };
  return join([say(rolls ? CHANGES.rolls : CHANGES.updates, values), replicas ? say(CHANGES.scales, replicas) : []]);
}

export function changeBlocks({ changes, unchanged }: ManifestFacts): Block[] {
  if (changes.length === 0) return [paragraph(say(CHANGES.none))];
  const movesPods = ({ action, rolls, replicas }: Change): boolean =>
    action === 'update' && (rolls || replicas !== undefined);
  const moving = changes.filter(movesPods);
  const rest = moving.slice(MAX_LINES);
  const named = (template: string, action: Change['action']): Text[] => {
    const alike = changes.filter((change) => change.action === action && !movesPods(change));
    return alike.length > 0 ? [say<string>(template, { objects: objectsOf(alike) })] : [];
  };
  return [
    paragraph(say(CHANGES.count, { count: changes.length, unchanged })),
    ...list([
      ...moving.slice(0, MAX_LINES).map(podLine),
      ...(rest.length > 0 ? [say(CHANGES.moreRoll, { count: rest.length, objects: objectsOf(rest) })] : []),
      ...named(CHANGES.creates, 'create'),
      ...named(CHANGES.deletes, 'delete'),
      ...named(CHANGES.replaces, 'replace'),
      ...named(CHANGES.others, 'update'),
      ...named(CHANGES.refused, 'refused'),
    ]),
  ];
}

export function uncheckedLines({ changes, idleHooks }: ManifestFacts): Text[] {
  const whole = changes.filter(({ notChecked }) => notChecked === 'all');
  // Each release changes the labels of all its objects, and the lines would say nothing else.
  const fieldsOf = ({ notChecked }: Change): string[] =>
    notChecked === 'all' ? [] : notChecked.filter((field) => !field.startsWith('metadata.labels'));
  const partly = changes.filter((change) => fieldsOf(change).length > 0);
  return [
    ...partly
      .slice(0, MAX_LINES)
      .map((change) => say(SYNC.object, { object: objectPhrase(change.object), fields: fieldList(fieldsOf(change)) })),
    ...(partly.length > MAX_LINES ? [say(SYNC.more, { count: partly.length - MAX_LINES })] : []),
    ...(whole.length > 0 ? [say(SYNC.wholeObjects, { objects: objectsOf(whole) })] : []),
    ...(idleHooks.length > 0 ? [say(SYNC.idleHooks, { objects: someNames(idleHooks) })] : []),
  ];
}
