// A module of its own, so that the hook before each command loads the log's code only when it has work for it.
import { type Environment, EvidenceLog } from '@planproof/evidence';

export const signHead = (workspace: string, env: Environment): void => new EvidenceLog(workspace, { env }).signHead();
