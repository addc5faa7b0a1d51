// The name is long because a bundle looks for it beside itself, among the application's files.
import { createKeeper } from '../worker/keeper.ts';
import { serve } from '../worker/serve.ts';
import { openStore } from '../worker/store.ts';

serve(self, (vaultName) => createKeeper(openStore(vaultName)));
