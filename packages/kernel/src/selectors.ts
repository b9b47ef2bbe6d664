// Label selectors (kubernetes/apimachinery, pkg/labels/selector.go).

export type Labels = Readonly<Record<string, string>>;

export interface Requirement {
  key: string;
  operator: 'In' | 'NotIn' | 'Exists' | 'DoesNotExist' | 'Gt' | 'Lt';
  values: readonly string[];
}

const isInteger = (text = ''): boolean => /^[+-]?\d+$/.test(text);

function holds({ key, operator, values }: Requirement, labels: Labels): boolean {
  const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
  switch (operator) {
    case 'In':
      return value !== undefined && values.includes(value);
    case 'NotIn':
      return value === undefined || !values.includes(value);
    case 'Exists':
      return value !== undefined;
    case 'DoesNotExist':
      return value === undefined;
    case 'Gt':
      return isInteger(value) && isInteger(values[0]) && Number(value) > Number(values[0]);
    case 'Lt':
      return isInteger(value) && isInteger(values[0]) && Number(value) < Number(values[0]);
  }
}

export const selects = (selector: readonly Requirement[], labels: Labels): boolean =>
  selector.every((requirement) => holds(requirement, labels));

const MAX_SELECTOR_LENGTH = 4096;
const VALUE = String.raw`[A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?`;
const KEY = `(?:[a-z0-9][a-z0-9.-]*/)?${VALUE}`;
const PRESENCE = new RegExp(`^(!?) *(${KEY})$`);
const EQUALITY = new RegExp(`^(${KEY}) *(==?|!=) *((?:${VALUE})?)$`);
const MEMBERSHIP = new RegExp(String.raw`^(${KEY}) +(in|notin) *\( *(${VALUE}(?: *, *${VALUE})*) *\)$`);

function parseRequirement(text: string): Requirement | undefined {
  const [, not, present] = PRESENCE.exec(text) ?? [];
  if (present !== undefined) return { key: present, operator: not ? 'DoesNotExist' : 'Exists', values: [] };
  const [, key, operator, list = ''] = EQUALITY.exec(text) ?? MEMBERSHIP.exec(text) ?? [];
  if (key === undefined) return undefined;
  return { key, operator: operator === '!=' || operator === 'notin' ? 'NotIn' : 'In', values: list.split(/ *, */) };
}

/** A selector as `kubectl -l` takes it, or nothing if the text is not one. */
export function parseSelector(text: string): Requirement[] | undefined {
  if (text.length > MAX_SELECTOR_LENGTH) return undefined;
  const requirements = text.split(/,(?![^()]*\))/).map((part) => parseRequirement(part.trim()));
  return requirements.every((requirement) => requirement !== undefined) ? requirements : undefined;
}
