import type { Entry } from './entries.js';

/** Edits a settings file as text, so that the user's comments and layout stay. */
export interface SettingsFormat {
  /** A file with no settings. */
  empty: string;
  has(text: string, file: string, path: string[]): boolean;
  /** The entry as it stands in the file, if an install of ours put it there. */
  installed(text: string, file: string, entry: Entry): Record<string, unknown> | undefined;
  /** Leaves an entry that is there already, whoever wrote it. */
  add(text: string, file: string, entry: Entry): string;
  /** Also removes each container that is left empty, if we `made` it. */
  remove(text: string, file: string, entry: Entry, made: (path: string[]) => boolean): string;
}
