import { InputError } from '@planproof/input';
import { type Sha256, type Snapshot, storedSnapshotSchema } from '@planproof/kernel';
import { compile } from 'zod';

export function storedSnapshot(value: unknown, file: string, sha256: Sha256): Snapshot {
  const { data, error } = compile(storedSnapshotSchema(sha256)).safeParse(value);
  if (data) return data;
  const [{ path = [], message = '' } = {}] = error.issues;
  const fix = 'Make it again with `planproof snapshot`.';
  throw new InputError({ file, line: 1, cause: `this snapshot is damaged at ${path.join('.')}: ${message}`, fix });
}
