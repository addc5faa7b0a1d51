import { describeWithTool } from '../../support/prerequisites.ts';
import type { Scenarios } from '../support/visits.ts';
import { authority } from './authority.ts';
import { dialogs } from './dialogs.ts';
import { imports } from './imports.ts';
import { keys } from './keys.ts';
import { layout } from './layout.ts';
import { loading } from './loading.ts';
import { restoring } from './restoring.ts';
import { showcases } from './showcases.ts';
import { signatures } from './signatures.ts';
import { signing } from './signing.ts';
import { sorting } from './sorting.ts';
import { stored } from './stored.ts';
import { trust } from './trust.ts';
import { verdicts } from './verdicts.ts';
import { withOpenssl } from './with-openssl.ts';

const TOPICS = {
  loading,
  stored,
  keys,
  imports,
  dialogs,
  signing,
  signatures,
  authority,
  restoring,
  layout,
  sorting,
  verdicts,
  trust,
  showcases,
};

/** The scenarios that every browser runs. */
export function describeScenarios(declare: (scenarios: Scenarios) => void): void {
  for (const [topic, scenarios] of Object.entries(TOPICS)) {
    describe(topic, () => declare(scenarios));
  }
  describeWithTool('openssl', 'with OpenSSL', () => declare(withOpenssl));
}
