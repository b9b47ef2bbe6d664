import { type Arguments, type FlagSyntax, readArguments, verbPositions, words } from '@planproof/input/kubectl';

// helm/helm: pkg/cli/environment.go, and pkg/cmd/{flags,install,upgrade}.go
const GLOBAL_SWITCHES = words('--debug --kube-insecure-skip-tls-verify --help -h');
const FLAGS: FlagSyntax = {
  takesValue: words(`namespace kube-context kubeconfig kube-apiserver kube-token kube-as-user kube-as-group kube-ca-file
    kube-tls-server-name registry-config repository-cache repository-config content-cache burst-limit qps color colour
    values set set-string set-file set-json set-literal version keyring repo username password cert-file key-file ca-file
    description timeout history-max labels name-template output post-renderer post-renderer-args server-side cascade
    filter`),
  shorthands: { n: 'namespace', f: 'values', h: 'help', i: 'install', l: 'labels', o: 'output', g: 'generate-name' },
};

export interface HelmArguments extends Arguments {
  /** Empty if there is none. */
  verb: string;
}

export function readHelmArguments(args: readonly string[]): HelmArguments {
  const [at = -1] = verbPositions(args, GLOBAL_SWITCHES);
  const others = args.filter((_, index) => index !== at);
  // This plugin passes its arguments on to helm.
  return args[at] === 'secrets' ? readHelmArguments(others) : { verb: args[at] ?? '', ...readArguments(others, FLAGS) };
}
