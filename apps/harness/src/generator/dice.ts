import fc from 'fast-check';

/** Draws one whole number at a time, so that each choice can depend on those before it. */
export class Dice {
  constructor(private readonly draw: () => number) {}

  /** From `min` to `max`, both included. */
  between(min: number, max: number): number {
    return min + (this.draw() % (max - min + 1));
  }

  chance(percent: number): boolean {
    return this.between(0, 99) < percent;
  }

  pick<const T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)] as T;
  }

  weighted<T>(choices: [weight: number, choice: T][]): T {
    let left = this.between(
      1,
      choices.reduce((sum, [weight]) => sum + weight, 0),
    );
    for (const [weight, choice] of choices) {
      left -= weight;
      if (left <= 0) return choice;
    }
    throw new Error('nothing to choose from');
  }

  shuffled<T>(items: readonly T[]): T[] {
    const rest = [...items];
    return items.flatMap(() => rest.splice(this.between(0, rest.length - 1), 1));
  }
}

const RARE_PERCENT = 15;

/** Some of the rare chances are even for the whole of a case, so that rare things meet: swarm testing (Groce et al., 2012). */
export class LoadedDice extends Dice {
  private readonly isEven = new Map<number, boolean>();

  override chance(percent: number): boolean {
    const isRare = Math.min(percent, 100 - percent) <= RARE_PERCENT;
    if (isRare && !this.isEven.has(percent)) this.isEven.set(percent, super.chance(30));
    return super.chance(this.isEven.get(percent) ? 50 : percent);
  }
}

/** SplitMix32. fast-check keeps each draw for shrinking, which costs more than the case that it draws. */
export function seededDice(seed: number, Kind: typeof Dice = Dice): Dice {
  const mixed = (value: number): number => {
    const once = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
    const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
    return (twice ^ (twice >>> 15)) >>> 0;
  };
  let state = mixed(seed);
  return new Kind(() => {
    state = (state + 0x9e3779b9) | 0;
    return mixed(state);
  });
}

const wide = (): fc.Arbitrary<number> => fc.noBias(fc.nat());

export const rolled = <T>(make: (dice: Dice) => T, Kind: typeof Dice = Dice): fc.Arbitrary<T> =>
  fc.gen().map((draw) => make(new Kind(() => draw(wide))));

/** The same seed always gives the same value. */
export const sampleOf = <T>(arbitrary: fc.Arbitrary<T>, seed: number): T =>
  fc.sample(arbitrary, { seed, numRuns: 1 })[0] as T;
