// Values are strings. These marks stand in them for text that only a run would show. No script can hold them.

export const OPAQUE = '\0';
export const isOpaque = (text: string): boolean => text.includes(OPAQUE);

/**
 * An opaque value that the script did not compose: a number, or what the operator gives it. Any other could be
 * `a[$(COMMAND)]`, which bash runs wherever it evaluates arithmetic or a subscript.
 */
export const GIVEN = `${OPAQUE}\u0001`;
/** An exit status that is 0 unless a kubectl command has failed. */
export const STATUS = `${GIVEN}\u0002`;
/** Opaque text with no line break: the later columns of a table. */
export const COLUMNS = `${OPAQUE}\u0003`;

export const MARKS = /[\0\cA\cB\cC]+/g;

const withoutGiven = (text: string): string => text.replaceAll(STATUS, '').replaceAll(GIVEN, '');
export const isComposed = (text: string): boolean => isOpaque(withoutGiven(text));
export const isNumeric = (text: string): boolean => /^-?\d*$/.test(withoutGiven(text));

/** What is known of a value that is one of these two. */
export function either(one: string, other: string): string {
  if (one === other) return one;
  return isNumeric(one) && isNumeric(other) ? GIVEN : OPAQUE;
}
