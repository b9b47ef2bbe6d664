// For a program that keeps its messages as strings: the executor's are in its results and its evidence log.
import { say, type Values } from './language/say.js';

export * from './templates/executor.js';

/** Fills in a template as `say` does. Nothing is quoted or escaped, so print the result only with `printable`. */
export const tell = <const Template extends string>(template: Template, ...values: Values<Template>): string =>
  say(template, ...values)
    .map(({ kind, text }) => (kind === 'code' ? `\`${text}\`` : text))
    .join('');
