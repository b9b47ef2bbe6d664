export const EVIDENCE_PROBLEMS = [
  'record-changed',
  'record-out-of-place',
  'file-missing',
  'file-added',
  'log-cut', // the tail is gone, or an older copy was put back
  'log-deleted',
  'log-foreign',
  'head-changed',
  'wrong-key',
  'state-is-link',
  'newer-format',
] as const;
export type EvidenceProblem = (typeof EVIDENCE_PROBLEMS)[number];

export interface EvidencePlace {
  file: string;
  line?: number | undefined;
  /** The number of the first record that cannot be trusted. */
  record?: number | undefined;
}

/** The evidence cannot be trusted. */
export class EvidenceError extends Error {
  override readonly name = 'EvidenceError';

  constructor(
    readonly code: EvidenceProblem,
    readonly place: EvidencePlace,
    cause: string,
  ) {
    const line = place.line === undefined ? '' : `:${place.line}`;
    const record = place.record === undefined ? '' : `record ${place.record}: `;
    super(`${place.file}${line}: ${record}${cause}`);
  }
}

/** The machine's set-up keeps the log from working: a bad key, a missing program, a full disk. Nothing was tampered with. */
export class SetupError extends Error {
  override readonly name = 'SetupError';
}

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** A read-only mount, a permission, or macOS's sandbox. A SetupError has the system's error as its cause. */
export const isReadOnly = (error: unknown): boolean =>
  ['EROFS', 'EACCES', 'EPERM'].includes(errorCode(error instanceof SetupError ? error.cause : error) ?? '');

export const readOnlyHome = (home: string, cause?: unknown): SetupError =>
  new SetupError(
    `a new log needs its key and its signed head in ${home}, which is read-only here. Run this command once outside the sandbox, or set PLANPROOF_HOME to a folder that you may write to`,
    { cause },
  );

export const readOnlyWorkspace = (workspace: string, cause?: unknown): SetupError =>
  new SetupError(
    `cannot write evidence: ${workspace} is read-only here. In an agent's sandbox, use planproof's MCP tools, or start the session in that folder`,
    { cause },
  );
