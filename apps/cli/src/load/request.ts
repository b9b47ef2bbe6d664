import { type Request, requestSchema } from '@planproof/contract';
import { readDocument, validate } from '@planproof/input';
import type { RequestedGoal } from '@planproof/kernel';
import type { Io } from '../frame/io.js';
import { refuseOtherKind, wholeFileError } from './file-kinds.js';

export const loadRequest = async (path: string, io: Io): Promise<Request> =>
  validate(requestSchema, await refuseOtherKind(await readDocument(path, io), 'a request'));

export async function loadRequestedGoal(path: string, io: Io): Promise<RequestedGoal> {
  const { goal, mayAlso } = await loadRequest(path, io);
  if (goal) return { goal, mayAlso };
  const fix = 'Add the `goal` that the plan must have.';
  throw wholeFileError(path, 'this request has no goal to compare the plan with', fix);
}
