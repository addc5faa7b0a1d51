import { describeWith } from '../support/prerequisites.ts';
import { testAgreement } from './support/agreement.ts';
import { SIMULATOR_TOOLS } from './support/tools.ts';

describeWith(SIMULATOR_TOOLS, 'the coprocessor for picnic-L1-FS', () => testAgreement(1, 20_000));
