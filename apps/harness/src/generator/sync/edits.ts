import type { Json, Part } from '@planproof/testkit';
import { objectOf } from '../../oracle/forms.js';

/** One write of a sync, to an object such as `deployment/shop/web`. In `set`, null takes an option away. */
export type Edit = { create: Part } | { delete: string } | { edit: string; set: Json };

export const partsAfter = (parts: Part[], edits: Edit[]): Part[] => edits.reduce(edited, parts);

function edited(parts: Part[], edit: Edit): Part[] {
  if ('create' in edit) return [...parts, edit.create];
  const index = parts.findIndex((part) => objectOf(part) === targetOf(edit));
  if (index < 0) throw new Error(`no ${targetOf(edit)}`);
  if ('delete' in edit) return parts.toSpliced(index, 1);
  const options = Object.entries({ ...parts[index], ...edit.set }).filter(([, value]) => value !== null);
  return parts.with(index, Object.fromEntries(options) as unknown as Part);
}

export const targetOf = (edit: Edit): string =>
  'create' in edit ? objectOf(edit.create) : 'delete' in edit ? edit.delete : edit.edit;
