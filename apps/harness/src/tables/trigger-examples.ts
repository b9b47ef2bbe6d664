import { verdictOn } from '../examples/example.js';
import { TRIGGER_EXAMPLES } from '../examples/triggers.js';
import { markdownTable } from '../publish.js';

export function render(): string {
  const rows = Object.entries(TRIGGER_EXAMPLES).map(([trigger, { cause, parts, settledBy, ...example }]) => {
    const { result, unknowns } = verdictOn(parts, example);
    if (result !== 'Unknown' || unknowns.some((unknown) => unknown.trigger !== trigger))
      throw new Error(`the example of ${trigger} must be Unknown for that cause alone`);
    return [`\`${trigger}\``, cause, settledBy];
  });
  return markdownTable(['Trigger', 'Cause', 'What settles it'], rows);
}
