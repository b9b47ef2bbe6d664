// The controls of the Pod Security Standards: k8s.io/pod-security-admission/policy.
import type { Raw } from './pod-spec.js';

/** From the strictest. A namespace that enforces a level refuses a pod that needs a later one. */
export const SECURITY_LEVELS = ['restricted', 'baseline', 'privileged'];

const BASELINE_CAPABILITIES = new Set(
  'AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT'.split(
    ' ',
  ),
);
const RESTRICTED_VOLUMES =
  'projected configMap secret emptyDir persistentVolumeClaim downwardAPI csi ephemeral image'.split(' ');

/** Each sysctl that the baseline allows, and the minor version since which it does: check_sysctls.go. */
const SAFE_SYSCTLS = new Map([
  ['kernel.shm_rmid_forced', 0],
  ['net.ipv4.ip_local_port_range', 0],
  ['net.ipv4.ip_unprivileged_port_start', 0],
  ['net.ipv4.ping_group_range', 0],
  ['net.ipv4.tcp_syncookies', 0],
  ['net.ipv4.ip_local_reserved_ports', 27],
  ['net.ipv4.tcp_fin_timeout', 29],
  ['net.ipv4.tcp_keepalive_intvl', 29],
  ['net.ipv4.tcp_keepalive_probes', 29],
  ['net.ipv4.tcp_keepalive_time', 29],
  ['net.ipv4.tcp_rmem', 32],
  ['net.ipv4.tcp_wmem', 32],
]);

export const securitySince = ({ securityContext }: Raw): number | undefined =>
  securityContext?.sysctls?.reduce((since: number, { name }: Raw) => Math.max(since, SAFE_SYSCTLS.get(name) ?? 0), 0);

/** The minor version since which the baseline refuses `reachesHost`: check_hostProbesAndhostLifecycle.go. */
export const HOST_PROBES_REFUSED_SINCE = 34;

const namesHost = (handler: Raw): boolean => Boolean(handler?.httpGet?.host || handler?.tcpSocket?.host);

export const reachesHost = ({ livenessProbe, readinessProbe, startupProbe, lifecycle }: Raw): boolean =>
  [livenessProbe, readinessProbe, startupProbe, lifecycle?.postStart, lifecycle?.preStop].some(namesHost);

/** The form that came before `appArmorProfile`: check_appArmorProfile.go. */
function isUnconfinedByAnnotation(annotations: Raw): boolean {
  for (const key in annotations) {
    const isProfile = key.startsWith('container.apparmor.security.beta.kubernetes.io/');
    if (isProfile && !/^(runtime\/default|localhost\/.*)?$/.test(annotations[key])) return true;
  }
  return false;
}

const BASELINE_SELINUX_TYPE = /^(container(_init|_kvm|_engine)?_t)?$/;

const isUnconfined = (context: Raw): boolean =>
  context?.seccompProfile?.type === 'Unconfined' ||
  context?.appArmorProfile?.type === 'Unconfined' ||
  context?.windowsOptions?.hostProcess ||
  context?.sysctls?.some(({ name }: Raw) => !SAFE_SYSCTLS.has(name)) ||
  (context?.seLinuxOptions && isUnconfinedBySELinux(context.seLinuxOptions));

const isUnconfinedBySELinux = ({ user, role, type }: Raw): boolean =>
  user || role || !BASELINE_SELINUX_TYPE.test(type ?? '');

function needsPrivileged(spec: Raw, containers: Raw[]): boolean {
  const isPrivileged = ({ securityContext: context, ports }: Raw): boolean =>
    context?.privileged ||
    context?.procMount === 'Unmasked' ||
    isUnconfined(context) ||
    context?.capabilities?.add?.some((name: string) => !BASELINE_CAPABILITIES.has(name)) ||
    ports?.some((port: Raw) => port.hostPort);
  const usesHost =
    spec.hostNetwork || spec.hostPID || spec.hostIPC || spec.volumes?.some((volume: Raw) => volume.hostPath);
  return usesHost || isUnconfined(spec.securityContext) || containers.some(isPrivileged);
}

function isRestricted(spec: Raw, containers: Raw[]): boolean {
  const pod = spec.securityContext;
  const isConfined = (context: Raw): boolean =>
    context?.allowPrivilegeEscalation === false &&
    Boolean(context.seccompProfile ?? pod?.seccompProfile) &&
    context.capabilities?.drop?.includes('ALL') &&
    (context.capabilities.add ?? []).every((name: string) => name === 'NET_BIND_SERVICE');
  const conforms = ({ securityContext: context }: Raw): boolean =>
    (context?.runAsNonRoot ?? pod?.runAsNonRoot) &&
    context?.runAsUser !== 0 &&
    (spec.os?.name === 'windows' || isConfined(context));
  // What the pod sets counts even where each container overrides it: check_runAsUser.go, check_runAsNonRoot.go.
  return (
    pod?.runAsUser !== 0 &&
    pod?.runAsNonRoot !== false &&
    containers.every(conforms) &&
    (spec.volumes ?? []).every((volume: Raw) => RESTRICTED_VOLUMES.some((type) => type in volume))
  );
}

/** The position in `SECURITY_LEVELS` of the strictest level that admits the pod. */
export function securityLevelOf(spec: Raw, containers: Raw[], annotations: Raw): number {
  if (needsPrivileged(spec, containers) || isUnconfinedByAnnotation(annotations)) return 2;
  return isRestricted(spec, containers) ? 0 : 1;
}
