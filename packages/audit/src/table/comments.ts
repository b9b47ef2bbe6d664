const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const stringOr = (long: string, comment: string): RegExp =>
  new RegExp(String.raw`(${long}|${QUOTED})|(?:^|\s+)(?:${comment})|\s+(?=\n)`, 'g');

/** A comment that opens with one of these marks speaks to a compiler, and so is code. */
const SYNTAX: [files: RegExp, stringOrComment: RegExp][] = [
  [
    /\.(?:[cm]?[jt]s|go|rs)$/,
    stringOr(
      String.raw`\x60(?:[^\x60\\]|\\[\s\S])*\x60`,
      String.raw`\/\/(?![/!]|go:| ?@).*|\/\*(?![^/]*@)[\s\S]*?\*\/`,
    ),
  ],
  [/\.py$/, stringOr(String.raw`"""[\s\S]*?"""|'''[\s\S]*?'''`, '#(?!!| ?type:).*')],
];

/** Whether two versions of a source file differ in nothing but comments and blank lines. */
export function differInCommentsOnly(path: string, before: string, after: string): boolean {
  const pattern = SYNTAX.find(([files]) => files.test(path))?.[1];
  return pattern !== undefined && before.replace(pattern, '$1').trim() === after.replace(pattern, '$1').trim();
}
