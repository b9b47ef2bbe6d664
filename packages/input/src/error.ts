export interface Place {
  file?: string | undefined;
  /** Counts from 1. */
  line?: number | undefined;
}

export interface Problem extends Place {
  /** What is wrong. */
  cause: string;
  /** What to do about it. */
  fix?: string | undefined;
}

/** Spells out control and direction characters, so that text from a file cannot steer a terminal. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

/** JSON of the same value, with those characters escaped. JSON.stringify escapes only the ones below U+0020. */
export const printableJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(/[\x7f-\x9f\p{Cf}\p{Zl}\p{Zp}]/gu, (character) =>
    character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );

export function describeProblem({ file, line, cause, fix }: Problem): string {
  const place = file === undefined ? '' : line === undefined ? `${file}: ` : `${file}:${line}: `;
  return [place + cause, ...(fix?.split('\n') ?? [])].map(printable).join('\n  ');
}

/** A file or a call that cannot be used. The command line exits with 64. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly problems: [Problem, ...Problem[]];

  constructor(...problems: [Problem, ...Problem[]]) {
    super(problems.map(describeProblem).join('\n'));
    this.problems = problems;
  }
}
