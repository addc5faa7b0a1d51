import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Security;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.concurrent.Callable;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cms.CMSProcessableByteArray;
import org.bouncycastle.cms.CMSSignedData;
import org.bouncycastle.cms.CMSSignerDigestMismatchException;
import org.bouncycastle.cms.SignerInformation;
import org.bouncycastle.cms.jcajce.JcaSimpleSignerInfoVerifierBuilder;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8DecryptorProviderBuilder;
import org.bouncycastle.operator.ContentVerifierProvider;
import org.bouncycastle.operator.jcajce.JcaContentVerifierProviderBuilder;
import org.bouncycastle.pkcs.PKCS10CertificationRequest;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;

/** Prints Bouncy Castle's verdict on each of our files in the given folders, a line each. */
public class Check {
  private final Path folder;

  private Check(Path folder) {
    this.folder = folder;
  }

  public static void main(String[] folders) throws Exception {
    Security.addProvider(new BouncyCastlePQCProvider());
    Security.addProvider(new BouncyCastleProvider());
    for (String folder : folders) {
      new Check(Path.of(folder)).run();
    }
  }

  private void run() throws Exception {
    PublicKey leafKey = publicKey(pem("leaf.pub"));
    X509CertificateHolder root = pem("root.crt");
    X509CertificateHolder leaf = pem("leaf.crt");
    PKCS10CertificationRequest request = pem("leaf.csr");
    PublicKey rootKey = publicKey(root.getSubjectPublicKeyInfo());

    report("secret key", () -> belongTogether(pem("leaf.key"), leafKey));
    if (Files.exists(folder.resolve("encrypted.key"))) {
      report("encrypted key", () -> belongTogether(decrypt(pem("encrypted.key")), leafKey));
    }
    report("root", () -> root.isSignatureValid(verifier(rootKey)));
    report("leaf", () -> leaf.isSignatureValid(verifier(rootKey)));
    report("leaf under its own key", () -> leaf.isSignatureValid(verifier(leafKey)));
    report("request", () -> request.isSignatureValid(verifier(leafKey)));
    report("bare document", () -> verifies("bare.p7s", "document.txt", leafKey));
    report("changed document", () -> verifies("bare.p7s", "changed.txt", leafKey));
    report("SHA-512 document", () -> verifies("sha512.p7s", "document.txt", leafKey));
    report("changed SHA-512 document", () -> verifies("sha512.p7s", "changed.txt", leafKey));
    report("certified document", this::verifiesWithItsCertificate);
  }

  private void report(String name, Callable<Boolean> verdict) throws Exception {
    System.out.println(folder.getFileName() + ", " + name + ": " + verdict.call());
  }

  @SuppressWarnings("unchecked")
  private <Value> Value pem(String file) throws Exception {
    try (PEMParser parser = new PEMParser(Files.newBufferedReader(folder.resolve(file)))) {
      return (Value) parser.readObject();
    }
  }

  private static KeyFactory keys() throws Exception {
    return KeyFactory.getInstance("Picnic", "BCPQC");
  }

  private static PublicKey publicKey(SubjectPublicKeyInfo info) throws Exception {
    return keys().generatePublic(new X509EncodedKeySpec(info.getEncoded()));
  }

  private static PrivateKeyInfo decrypt(PKCS8EncryptedPrivateKeyInfo info) throws Exception {
    char[] passphrase = "correct horse".toCharArray();
    return info.decryptPrivateKeyInfo(
        new JceOpenSSLPKCS8DecryptorProviderBuilder().setProvider("BC").build(passphrase));
  }

  private static boolean belongTogether(PrivateKeyInfo secret, PublicKey key) throws Exception {
    Signature picnic = Signature.getInstance("Picnic", "BCPQC");
    picnic.initSign(keys().generatePrivate(new PKCS8EncodedKeySpec(secret.getEncoded())));
    picnic.update((byte) 1);
    byte[] signature = picnic.sign();
    picnic.initVerify(key);
    picnic.update((byte) 1);
    return picnic.verify(signature);
  }

  private static ContentVerifierProvider verifier(PublicKey key) throws Exception {
    return new JcaContentVerifierProviderBuilder().build(key);
  }

  private CMSSignedData signedData(String signature, String document) throws Exception {
    return new CMSSignedData(
        new CMSProcessableByteArray(Files.readAllBytes(folder.resolve(document))),
        Files.readAllBytes(folder.resolve(signature)));
  }

  private static SignerInformation signerOf(CMSSignedData data) {
    return data.getSignerInfos().iterator().next();
  }

  private boolean verifies(String signature, String document, PublicKey key) throws Exception {
    try {
      return signerOf(signedData(signature, document))
          .verify(new JcaSimpleSignerInfoVerifierBuilder().build(key));
    } catch (CMSSignerDigestMismatchException changed) {
      return false;
    }
  }

  private boolean verifiesWithItsCertificate() throws Exception {
    CMSSignedData data = signedData("certified.p7s", "document.txt");
    for (X509CertificateHolder certificate : data.getCertificates().getMatches(null)) {
      if (signerOf(data).getSID().match(certificate)) {
        PublicKey key = publicKey(certificate.getSubjectPublicKeyInfo());
        return verifies("certified.p7s", "document.txt", key);
      }
    }
    return false;
  }
}
