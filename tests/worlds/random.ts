import { createHash } from 'node:crypto';

/** The same seed gives the same choices on every machine. */
export class Random {
  #drawn = 0;

  constructor(private readonly seed: string) {}

  /** From 0 up to before `limit`. */
  below(limit: number): number {
    const hash = createHash('sha256')
      .update(`${this.seed} ${this.#drawn++}`)
      .digest();
    return hash.readUInt32BE() % limit;
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  some<Item>(items: readonly Item[], percent: number): Item[] {
    return items.filter(() => this.chance(percent));
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.map(() => left.splice(this.below(left.length), 1)[0]);
  }

  /** Shares the items out among up to `most` groups, none of them empty. */
  groups<Item>(items: readonly Item[], most: number): Item[][] {
    const groups: Item[][] = Array.from({ length: most }, () => []);
    for (const item of items) {
      this.pick(groups).push(item);
    }
    return groups.filter(({ length }) => length > 0);
  }
}
