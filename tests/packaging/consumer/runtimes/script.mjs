import { useEveryEntry } from './entries.mjs';

console.log(JSON.stringify(await useEveryEntry()));
