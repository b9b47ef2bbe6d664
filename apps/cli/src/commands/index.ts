import type { Io } from '../frame/io.js';
import type { Call, CommandName } from '../table/index.js';

type Loader<Name extends CommandName> = () => Promise<{ run(call: Call<Name>, io: Io): number | Promise<number> }>;

/** The code of each row of the command table. Only that of the command which is called loads. */
export const LOADERS: { [Name in CommandName]: Loader<Name> } = {
  apply: () => import('./apply.js'),
  approve: () => import('./approve.js'),
  audit: () => import('./audit.js'),
  blocked: () => import('./blocked.js'),
  check: () => import('./check.js'),
  completion: () => import('./completion.js'),
  demo: () => import('./demo.js'),
  doctor: () => import('./doctor.js'),
  'evidence verify': () => import('./evidence-verify.js'),
  hook: () => import('./hook.js'),
  init: () => import('./init.js'),
  mcp: () => import('./mcp.js'),
  pddl: () => import('./pddl.js'),
  'policy init': () => import('./policy-init.js'),
  propose: () => import('./propose.js'),
  rbac: () => import('./rbac.js'),
  repair: () => import('./repair.js'),
  'request activate': () => import('./request-activate.js'),
  'request amend': () => import('./request-amend.js'),
  'request close': () => import('./request-close.js'),
  run: () => import('./run.js'),
  schema: () => import('./schema.js'),
  script: () => import('./script.js'),
  seal: () => import('./seal.js'),
  snapshot: () => import('./snapshot.js'),
  start: () => import('./start.js'),
  status: () => import('./status.js'),
  survey: () => import('./survey.js'),
  upgrade: () => import('./upgrade.js'),
};
