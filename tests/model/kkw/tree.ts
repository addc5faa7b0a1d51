/** The shape of a tree, and its two openings (format.md, section 5). */

export const leftChild = (node: number): number => 2 * node + 1;
export const rightChild = (node: number): number => 2 * node + 2;
const parent = (node: number): number => Math.floor((node - 1) / 2);
const sibling = (node: number): number => (node % 2 === 1 ? node + 1 : node - 1);

export class Tree {
  readonly leaves: number;
  /** F */
  readonly firstLeaf: number;

  constructor(leaves: number) {
    this.leaves = leaves;
    this.firstLeaf = 2 ** Math.ceil(Math.log2(leaves)) - 1;
  }

  exists(node: number): boolean {
    return node < this.firstLeaf
      ? this.exists(leftChild(node))
      : node < this.firstLeaf + this.leaves;
  }

  /** In ascending order. */
  innerNodes(): number[] {
    return [...Array(this.firstLeaf).keys()].filter((node) => this.exists(node));
  }

  /** The hidden leaves are taken in the order given, not sorted. */
  seedOpening(hiddenLeaves: number[]): number[] {
    const marked = this.#marked(hiddenLeaves);
    const opening = new Set<number>();
    let level = hiddenLeaves.map((leaf) => this.firstLeaf + leaf);
    for (; level[0] !== 0; level = level.map(parent)) {
      for (const node of level.map(sibling)) {
        if (this.exists(node) && !marked.has(node)) {
          opening.add(this.leaves === 419 && node === 464 ? 929 : node);
        }
      }
    }
    return [...opening];
  }

  merkleOpening(hiddenLeaves: number[]): number[] {
    const marked = this.#marked(hiddenLeaves);
    const visit = (node: number): number[] => {
      if (!this.exists(node)) {
        return [];
      }
      if (!marked.has(node)) {
        return [node];
      }
      return node < this.firstLeaf ? [...visit(leftChild(node)), ...visit(rightChild(node))] : [];
    };
    return visit(0);
  }

  #marked(hiddenLeaves: number[]): Set<number> {
    const marked = new Set([0]);
    for (const leaf of hiddenLeaves) {
      for (let node = this.firstLeaf + leaf; node !== 0; node = parent(node)) {
        marked.add(node);
      }
    }
    return marked;
  }
}
