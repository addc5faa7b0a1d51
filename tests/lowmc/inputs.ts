import { moduleBytes } from '../engine/support/modules.ts';
import { clearPadding } from '../model/bytes.ts';
import { sampleBytes } from '../support/helpers.ts';

export const METHODS = ['plain', 'reduced-keys', 'reduced'];

export const sampleBits = (label: string, bits: number) =>
  clearPadding(sampleBytes(label, Math.ceil(bits / 8)), bits);

export const kitModule = (build: string) => new WebAssembly.Module(moduleBytes(`lowmc-${build}`));
