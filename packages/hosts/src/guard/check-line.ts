// The `planproof check` line that judges the very manifests which a refused command would send.
import { type Arguments, type Flag, flagValue, readKubectlArguments, words } from '@planproof/input/kubectl';
import type { Call } from './calls.js';
import { readHelmArguments } from './helm.js';

/** The flags of `helm upgrade` that `helm template` needs to render the same. */
const RENDERING_FLAGS = words(`values set set-string set-file set-json set-literal version devel repo post-renderer
  post-renderer-args dependency-update no-hooks plain-http ca-file cert-file key-file insecure-skip-tls-verify`);

/** Writes arguments back as shell words. One with an expansion keeps the form in which it was typed. */
class Speller {
  constructor(private readonly typed: ReadonlyMap<string, string>) {}

  word(text: string): string {
    return this.typed.get(text) ?? (/^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
  }

  flag({ name, value }: Flag): string {
    return value === 'true' ? `--${name}` : `--${name} ${this.word(value)}`;
  }

  /** The flag under another name, or nothing if it was not given. */
  renamed(parsed: Arguments, name: string, as: string): string[] {
    const value = flagValue(parsed, name);
    return value === undefined ? [] : [as, this.word(value)];
  }
}

function forKubectl({ args, upstream }: Call, spell: Speller): string[] | undefined {
  const parsed = readKubectlArguments(args);
  const files = parsed.flags.filter(({ name }) => name === 'filename');
  const [{ value: file = '' } = {}] = files;
  const kustomization = flagValue(parsed, 'kustomize');
  if (!['apply', 'create', 'replace'].includes(parsed.verb) || flagValue(parsed, 'prune')) return undefined;
  const where = [...spell.renamed(parsed, 'namespace', '-n'), ...spell.renamed(parsed, 'context', '--context')];
  const check = (path: string): string[] => ['planproof check', path, ...where];
  if (kustomization) return ['kubectl kustomize', spell.word(kustomization), '|', ...check('-')];
  if (!file) return undefined;
  const source = upstream ? [upstream, '|'] : [];
  const choosing = parsed.flags.filter(({ name }) => ['filename', 'recursive', 'selector'].includes(name));
  if (choosing.length === 1 && !/^https?:|,/.test(file))
    return [...(file === '-' ? source : []), ...check(spell.word(file))];
  // Only kubectl knows which objects these flags choose.
  const list = ['kubectl create --dry-run=client -o yaml', ...choosing.map((flag) => spell.flag(flag)), ...where];
  return [...source, ...list, '|', ...check('-')];
}

function forHelm({ args, upstream }: Call, spell: Speller): string[] | undefined {
  const parsed = readHelmArguments(args);
  const [release, chart] = parsed.operands.map((operand) => spell.word(operand));
  if (!release || !chart || !['install', 'upgrade'].includes(parsed.verb)) return undefined;
  const namespace = spell.renamed(parsed, 'namespace', '-n');
  const context = spell.renamed(parsed, 'kube-context', '--kube-context');
  const live = (what: string): string => `<(${['helm get', what, release, ...namespace, ...context].join(' ')})`;
  const keepsValues = ['reuse-values', 'reset-then-reuse-values'].some((name) => flagValue(parsed, name) === 'true');
  const isUpgrade = parsed.verb === 'upgrade';
  return [
    ...(upstream ? [upstream, '|'] : []),
    ...['helm template', release, chart, ...namespace],
    ...(isUpgrade ? ['--is-upgrade'] : []),
    // Only so does a chart see the cluster's API versions and objects, as it does in the real run.
    ...['--dry-run=server', ...context],
    ...(keepsValues ? ['-f', live('values -o yaml')] : []),
    ...parsed.flags.filter(({ name }) => RENDERING_FLAGS.has(name)).map((flag) => spell.flag(flag)),
    '| planproof check -',
    ...(isUpgrade ? ['--base', live('manifest')] : []),
    ...namespace,
    ...spell.renamed(parsed, 'kube-context', '--context'),
  ];
}

/** Undefined for a command that sends no manifests. */
export function checkLineOf(call: Call, typed: ReadonlyMap<string, string>): string | undefined {
  return (call.program.startsWith('helm') ? forHelm : forKubectl)(call, new Speller(typed))?.join(' ');
}
