import { useEveryEntry } from './entries.mjs';

export default {
  async test() {
    console.log(JSON.stringify(await useEveryEntry()));
  },
};
