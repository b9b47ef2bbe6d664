/** Stands in a value for text that comes from outside the script. No shell word can hold this character. */
export const OPAQUE = '\0';
export const isOpaque = (text: string): boolean => text.includes(OPAQUE);

/**
 * An opaque value that the script did not compose: a number, or what the operator gives it. Any other could be
 * `a[$(COMMAND)]`, which bash runs wherever it evaluates arithmetic or a subscript.
 */
export const GIVEN = `${OPAQUE}\u0001`;
export const isComposed = (text: string): boolean => isOpaque(text.replaceAll(GIVEN, ''));
export const isNumeric = (text: string): boolean => /^[-\d]*$/.test(text.replaceAll(GIVEN, ''));
