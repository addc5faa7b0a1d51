/** The file that OPENSSL_CONF names, in the syntax of OpenSSL's config(5). */

export const CONFIGURATION_TITLE = '# Written by picnic-pq tls-config.';

const LETTERS: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't', '\b': 'b' };

/** Unescaped, `$` would expand a variable, `#` start a comment, and a line's end add a setting. */
function asValue(text: string): string {
  return text.replace(
    /[^\w/.@+\u0080-\uffff-]/g,
    (character) => `\\${LETTERS[character] ?? character}`,
  );
}

export function opensslConfiguration(providerPath: string): string {
  return `${CONFIGURATION_TITLE} Write it again if the package moves.

# Node reads only the second of these.
openssl_conf = picnic_start
nodejs_conf = picnic_start

# Without this, "openssl x509" 4.0 takes the lines above for a certificate's extensions.
extensions = no_extensions

[no_extensions]

[picnic_start]
providers = picnic_providers

[picnic_providers]
default = default_provider
picnic = picnic_provider

[default_provider]
activate = 1

[picnic_provider]
module = ${asValue(providerPath)}
activate = 1

# "openssl req" looks here too. As with OpenSSL's own file, -x509 makes a CA unless told otherwise.
[req]
distinguished_name = req_subject
x509_extensions = req_root
string_mask = utf8only

[req_subject]
commonName = Common name

[req_root]
basicConstraints = critical, CA:true
subjectKeyIdentifier = hash
authorityKeyIdentifier = keyid
`;
}
