// The reader is many small functions. V8 takes longer to inline them than that saves, unless the cluster is very large.
import type { Io } from '../frame/io.js';

/** Below this, V8 optimises little, and to load `node:v8` would cost more than it gains. */
const FEWEST_OBJECTS = 1000;

/** Runs `read`, which calls `count` for each object. The setting is put back, since cached code is valid under one only. */
export async function withoutInlining<Result>(io: Io, read: (count: () => void) => Promise<Result>): Promise<Result> {
  const set = (flag: string): void => process.getBuiltinModule('node:v8').setFlagsFromString(flag);
  let objects = 0;
  try {
    return await read(() => {
      if (io.ownsProcess && ++objects === FEWEST_OBJECTS) set('--no-turbo-inlining');
    });
  } finally {
    if (objects >= FEWEST_OBJECTS) set('--turbo-inlining');
  }
}
