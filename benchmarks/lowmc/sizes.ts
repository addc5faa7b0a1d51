import { createLowMC } from 'picnic-pq/lowmc';
import { startTable } from '../table.ts';
import { METHODS } from './ciphers.ts';
import { beside, CONSTANT_BYTES, INSTANCES, KILOBYTES } from './papers.ts';

const WIDTHS = { label: 5, figure: 17 };

export function printConstants(): void {
  const rows = INSTANCES.map((shape) => ({
    bits: shape.blockBits,
    costs: METHODS.map((method) => createLowMC({ ...shape, method }).costs),
  }));

  console.log("\nKB of constants. In brackets, Promitzer's Table 5.1.");
  const printSizes = startTable(['block'], [...METHODS], WIDTHS);
  for (const { bits, costs } of rows) {
    const [plain, reducedKeys, reduced] = costs.map((each) =>
      (each.constantBytes / 1000).toFixed(2),
    );
    printSizes(
      [String(bits)],
      [beside(plain, KILOBYTES[bits][0]), beside(reducedKeys, KILOBYTES[bits][1]), reduced],
    );
  }

  console.log("\nBytes of plain constants. In brackets, Chase et al.'s Table 21.");
  const printParts = startTable(['block'], ['linear', 'round constants', 'keys', 'total'], WIDTHS);
  for (const { bits, costs } of rows.filter((row) => row.bits in CONSTANT_BYTES)) {
    const { linearLayerBytes, roundConstantBytes, keyMatrixBytes, constantBytes } = costs[0];
    const ours = [linearLayerBytes, roundConstantBytes, keyMatrixBytes, constantBytes];
    printParts(
      [String(bits)],
      ours.map((bytes, at) => beside(bytes, CONSTANT_BYTES[bits][at])),
    );
  }
}
