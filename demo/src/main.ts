import { startCompare } from './compare/view.ts';
import { ignoreStrayDrops } from './page/files.ts';
import { startNavigation } from './page/navigation.ts';
import { startSign } from './sign/view.ts';
import { startVerify } from './verify/view.ts';
import { startWallet } from './wallet/view.ts';

ignoreStrayDrops();
startNavigation({
  sign: startSign,
  verify: startVerify,
  wallet: startWallet,
  compare: startCompare,
});
