// The entry point of each process that `inShards` starts.
import { compareLarge } from './large.js';
import { tallyCases } from './tally.js';

const JOBS = {
  small: tallyCases,
  large: (from: number, count: number) => Array.from({ length: count }, (_, index) => compareLarge(from + index)),
};
export type Jobs = typeof JOBS;

const [job, from, count] = process.argv.slice(2);
console.log(JSON.stringify(JOBS[job as keyof Jobs](Number(from), Number(count))));
