import type { Outcome } from '../perform.ts';
import type { Task } from '../tasks.ts';

/** Something that does tasks, one chunk at a time. */
export interface Runner {
  readonly state: 'starting' | 'idle' | 'busy' | 'ended';
  /** The most that the tasks of a chunk may cost together. */
  readonly chunkCost: number;
  /** Only when idle. Gives an outcome for each task, or rejects if the runner itself failed. */
  run(tasks: Task[]): Promise<Outcome[]>;
  keepProcessAlive(isNeeded: boolean): void;
  /** Lets the chunk in hand finish first, because finishing is what wipes its secrets. */
  stop(): Promise<void>;
}
