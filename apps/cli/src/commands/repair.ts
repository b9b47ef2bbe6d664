import type { Io } from '../frame/io.js';
import { printPlanned } from '../propose/plan-output.js';
import { repairPlan } from '../propose/planning.js';
import type { Call } from '../table/index.js';

export async function run({ args: [path], options }: Call<'repair'>, io: Io): Promise<number> {
  const acceptDataLoss = options['accept-data-loss'];
  return printPlanned(await repairPlan(path, { ...options, acceptDataLoss }, io), options, io);
}
