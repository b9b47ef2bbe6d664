// On Node 20, each object made as `{ ...old, added }` has a hidden class of its own, so no code that reads such objects
// gets fast. That adds seconds to the reading of a YAML dump. An empty spread in front avoids it.
import { parseSync, Visitor } from 'rolldown/utils';

/** The same program, with `...null` before each spread that starts an object and is not all of it. */
export function withSteadySpreads(code) {
  const cuts = [];
  const visitor = new Visitor({
    ObjectExpression({ properties: [first, second] }) {
      if (second && first.type === 'SpreadElement') cuts.push(first.start);
    },
  });
  visitor.visit(parseSync('chunk.cjs', code).program);
  return [0, ...cuts].map((from, index) => code.slice(from, cuts[index])).join('...null, ');
}
