import { Unaccounted } from './unaccounted.js';

export type Labels = Readonly<Record<string, string>>;

const KEY = String.raw`(?:[a-z0-9][a-z0-9.-]*/)?[A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?`;
const VALUE = String.raw`[A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?`;
const PRESENCE = new RegExp(`^(!?) *(${KEY})$`);
const EQUALITY = new RegExp(`^(${KEY}) *(==?|!=) *((?:${VALUE})?)$`);
const MEMBERSHIP = new RegExp(String.raw`^(${KEY}) +(in|notin) *\( *(${VALUE}(?: *, *${VALUE})*) *\)$`);

function requirementTest(text: string): (labels: Labels) => boolean {
  const [, not, present] = PRESENCE.exec(text) ?? [];
  if (present !== undefined) return (labels) => Object.hasOwn(labels, present) === (not === '');
  const [, key, operator = '', list = ''] = EQUALITY.exec(text) ?? MEMBERSHIP.exec(text) ?? [];
  if (key === undefined) throw new Unaccounted('script-argument', text);
  const values = list.split(/ *, */);
  // `!=` and `notin` also select an object that lacks the key.
  return (labels) =>
    (Object.hasOwn(labels, key) && values.includes(labels[key] ?? '')) === ['=', '==', 'in'].includes(operator);
}

/** A label selector as `-l` takes it (kubernetes/apimachinery, pkg/labels/selector.go). */
export function selectorTest(selector: string): (labels: Labels) => boolean {
  if (selector.length > 4096) throw new Unaccounted('script-argument', selector);
  const tests = selector.split(/,(?![^()]*\))/).map((requirement) => requirementTest(requirement.trim()));
  return (labels) => tests.every((test) => test(labels));
}
