// client-go, plugin/pkg/client/auth/exec/exec.go
import { isatty } from 'node:tty';
import { execa } from 'execa';
import * as z from 'zod';
import { type Context, type ExecConfig, pemOf } from './kubeconfig.js';

const statusSchema = z
  .object({
    token: z.string().nullish(),
    clientCertificateData: z.string().nullish(),
    clientKeyData: z.string().nullish(),
    expirationTimestamp: z.string().nullish(),
  })
  .refine(({ token, clientCertificateData, clientKeyData }) => token || (clientCertificateData && clientKeyData));

export type ExecStatus = z.output<typeof statusSchema>;

function mayUseKeyboard({ command, interactiveMode }: ExecConfig): boolean {
  if (interactiveMode === 'Always' && !isatty(0)) {
    throw new Error(`${command} must ask you something, and standard input is not a terminal.`);
  }
  return interactiveMode !== 'Never' && isatty(0);
}

/** client-go, rest/exec.go */
function clusterInfo({ extensions, ...cluster }: Context['cluster']): object {
  const authority = pemOf(cluster['certificate-authority-data'], cluster['certificate-authority']);
  return {
    ...cluster,
    'certificate-authority': undefined,
    'certificate-authority-data': authority && Buffer.from(authority).toString('base64'),
    config: extensions?.find(({ name }) => name === 'client.authentication.k8s.io/exec')?.extension ?? null,
  };
}

function statusIn(output: string, command: string): ExecStatus {
  try {
    return statusSchema.parse(JSON.parse(output).status);
  } catch {
    // The parser's own message may quote a token.
    throw new Error(`${command} did not print an ExecCredential with a token, or with a certificate and its key.`);
  }
}

/** Runs a credential plugin. What it says to the person, such as the address of a login page, reaches standard error. */
export async function runExecPlugin(exec: ExecConfig, { cluster, env }: Context): Promise<ExecStatus> {
  const { command, apiVersion } = exec;
  if (!command) throw new Error('The `exec` of its user has no `command`.');
  const interactive = mayUseKeyboard(exec);
  const spec = { interactive, cluster: exec.provideClusterInfo ? clusterInfo(cluster) : undefined };
  const result = await execa(command, exec.args ?? [], {
    env: {
      ...env,
      ...Object.fromEntries((exec.env ?? []).map(({ name, value }) => [name, value ?? ''])),
      KUBERNETES_EXEC_INFO: JSON.stringify({ apiVersion, kind: 'ExecCredential', spec }),
    },
    stdin: interactive ? 'inherit' : 'ignore',
    // With no terminal, nobody may see standard error, so a failure repeats it.
    stderr: interactive ? 'inherit' : ['pipe', 'inherit'],
    reject: false,
  });
  if (result.code === 'ENOENT') throw new Error(`${command} is not installed.\n${exec.installHint ?? ''}`);
  if (result.failed) {
    const end = result.code ?? result.signal ?? `exit code ${result.exitCode}`;
    throw new Error(`${command} failed with ${end}.\n${result.stderr ?? ''}`);
  }
  return statusIn(result.stdout, command);
}
