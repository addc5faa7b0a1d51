import { cpSync } from 'node:fs';
import { Folder } from '../command/support/folder.ts';
import { inConsumer, root, runTool } from '../packaging/support/project.ts';
import { describeWith } from '../support/prerequisites.ts';
import { BUILD_MILLISECONDS, SIMULATOR_TOOLS } from './support/tools.ts';

describeWith(SIMULATOR_TOOLS, 'with a key on the simulated device', () => {
  test(
    'the installed package makes a root, a document and a list that its command accepts',
    () => {
      // A copy beside the installed package imports that, and not the checkout.
      cpSync(`${root}/scripts`, inConsumer('scripts'), { recursive: true });
      const script = inConsumer('scripts/vhdl/demonstrate.mts');
      cpSync(`${root}/scripts/vhdl/demonstrate.ts`, script);
      const folder = new Folder();
      folder.write('contract.txt', 'Alice pays Bob 10.');
      const printed = runTool(
        'tsx',
        [script, folder.path('contract.txt'), '--out', folder.directory],
        root,
      );

      expect(printed).toContain('CN=Coprocessor');
      folder.succeed('verify contract.txt --trust root.crt --crl root.crl');
      folder.write('contract.txt', 'Alice pays Bob 100.');
      expect(folder.run('verify contract.txt --trust root.crt').status).toBe(1);
    },
    BUILD_MILLISECONDS,
  );
});
