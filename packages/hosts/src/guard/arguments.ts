import { type Arguments, flagValue } from '@planproof/input/kubectl';

export const asksForHelp = (parsed: Arguments): boolean => flagValue(parsed, 'help') === 'true';

export const isDryRun = (parsed: Arguments): boolean =>
  ['true', 'client', 'server'].includes(flagValue(parsed, 'dry-run') ?? '');

/** A program's name, without its folder, version or extension. */
export const programOf = (word: string): string =>
  word
    .slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1)
    .toLowerCase()
    .replace(/^microk8s\./, '')
    .replace(/(?<=^kubectl)[-_.]?v?\d[\d.]*$/, '')
    .replace(/(\.(exe|cmd|[cm]?js)|@[\w.^~-]+)$/, '');
