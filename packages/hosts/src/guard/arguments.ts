import { type Arguments, flagValue } from '@planproof/input/kubectl';

export const asksForHelp = (parsed: Arguments): boolean => flagValue(parsed, 'help') === 'true';

export const isDryRun = (parsed: Arguments): boolean =>
  ['true', 'client', 'server'].includes(flagValue(parsed, 'dry-run') ?? '');

/**
 * A kubectl plugin is the same command by its file name and through kubectl (kubectl, pkg/cmd/cmd.go:
 * HandlePluginCommand). planproof is such a plugin too.
 */
export function asKubectlCall(program: string, args: string[]): { program: string; args: string[] } {
  const plugin = /^(?:kubectl|oc)((?:-[a-z]\w*)+)$/.exec(program)?.[1];
  if (plugin !== undefined) {
    const verbs = plugin
      .split('-')
      .slice(1)
      .map((word) => word.replaceAll('_', '-'));
    return asKubectlCall('kubectl', [...verbs, ...args]);
  }
  const isPlanproof = ['kubectl', 'k', 'oc'].includes(program) && args[0] === 'planproof';
  return isPlanproof ? { program: 'planproof', args: args.slice(1) } : { program, args };
}

/** A program's name, without its folder, version or extension. */
export const programOf = (word: string): string =>
  word
    .slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1)
    .toLowerCase()
    .replace(/^microk8s\./, '')
    .replace(/(?<=^kubectl)[-_.]?v?\d[\d.]*$/, '')
    .replace(/(\.(exe|cmd|[cm]?js)|@[\w.^~-]+)$/, '');
