import { type Document, fileLabel, InputError } from '@planproof/input';

const PLACE_OF = {
  'a change plan': 'A change plan is the argument of check, repair, approve and apply.',
  'a policy': 'Give a policy with --policy.',
  'a cluster dump': 'Give a dump or a snapshot with --cluster.',
  'a task plan':
    'A task plan is for `planproof audit`. A change plan starts with apiVersion: planproof/v1 and kind: Plan.',
  'a request': 'Give a request with --request.',
  'a goal': 'Give a goal with --goal.',
};
type FileKind = keyof typeof PLACE_OF;

export function kindOfFile(value: unknown): FileKind | undefined {
  const { kind, task, steps } = (value ?? {}) as Record<string, unknown>;
  if (kind === 'Plan') return 'a change plan';
  if (kind === 'Policy') return 'a policy';
  if (kind === 'Snapshot' || kind === 'List') return 'a cluster dump';
  if (kind === undefined && task !== undefined) return steps === undefined ? 'a request' : 'a task plan';
  return undefined;
}

/** A fault of the file as a whole. It names line 1, so that an editor or a CI annotation has a place to show it. */
export const wholeFileError = (path: string, cause: string, fix: string): InputError =>
  new InputError({ file: fileLabel(path), line: 1, cause, fix });

/** Says in one line that a file is of another kind, where its schema would list each key. */
export async function refuseOtherKind(document: Document, wanted: FileKind): Promise<Document> {
  const found = kindOfFile(document.value);
  if (found === undefined || found === wanted) return document;
  const cause = `this is ${found}, but ${wanted} belongs here`;
  throw wholeFileError(document.file, cause, PLACE_OF[found]);
}
