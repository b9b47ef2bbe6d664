import { exampleText, verdictOn } from '../examples/example.js';
import { RULE_EXAMPLES } from '../examples/rules.js';
import { markdownTable } from '../publish.js';

export function render(): string {
  const rows = Object.entries(RULE_EXAMPLES).map(([rule, { given, parts, refused, proved }]) => {
    const [failure, ...others] = verdictOn(parts, refused).failures;
    if (failure?.rule !== rule || others.length > 0)
      throw new Error(`the example of ${rule} must break that rule alone`);
    if (verdictOn(parts, proved).result !== 'Proved') throw new Error(`the mended example of ${rule} is not Proved`);
    const found = `\`${failure.reason}\`${failure.step ? ` at step ${failure.step}` : ''}`;
    return [`\`${rule}\``, given, exampleText(refused), found, exampleText(proved)];
  });
  return markdownTable(['Rule', 'What differs', 'Refuted', 'Reason', 'Proved'], rows);
}
