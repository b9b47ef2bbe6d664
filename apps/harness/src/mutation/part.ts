// Stryker cannot sample mutants, and gives its runners no options of ours. So the part goes through the environment.

export function choosePart(part: string): void {
  const [index = 0, parts = 0] = part.split('/').map(Number);
  if (!(index >= 1 && index <= parts)) throw new Error(`--part takes I/N, such as 1/4, not ${part}`);
  process.env.MUTATION_PART = part;
}

/** Part I/N is every Nth mutant, from the Ith. */
export function isInPart({ id }: { id: string }): boolean {
  const [index = 1, parts = 1] = (process.env.MUTATION_PART ?? '1/1').split('/').map(Number);
  return Number(id) % parts === index - 1;
}
