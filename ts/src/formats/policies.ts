/** The extensions about certificate policies (RFC 5280, sections 4.2.1.4 and 4.2.1.11). */

import type { Value } from './der/reader.ts';
import { primitive, SEQUENCE } from './der/tags.ts';
import { readCount, readOid } from './der/values.ts';

const REQUIRE_EXPLICIT_POLICY = primitive(0);
const INHIBIT_POLICY_MAPPING = primitive(1);

/** Their OIDs. A qualifier is a notice or a link, and binds nobody. */
export function readPolicies(value: Value): string[] {
  return value.someItems(SEQUENCE).map((policy) => readOid(policy.open(SEQUENCE).take()));
}

/** How many more certificates may follow before the path needs a policy, if it ever does. */
export function readRequireExplicitPolicy(policyConstraints: Value): number | undefined {
  return policyConstraints.fields(SEQUENCE, (fields) => {
    const skipped = fields.optional(REQUIRE_EXPLICIT_POLICY);
    // No mapping is ever followed, so there is nothing to inhibit.
    fields.optional(INHIBIT_POLICY_MAPPING);
    return skipped && readCount(skipped, REQUIRE_EXPLICIT_POLICY);
  });
}
