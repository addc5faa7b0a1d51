// The name is long because a bundle looks for it beside itself, among the application's files.
import { createOperations } from '../worker/operations.ts';
import { serve } from '../worker/serve.ts';
import { openStore } from '../worker/store.ts';

serve(self, (vaultName) => createOperations(openStore(vaultName)));
