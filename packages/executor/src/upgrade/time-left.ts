/** The time that an upgrade still needs, by the waves that this process saw to their end. */
export class TimeLeft {
  readonly #widths: number[] = [];
  readonly #seconds: number[] = [];
  #startedAt: number | undefined;

  start(nodes: number, now: number): void {
    this.#widths.push(nodes);
    this.#startedAt = now;
  }

  /** A wave that stopped says nothing of how long one takes. */
  end(isWhole: boolean, now: number): void {
    if (isWhole) this.#seconds.push(now - (this.#startedAt ?? now));
    this.#startedAt = undefined;
  }

  /** `todo` includes the nodes of the wave under way. Nothing until a wave has ended and the next has begun. */
  seconds(todo: number, now: number): number | undefined {
    // The first wave is one node, whatever the room.
    const widths = this.#widths.slice(1);
    if (widths.length === 0 || this.#seconds.length === 0) return undefined;
    const each = recentMean(this.#seconds);
    if (this.#startedAt === undefined) return Math.ceil(todo / recentMean(widths)) * each;
    const later = Math.max(0, todo - (widths.at(-1) ?? 0));
    return Math.ceil(later / recentMean(widths)) * each + Math.max(0, each - (now - this.#startedAt));
  }
}

function recentMean(values: number[]): number {
  const recent = values.slice(-5);
  return recent.reduce((total, one) => total + one, 0) / recent.length;
}
