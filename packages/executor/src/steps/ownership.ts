// A patch makes its sender the manager of the field, and the next server-side apply of another value, as Helm 4
// makes it, then fails with a conflict (k8s.io/apimachinery/pkg/util/managedfields). So the executor gives it back.
import { containerOf, RESTARTED_AT, type Target } from '../fields.js';

/** The API server takes it from the user agent. */
const MANAGER = 'planproof';

type Entry = NonNullable<Target['metadata']['managedFields']>[number];
type FieldSet = { [key: string]: FieldSet };
export type Owner = Pick<Entry, 'manager' | 'operation' | 'apiVersion' | 'subresource'>;

function pathOf(target: Target, field: string): string[] {
  const name = containerOf(field);
  if (field === 'restartedAt') return ['f:spec', 'f:template', 'f:metadata', 'f:annotations', `f:${RESTARTED_AT}`];
  if (!name) return ['f:spec', `f:${field}`];
  return ['f:spec', 'f:template', 'f:spec', `f:${listOf(target, field)}`, `k:${JSON.stringify({ name })}`, 'f:image'];
}

export function listOf(target: Target, field: string): 'containers' | 'initContainers' {
  const initContainers = target.kind === 'Node' ? [] : target.spec?.template.spec?.initContainers;
  return initContainers?.some(({ name }) => name === containerOf(field)) ? 'initContainers' : 'containers';
}

const holds = (set: FieldSet | undefined, [key, ...rest]: string[]): boolean =>
  !!set && (key === undefined || holds(set[key], rest));

const including = (set: FieldSet | undefined, [key, ...rest]: string[]): FieldSet =>
  key === undefined ? (set ?? {}) : { ...set, [key]: including(set?.[key], rest) };

const isEntryOf = (entry: Entry, { manager, operation, subresource }: Owner): boolean =>
  entry.manager === manager && entry.operation === operation && entry.subresource === subresource;

const ownersOf = (target: Target, field: string): Owner[] =>
  (target.metadata.managedFields ?? [])
    .filter(({ manager, fieldsV1 }) => manager !== MANAGER && holds(fieldsV1 as FieldSet, pathOf(target, field)))
    .map(
      ({ manager, operation, apiVersion, subresource }) => ({ manager, operation, apiVersion, subresource }) as Owner,
    );

/** Nothing for a cordon, or a restart's time that nobody manages: no apply sets those, and kubectl keeps them too. */
export function ownersToRestore(target: Target, field: string): Owner[] | undefined {
  if (target.kind === 'Node') return undefined;
  const owners = ownersOf(target, field);
  return field === 'restartedAt' && owners.length === 0 ? undefined : owners;
}

/** The object's `managedFields` with the field back at its owners, or undefined if the executor does not manage it. */
export function givenBack(target: Target, field: string, owners: Owner[]): Entry[] | undefined {
  const path = pathOf(target, field);
  const all = target.metadata.managedFields ?? [];
  if (!all.some(({ manager, fieldsV1 }) => manager === MANAGER && holds(fieldsV1 as FieldSet, path))) return undefined;
  const others = all.filter(({ manager }) => manager !== MANAGER);
  // An entry that loses its last field is dropped.
  const dropped = owners.filter((owner) => !others.some((entry) => isEntryOf(entry, owner)));
  const entries = [...others, ...dropped.map((owner): Entry => ({ ...owner, fieldsType: 'FieldsV1' }))].map((entry) =>
    owners.some((owner) => isEntryOf(entry, owner))
      ? { ...entry, fieldsV1: including(entry.fieldsV1 as FieldSet, path) }
      : entry,
  );
  // The API server ignores an empty list.
  return entries.length > 0 ? entries : undefined;
}
