/** `npm run bench -- browsers`: times a page in each browser beside the Rust crate. */

import { browserContender } from './browsers/contender.ts';
import { openTab, type Tab } from './browsers/launch.ts';
import { servePage } from './browsers/server.ts';
import { runBenchmark, withPeer } from './command.ts';
import { compare } from './compare.ts';
import { crateContender } from './contenders.ts';

await runBenchmark({ suite: 'browsers', flags: ['set', 'browser', 'seconds'] }, (options) =>
  withPeer(async (peer) => {
    const site = await servePage();
    const tabs: Tab[] = [];
    try {
      for (const name of options.browsers) {
        tabs.push(await openTab(name, site.url));
      }
      console.log(tabs.map((tab) => `${tab.name} ${tab.version}`).join(', '));
      console.log('Time for one operation, and speed-up over the crate picnic-bindings.');
      await compare([crateContender(peer), ...tabs.map(browserContender)], options);
    } finally {
      await Promise.all(tabs.map((tab) => tab.close()));
      site.close();
    }
  }),
);
