import { describeWith } from '../support/prerequisites.ts';
import { testAgreement } from './support/agreement.ts';
import { SIMULATOR_TOOLS } from './support/tools.ts';

describeWith(SIMULATOR_TOOLS, 'the coprocessor for picnic-L5-FS', () => testAgreement(5, 100_000));
