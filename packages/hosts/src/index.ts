export { DIALECTS, type Dialect, dialectFor, type HookHost, type HookReply, SILENT } from './dialects.js';
export { guardCommand, type Refusal } from './guard/guard.js';
export { type HookPayload, readPayload } from './payload.js';
export { connect, disconnect, type FileEdit } from './settings/edits.js';
export { HOSTS, type Host, LAUNCHER, type Scope, skillFolder } from './settings/places.js';
