/** The objects of a cluster before and after a sync. One that the sync writes has two forms, of which one is in force. */
import { isDeepStrictEqual } from 'node:util';
import { type Part, qualified } from '@planproof/testkit';

/** An object that a sync makes, changes or deletes. */
export interface Write {
  bit: number;
  /** Such as `deployment/shop/web`. */
  object: string;
  before: Part | undefined;
  after: Part | undefined;
}

export interface Form<P extends Part = Part> {
  part: P;
  write: Write | undefined;
}

export const objectOf = ({ kind, name }: Part): string => `${kind.toLowerCase()}/${qualified(name)}`;

export function writesOf(before: Part[], after: Part[]): Write[] {
  const named = (parts: Part[], object: string): Part | undefined => parts.find((part) => objectOf(part) === object);
  return [...new Set([...before, ...after].map(objectOf))]
    .map((object) => ({ object, before: named(before, object), after: named(after, object) }))
    .filter((write) => !isDeepStrictEqual(write.before, write.after))
    .map((write, index) => ({ ...write, bit: 1 << index }));
}

export const formsOf = (before: Part[], writes: Write[]): Form[] => [
  ...before.map((part) => ({ part, write: writes.find((write) => write.before === part) })),
  ...writes.flatMap((write) => (write.after ? [{ part: write.after, write }] : [])),
];

export const ofKind = <Kind extends Part['kind']>(forms: Form[], kind: Kind): Form<Extract<Part, { kind: Kind }>>[] =>
  forms.filter((form): form is Form<Extract<Part, { kind: Kind }>> => form.part.kind === kind);

/** The writes that have landed, as bits. */
export interface Written {
  written: number;
}

export const hasLanded = ({ written }: Written, write: Write | undefined): boolean =>
  !!write && !!(written & write.bit);

export const isInForce = (moment: Written, { part, write }: Form): boolean =>
  !write || hasLanded(moment, write) === (part === write.after);
