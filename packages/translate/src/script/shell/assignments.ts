import type { Assignment, Command } from 'unbash';
import { OPAQUE } from '../opaque.js';
import { Unaccounted } from '../unaccounted.js';
import { fieldsOf, readerOf, textOf } from './expand.js';
import type { Expander } from './expander.js';
import { parameterValues } from './parameters.js';

/** Expands an assignment now, and returns what stores it. */
function prepare({ name, value, append, index, text }: Assignment, shell: Expander): () => void {
  const { variables } = shell.path;
  if (index !== undefined) throw new Unaccounted('script-syntax', text);
  if (append) shell.needBash(`${name}+=`);
  if (value.type === 'Word') {
    const content = (append ? (variables.get(name)[0] ?? '') : '') + textOf(value, shell);
    // The clock stays opaque.
    return () => (name === 'SECONDS' && content === '0' ? undefined : variables.setText(name, content));
  }
  shell.needBash(`${name}=(…)`);
  if (value.elements.some((word) => word.text.startsWith('['))) throw new Unaccounted('script-syntax', text);
  const elements = [...(append ? variables.get(name) : []), ...value.elements.flatMap((word) => fieldsOf(word, shell))];
  shell.spend(elements.length);
  return () => variables.set(name, elements);
}

export const assign = (assignment: Assignment, shell: Expander): void => prepare(assignment, shell)();

/** `export`, `readonly`, `local` and `declare`, which expand all their arguments before they assign any. */
export function declare({ name: builtin, args }: Command, shell: Expander): void {
  const { variables } = shell.path;
  const keyword = builtin?.text ?? '';
  const isLocal = keyword === 'local' || keyword === 'declare';
  if (keyword === 'declare') shell.needBash(keyword);
  if (keyword === 'local' && variables.depth === 0) throw new Unaccounted('script-syntax', keyword);

  const flag = isLocal && /^-[ar]+$/.test(args[0]?.text ?? '') ? (args[0]?.text ?? '') : '';
  const stores = args.slice(flag === '' ? 0 : 1).map((arg): [string, (() => void) | undefined] => {
    // With -a, bash parses a quoted `(…)` again, and runs what it holds.
    const isParsedAgain = arg.type === 'Assignment' && arg.value.type === 'Word' && flag.includes('a');
    if (arg.type === 'Assignment' && !isParsedAgain && !arg.append) return [arg.name, prepare(arg, shell)];
    if (!/^[A-Za-z_]\w*$/.test(arg.text)) throw new Unaccounted('script-syntax', `${keyword} ${arg.text}`);
    return [arg.text, undefined];
  });
  for (const [name, store] of stores) {
    // Without a value, bash unsets it and dash keeps the outer one.
    if (isLocal && variables.makeLocal(name) && !(name === 'IFS' && store))
      variables.set(name, shell.isBash ? [] : [OPAQUE]);
    store?.();
    if (keyword === 'readonly' || flag.includes('r')) variables.freeze(name);
  }
}

/** `: "${NAME:=default}"`. False if the command is anything else. */
export function assignsDefault({ name, args }: Command, shell: Expander): boolean {
  const [outer, ...others] =
    name?.text === ':' && args.length === 1 && args[0]?.type === 'Word' ? (args[0].parts ?? []) : [];
  const [part, ...more] = outer?.type === 'DoubleQuoted' ? outer.parts : [outer];
  if (part?.type !== 'ParameterExpansion' || part.operation?.operator !== ':=' || part.index || part.prefix)
    return false;
  if (others.length + more.length > 0) return false;
  const [value = ''] = parameterValues(
    { ...part, operation: { ...part.operation, operator: ':-' } },
    shell,
    readerOf(shell),
  );
  shell.path.variables.setText(part.parameter, value);
  return true;
}
