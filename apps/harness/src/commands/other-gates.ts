import { writeTable } from '../publish.js';
import { otherGatesTable } from '../trials/other-gates.js';

export const usage =
  "other-gates    run the trial plans through the kernel, OPA and the lab's dry run, and write the table";

export async function run(): Promise<number> {
  writeTable('trial-other-gates', await otherGatesTable());
  return 0;
}
