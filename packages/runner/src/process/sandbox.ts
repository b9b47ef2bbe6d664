import { existsSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** bubblewrap writes its status to this descriptor. It names an exit code only if the command really started. */
const STATUS_DESCRIPTOR = 3;

export const didStartInSandbox = (status: string): boolean => status.includes('"exit-code"');

interface Places {
  workspace: string;
  /** A copy has links to the packages that are installed here. */
  copyOf: string | undefined;
  /** The folder that test runners report to. */
  reports: string;
  cwd: string;
  hide: string[];
}

/**
 * A command line for bwrap(1). Only the workspace and a private /tmp can be written. Other processes, whose
 * environment may hold the key, are out of sight, and so are the sockets in /run that could start one outside.
 */
export function sandboxed(argv: string[], { workspace, copyOf, reports, cwd, hide }: Places): [string, ...string[]] {
  const readOnly = ['/run/systemd/resolve', join(workspace, '.planproof'), join(workspace, '.git')];
  const hidden = hide.filter(existsSync).map((path) => realpathSync(path));
  return [
    'bwrap',
    ...['--die-with-parent', '--unshare-pid', '--unshare-ipc', '--cap-drop', 'ALL'],
    ...['--json-status-fd', String(STATUS_DESCRIPTOR)],
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc', '--tmpfs', '/tmp', '--tmpfs', '/run'],
    ...(copyOf ? ['--ro-bind', copyOf, copyOf] : []),
    ...['--bind', workspace, workspace, '--bind', reports, reports],
    ...readOnly.flatMap((path) => ['--ro-bind-try', path, path]),
    ...hidden.flatMap((path) => (statSync(path).isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path])),
    ...['--setenv', 'TMPDIR', '/tmp', '--setenv', 'XDG_CACHE_HOME', '/tmp/cache', '--chdir', cwd, '--'],
    ...argv,
  ];
}
