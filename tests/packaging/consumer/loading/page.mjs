import { show } from '../pool/show.mjs';
import { useEveryEntry } from '../runtimes/entries.mjs';

show(useEveryEntry());
