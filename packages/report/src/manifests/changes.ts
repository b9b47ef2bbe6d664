// What a sync changes, in a few lines, and which of it no rule can judge.

import type { Change, ManifestFacts } from '@planproof/translate';
import { keyword, objectPhrase } from '../check/phrases.js';
import { atMost } from '../folding.js';
import { firstOf, namedOrCounted, someNames } from '../language/names.js';
import { join, say } from '../language/say.js';
import { list, omitting, type PlainBlock, paragraph, type Room, type Text } from '../model.js';
import { FOLDING } from '../templates/folding.js';
import { CHANGES, SYNC } from '../templates/sync.js';

const MAX_LINES = 12;
const MAX_FIELDS = 4;
const MAX_NAMES = 7;

/** A container's field reads as `web.image`, and a label's as `labels`. The JSON has each in full. */
const shortName = (field: string): string =>
  field
    .replace(/^spec\.(jobTemplate\.spec\.)?template\.(spec\.)?/, (_, __, inSpec) => (inSpec ? '' : 'template.'))
    .replace(/^(?:initC|c)ontainers\[([^\]]*)\]/, '$1')
    .replace(/metadata\.(labels|annotations).*/, '$1')
    .replace(/^serviceAccount$/, 'serviceAccountName')
    .replace(/^spec\./, '');

function fieldList(fields: readonly string[], room: Room): Text {
  return firstOf([...new Set(fields.map(shortName))], atMost(MAX_FIELDS, room.names), keyword);
}

const objectsOf = (changes: readonly Change[], room: Room): Text =>
  someNames(
    changes.map(({ object }) => object),
    atMost(MAX_NAMES, room.names),
  );

function podLine({ object, fields, rolls, replicas }: Change, room: Room): Text {
  const shown = fields.filter((field) => !field.startsWith('metadata.'));
  const values = { object: objectPhrase(object), fields: fieldList(shown, room) };
  return join([say(rolls ? CHANGES.rolls : CHANGES.updates, values), replicas ? say(CHANGES.scales, replicas) : []]);
}

export function changeBlocks({ changes, unchanged }: ManifestFacts, room: Room): PlainBlock[] {
  if (changes.length === 0) return [paragraph(say(CHANGES.none))];
  const movesPods = ({ action, rolls, replicas }: Change): boolean =>
    action === 'update' && (rolls || replicas !== undefined);
  const moving = changes.filter(movesPods);
  const limit = atMost(MAX_LINES, room.items);
  const rest = moving.slice(limit).map(({ object }) => object);
  const named = (template: string, action: Change['action']): Text[] => {
    const alike = changes.filter((change) => change.action === action && !movesPods(change));
    return alike.length > 0 ? [say<string>(template, { objects: objectsOf(alike, room) })] : [];
  };
  return [
    paragraph(say(CHANGES.count, { count: changes.length, unchanged })),
    ...list([
      ...moving.slice(0, limit).map((change) => podLine(change, room)),
      ...(rest.length > 0
        ? [
            omitting(
              say(CHANGES.moreRoll, { count: rest.length, where: namedOrCounted(rest, atMost(MAX_NAMES, room.names)) }),
            ),
          ]
        : []),
      ...named(CHANGES.creates, 'create'),
      ...named(CHANGES.deletes, 'delete'),
      ...named(CHANGES.replaces, 'replace'),
      ...named(CHANGES.others, 'update'),
      ...named(CHANGES.refused, 'refused'),
    ]),
  ];
}

export function uncheckedLines({ changes, idleHooks }: ManifestFacts, room: Room): Text[] {
  const limit = atMost(MAX_LINES, room.items);
  const whole = changes.filter(({ notChecked }) => notChecked === 'all');
  // Each release changes the labels of all its objects, and the lines would say nothing else.
  const fieldsOf = ({ notChecked }: Change): string[] =>
    notChecked === 'all' ? [] : notChecked.filter((field) => !field.startsWith('metadata.labels'));
  const partly = changes.filter((change) => fieldsOf(change).length > 0);
  return [
    ...partly
      .slice(0, limit)
      .map((change) =>
        say(SYNC.object, { object: objectPhrase(change.object), fields: fieldList(fieldsOf(change), room) }),
      ),
    ...(partly.length > limit ? [omitting(say(FOLDING.items, { count: partly.length - limit }))] : []),
    ...(whole.length > 0 ? [say(SYNC.wholeObjects, { objects: objectsOf(whole, room) })] : []),
    ...(idleHooks.length > 0 ? [say(SYNC.idleHooks, { objects: someNames(idleHooks) })] : []),
  ];
}
