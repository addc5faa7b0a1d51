// The package offers no dense matrix on its own, and a call's copies would swamp one product. So
// these figures come from the kit's module directly.
import { costsOf, createKit } from '../../dist/esm/lowmc/kit.js';
import { fastestTimes, timerFor } from '../measure.ts';
import { startTable } from '../table.ts';
import { beside, LAYERS, XORS } from './papers.ts';

const BLOCKS = 256;
const WIDTHS = { label: 6, figure: 15 };

function buildLayer(blockBits: number, branchBits: number) {
  const kit = createKit({}, (core) => core.build_layer(blockBits, branchBits));
  const rounds =
    branchBits && kit.run((core) => core.count_feistel_rounds(blockBits / branchBits / 2));
  const timers = (['run_each', 'run_sliced'] as const).map((how) =>
    timerFor(() => kit.run((core) => core[how](BLOCKS, 0))),
  );
  return { rounds, costs: costsOf(kit), timers };
}

export async function printLayers(milliseconds: number): Promise<void> {
  console.log("\nOne linear layer. In brackets, Promitzer's Tables 4.3 to 4.5.");
  const titles = ['rounds', 'bytes', 'ns (cycles)', 'ns in a batch'];
  const printRow = startTable(['block', 'branch'], titles, WIDTHS);
  const layers = LAYERS.map(({ blockBits, branchBits }) => buildLayer(blockBits, branchBits));
  const times = await fastestTimes(
    layers.flatMap(({ timers }) => timers),
    4 * milliseconds,
  );
  for (const [at, paper] of LAYERS.entries()) {
    const { rounds, costs } = layers[at];
    const [single, batch] = times.splice(0, 2).map((time) => Math.round((1e6 * time) / BLOCKS));
    printRow(
      [String(paper.blockBits), String(paper.branchBits || 'dense')],
      [
        rounds ? beside(rounds, paper.rounds) : '',
        beside(costs.constantBytes, paper.bytes),
        beside(single, paper.cycles),
        String(batch),
      ],
    );
  }
}

export function printXorCounts(): void {
  console.log("\n64-bit XORs with 64-bit branches. In brackets, Promitzer's Table 5.2.");
  const printRow = startTable(['block'], ['rounds', 'network', 'dense'], WIDTHS);
  for (const [bits, theirs] of Object.entries(XORS)) {
    const network = buildLayer(Number(bits), 64);
    const ours = [
      network.rounds,
      network.costs.wordXors,
      buildLayer(Number(bits), 0).costs.wordXors,
    ];
    printRow(
      [bits],
      ours.map((count, at) => beside(count, theirs[at])),
    );
  }
}
