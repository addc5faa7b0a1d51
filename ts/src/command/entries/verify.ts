import { addVerify } from '../commands/verify.ts';
import { run } from '../run.ts';

export const main = (args: string[]): Promise<number> => run([addVerify], args);
