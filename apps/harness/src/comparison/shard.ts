// The entry point of each process that `inShards` starts.
import { compareLarge } from './large.js';
import { tallyCases } from './tally.js';

const JOBS = {
  small: tallyCases,
  large: (from: number, count: number) => Array.from({ length: count }, (_, index) => compareLarge(from + index)),
};
export type Jobs = typeof JOBS;

const [job, ...numbers] = process.argv.slice(2);
const [from = 0, count = 0, maxStates] = numbers.map(Number);
console.log(JSON.stringify(JOBS[job as keyof Jobs](from, count, maxStates)));
