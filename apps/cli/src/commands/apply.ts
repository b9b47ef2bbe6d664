import { applyPlan } from '../apply/apply.js';
import { loadChange } from '../apply/change.js';
import type { Io } from '../frame/io.js';
import type { Call } from '../table/index.js';

export async function run({ args: [path], options }: Call<'apply'>, io: Io): Promise<number> {
  return applyPlan(await loadChange(path, options, io), { ...options, planFile: path }, io);
}
