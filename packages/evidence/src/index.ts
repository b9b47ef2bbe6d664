export { canonicalJson } from './canonical.js';
export { sha256 } from './envelope.js';
export {
  EvidenceError,
  type EvidencePlace,
  type EvidenceProblem,
  readOnlyHome,
  readOnlyWorkspace,
  SetupError,
} from './errors.js';
export { existsUnlinked, makeStateDirectory, STATE_DIRECTORY } from './files.js';
export { isWritable, makeFolders } from './folders.js';
export { type Environment, ensureKey, homeOf, keyFileOf, readKey } from './key.js';
export { EvidenceLog, type LogOptions, type LogView, RESTARTED, type Verified } from './log.js';
export type { Entry, EvidenceRecord } from './record.js';
export { sshSign, sshVerify } from './ssh.js';
export { findWorkspace, hasUnsignedRecords } from './workspace.js';
