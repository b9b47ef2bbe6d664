// An entry of its own, for hooks, which must start fast: it loads no process library.
export { fingerprint, stateOf } from './workspace/fingerprint.js';
