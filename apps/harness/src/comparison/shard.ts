// The entry point of each process that `inShards` starts.
import { tallyCases } from './tally.js';

const [from = 0, count = 0, maxStates] = process.argv.slice(2).map(Number);
console.log(JSON.stringify(tallyCases(from, count, maxStates)));
